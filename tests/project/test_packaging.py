"""The lock files and the list of packages keep up with the project."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
GROUPS = PYPROJECT["dependency-groups"]
EXTRAS = [line for extra in PYPROJECT["project"]["optional-dependencies"].values() for line in extra]


@pytest.mark.parametrize(
    ("lock", "wanted"), [("run", GROUPS["build"]), ("dev", GROUPS["dev"] + EXTRAS), ("bench", GROUPS["bench"])]
)
def test_a_lock_file_meets_the_requirements_and_names_no_index(lock, wanted):
    text = (ROOT / f"requirements/{lock}.txt").read_text(encoding="utf-8")
    assert "://" not in text
    pins = re.findall(r"^(\S+)==(\S+)", text, re.MULTILINE)
    for line in PYPROJECT["project"]["dependencies"] + [line for line in wanted if isinstance(line, str)]:
        requirement = Requirement(line)
        versions = [version for name, version in pins if name == canonicalize_name(requirement.name)]
        assert versions, f"{line} is not locked: run `make lock`"
        assert all(version in requirement.specifier for version in versions), f"{line} has moved: run `make lock`"


def test_every_package_is_listed():
    found = set()
    for package, folder in PYPROJECT["tool"]["setuptools"]["package-dir"].items():
        for module in (ROOT / folder).rglob("*.py"):
            found.add(".".join([package, *module.parent.relative_to(ROOT / folder).parts]))
    assert found == set(PYPROJECT["tool"]["setuptools"]["packages"])


def test_the_javascript_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text(encoding="utf-8")
