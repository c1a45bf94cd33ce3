"""The compile cache, on a package of two tiny kernels. Each run is a new process, as it is for a user."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from result_checks import TIMEOUT

from evobalance.config.card_text import parts
from evobalance.config.rulesets.load import load_rules
from evobalance.running import compiling
from evobalance.sim import loop
from evobalance.sim.jit.internals import cache
from evobalance.strategies.files.loading import load_strategy

INNER = """
from evobalance.sim.jit.kernel import kernel

@kernel
def bonus(points: int) -> int:
    return points + {bonus}
"""
OUTER = """
from evobalance.sim.jit.kernel import kernel
from inner import bonus

@kernel
def score(points: int) -> int:
    return 2 * bonus(points)
"""
PROGRAM = """
from numba.core import event
from outer import score

with event.install_recorder("numba:compile") as compiles:
    print(score(20), "compiled" if compiles.buffer else "cached")
"""


class Installation:
    def __init__(self, folder):
        self.sources, self.cache = folder / "sources", folder / "cache"
        self.sources.mkdir()
        (self.sources / "outer.py").write_text(OUTER)
        self.set_bonus(1)

    def set_bonus(self, bonus):
        (self.sources / "inner.py").write_text(INNER.format(bonus=bonus))

    def start(self):
        environment = os.environ | {"EVOBALANCE_CACHE": str(self.cache), "NUMBA_DISABLE_JIT": "0"}
        command = [sys.executable, "-B", "-c", PROGRAM]
        return subprocess.Popen(command, cwd=self.sources, env=environment, stdout=subprocess.PIPE, text=True)

    def run(self):
        return self.start().communicate(timeout=TIMEOUT)[0].strip()


@pytest.fixture
def installation(tmp_path):
    return Installation(tmp_path)


@pytest.mark.slow
def test_two_first_runs_at_once_fill_the_cache_and_an_edit_in_another_file_is_noticed(installation):
    both = installation.start(), installation.start()
    assert [process.communicate(timeout=TIMEOUT)[0].split()[0] for process in both] == ["42", "42"]
    assert installation.run() == "42 cached"
    installation.set_bonus(2)
    assert installation.run() == "44 compiled"


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage", [lambda code: code[: len(code) // 2], lambda code: code[:900] + bytes(500) + code[1400:]]
)
def test_a_damaged_cache_is_compiled_again(damage, installation):
    installation.run()
    [file] = installation.cache.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [installation.run(), installation.run()] == ["42 compiled", "42 cached"]


@pytest.mark.slow
def test_nothing_is_written_beside_the_sources_and_a_cache_that_cannot_be_written_is_done_without(installation):
    installation.sources.chmod(0o555)
    assert [installation.run(), installation.run()] == ["42 compiled", "42 cached"]
    installation.cache = installation.sources / "outer.py" / "cache"  # unwritable even for root
    assert installation.run() == "42 compiled"
    assert sorted(path.name for path in installation.sources.iterdir()) == ["inner.py", "outer.py"]


@pytest.mark.slow
def test_a_shared_kernel_is_compiled_apart_and_found_by_a_caller_from_the_cache(installation):
    (installation.sources / "inner.py").write_text(
        INNER.format(bonus=1).replace("import kernel", "import shared").replace("@kernel", "@shared")
    )
    assert [installation.run(), installation.run()] == ["42 compiled", "42 cached"]
    for file in list(installation.cache.iterdir()):
        file.unlink()
        assert installation.run() == "42 compiled"
    assert len(list(installation.cache.iterdir())) == 2


def test_a_command_compiles_only_its_own_bots_and_two_cores_get_about_half_each():
    def parts(name, **how):
        return compiling.parts_for([load_strategy(name, load_rules("default"), 4)], **how) - {
            "engine",
            "tally",
            "chances",
        }

    assert [parts("random"), parts("expert"), parts("swarm")] == [set(), {"network"}, {"heuristic"}]
    assert parts("expert", practises=True) == {"network", "practice"}
    of_a_try = list(compiling.PARTS)[:7]
    assert set(of_a_try) == compiling.parts_for(
        [load_strategy("expert", load_rules("default"), 4)], practises=True, has_text=True
    )
    assert compiling.shared_out(of_a_try, 2) == [of_a_try[:2], of_a_try[2:]]
    assert compiling.shared_out(of_a_try, 64) == [[part] for part in of_a_try]
    assert all(map(compiling._kernels, compiling.PARTS))


def test_the_key_does_not_depend_on_what_else_was_imported_first():
    def key_after(first):
        program = f"import {first}, evobalance.sim.loop\nfrom evobalance.sim.jit.internals import cache\n"
        program += "print(cache._sources_behind('evobalance.sim.loop'))"
        return subprocess.check_output([sys.executable, "-P", "-c", program], timeout=TIMEOUT)

    assert key_after("evobalance.config.rulesets.toml_writer, evobalance.sim.tally.counters") == key_after("sys")


def test_the_key_follows_the_numbers_of_card_text_and_not_its_wording(monkeypatch):
    def key():
        cache.read_source.cache_clear()
        return cache._sources_behind.__wrapped__(loop.__name__)

    before, read_text = key(), Path.read_text
    assert any("DRAW=" in part for part in before)
    monkeypatch.setattr(Path, "read_text", lambda file, **how: read_text(file, **how) + "#" * ("config" in file.parts))
    assert key() == before
    monkeypatch.setattr(parts, "DRAW", parts.DRAW + 1)
    assert key() != before
