"""Does `compare` find changes that do not exist, and does it still find those that do?

The null variant is the same game, with Running under another name. Over many seeds, at most one comparison in ten may
claim anything, and the 95% intervals must cover zero at least 90% of the time.

    python benchmarks/null_changes.py [--seeds N] [--games N]
"""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

import evobalance

NULL = '[deck]\nrunning = 0\nagile = 4\n[traits.agile]\nlike = "running"'
REAL = {'[food]\n4 = "2d6+5"': "starved_rate", "[traits.tail_loss]\npoints = 0": "draw_effect:tail_loss"}
MOST_CLAIMS, LEAST_COVERAGE = 0.1, 0.9
CLEAR = ("higher", "lower")


def changes(variant: str, seed: int, **options: Any) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "variant.toml"
        file.write_text(f'extends = "default"\n{variant}\n', encoding="utf-8")
        table = evobalance.compare("default", file, seed=seed, progress=False, **options).tables["changes"]
    return table.dropna(subset="change").assign(seed=seed)


def claims(rows: pd.DataFrame) -> int:
    """Comparisons that call anything higher or lower."""
    return int(rows[rows.change_verdict.isin(CLEAR)].seed.nunique())


def coverage(rows: pd.DataFrame) -> dict[str, float]:
    covers, is_card = (rows.change_low <= 0) & (rows.change_high >= 0), rows.metric.str.startswith("draw_effect:")
    return {"cards": covers[is_card].mean(), "game metrics": covers[~rows.metric.str.contains(":")].mean()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--games", default="20k", help="for each rule set")
    asked = parser.parse_args()
    rows = pd.concat(changes(NULL, seed, games=asked.games) for seed in range(1, asked.seeds + 1))
    print(f"{claims(rows)} of {asked.seeds} comparisons of the same game claim a change")
    for kind, share in coverage(rows).items():
        print(f"95% intervals cover zero for {share:.1%} of the {kind}", flush=True)
    is_sound = claims(rows) <= MOST_CLAIMS * asked.seeds and min(coverage(rows).values()) >= LEAST_COVERAGE
    for variant, metric in REAL.items():
        row = changes(variant, 0, games=asked.games).set_index("metric").loc[metric]
        print(f"{' '.join(variant.split())}: {metric} is {row.change_verdict}, by {row.change:+.2f}")
        is_sound &= row.change_verdict in CLEAR
    return 0 if is_sound else 1


if __name__ == "__main__":
    sys.exit(main())
