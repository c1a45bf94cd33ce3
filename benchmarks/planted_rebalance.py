"""Does `rebalance` undo a planted fault?

One trait of the base game is raised to 10 points, and the points of that and three others may change. The proposal must
remove three quarters of the squared imbalance that this added, in a comparison on seeds of its own.

    python benchmarks/planted_rebalance.py [--trait NAME] [--games N] [--out DIR]
"""

import argparse
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

import evobalance

PLANTED_POINTS = 10
TRAITS = ("running", "piracy", "burrowing", "swimming")
TARGET = 0.75


class Outcome(NamedTuple):
    proposal: str
    points: int  # of the planted trait, under the proposal
    squared: dict[str, float]  # imbalance
    seconds: float  # of CPU, for `rebalance` alone

    @property
    def removed(self) -> float:
        return (self.squared["planted"] - self.squared["proposal"]) / (self.squared["planted"] - self.squared["base"])


def measure(folder: Path, trait: str = TRAITS[0], games: int | str = 100_000, **options: Any) -> Outcome:
    planted = folder / "planted.toml"
    planted.write_text(f'extends = "default"\n\n[traits.{trait}]\npoints = {PLANTED_POINTS}\n', encoding="utf-8")
    allowed = list(dict.fromkeys([trait, *TRAITS]))[: len(TRAITS)]
    allow = {f"traits.{name}.points": (0, PLANTED_POINTS) for name in sorted(allowed)}

    started = time.process_time()
    fix = evobalance.rebalance(allow, rules=planted, games=games, out=folder / "rebalance", **options)
    seconds, proposal = time.process_time() - started, fix.files["rules.toml"]

    check = evobalance.compare(planted, "default", proposal, games=games, seed=1, out=folder / "check", **options)
    base, fixed = check.tables["changes"].query("metric == 'imbalance_squared'").to_dict("records")
    text = proposal.read_text(encoding="utf-8")
    points = tomllib.loads(text).get("traits", {}).get(trait, {}).get("points", PLANTED_POINTS)
    squared = {"base": base["value"], "planted": base["baseline"], "proposal": fixed["value"]}
    return Outcome(text, points, squared, seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--trait", default=TRAITS[0], help="the trait to raise")
    parser.add_argument("--games", default="100k", help="for each arm")
    parser.add_argument("--out", type=Path, help="keep both results here; an interrupted run resumes")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = asked.out or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        outcome = measure(folder, asked.trait, asked.games, resume=True)
    print(outcome.proposal)
    for name, value in outcome.squared.items():
        print(f"squared imbalance, {name:8} {value:6.2f} pp²")
    print(f"removed: {outcome.removed:.0%} of what was added (target: {TARGET:.0%})")
    print(f"rebalance took {outcome.seconds:.0f} s of CPU")
    return 0 if outcome.removed >= TARGET and outcome.points < PLANTED_POINTS else 1


if __name__ == "__main__":
    sys.exit(main())
