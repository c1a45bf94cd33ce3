"""Deck lists from spreadsheets."""

import csv
from pathlib import Path


def read_deck_list(path: Path) -> list[tuple[str, object, str]]:
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    return [(row["card"], row["copies"], f"{path}: row {number}") for number, row in enumerate(rows, 2)]
