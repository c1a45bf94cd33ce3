"""A small stored result of each kind, which every later release must open. Run this file to add any that is missing."""

import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from result_checks import COMMAND

from evobalance.api.result import KINDS
from evobalance.store.manifest import FORMAT_VERSION

SAMPLES = Path(__file__).parents[1] / "samples"

_ARGUMENTS = {
    "run": "--strategy random",
    "balance": "--strategy generalist",
    "compare": "default publisher --strategy generalist",
    "sweep": "--strategy generalist --vary traits.parasite.points=1,2",
    "rebalance": "--strategy generalist --allow traits.parasite.points=2..3",
    "try": "default --set traits.running.points=5 --strategy generalist",
    "tournament": "random swarm predator",
    "tune": "--strategy generalist",
}


def small_command(kind):
    return [kind, *_ARGUMENTS[kind].split(), "--games", "48", "--seed", "1"]


def sample_path(kind):
    return SAMPLES / f"{kind}-format-{FORMAT_VERSION}.zip"


def unpacked(name, folder):
    shutil.unpack_archive(SAMPLES / f"{name}.zip", folder)
    return folder


def add_sample(kind):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*COMMAND, *small_command(kind), "--no-report", "--out", folder], check=True)
        with zipfile.ZipFile(sample_path(kind), "x", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted(Path(folder).rglob("[!.]*.*")):
                archive.write(path, path.relative_to(folder))


if __name__ == "__main__":
    SAMPLES.mkdir(exist_ok=True)
    for kind in KINDS:
        if not sample_path(kind).exists():
            add_sample(kind)
