"""A finished try, as its folder holds it."""

import json
import re
from contextlib import suppress
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import load_rules
from evobalance.errors import InputError
from evobalance.reports.text.answers import answer
from evobalance.reports.text.words import with_players
from evobalance.store.upgrade import upgraded_studio_try
from evobalance.stories.story import Json

BEFORE, DESIGN, RESULT, SUMMARY = "before.toml", "design.toml", "result", "summary.json"

_SHOWN_OTHERWISE = ("Card", "Verdicts", "Files")  # topics
_FOR_THE_TERMINAL = re.compile(r"--[a-z]|\.(toml|csv|html)\b|`evobalance")


class Version(NamedTuple):
    """A card as it was measured: as it was given, or as a fix has it."""

    card: str
    rules: Rules
    measures: list[Json]
    fix: Json | None = None


class Tried:
    def __init__(self, folder: Path) -> None:
        self.folder, self._summary = folder, upgraded_studio_try(json.loads((folder / SUMMARY).read_bytes()))
        self.alerts = self._alerts()
        self.about = {key: self._summary[key] for key in ("title", "when", "players", "games")}
        self.about |= {"name": folder.name, "findings": self._findings()}

    @cached_property
    def rules(self) -> Rules:
        return load_rules(self.folder / DESIGN)

    @cached_property
    def baseline(self) -> Rules:
        return load_rules(self.folder / BEFORE)

    @cached_property
    def versions(self) -> list[Version]:
        """Each card as it was given comes before its fixes."""
        found = []
        with suppress(InputError):  # a copy of the rules has been damaged
            rows = sorted([*self._summary["cards"], *self._summary["fixes"]], key=_version_of)
            for (card, rank), group in groupby(rows, _version_of):
                first, *_ = sizes = sorted(group, key=lambda row: row["players"])
                measures = [_measure(row) for row in sizes if row["draw_effect_high"] is not None]
                found.append(self._fixed(first, measures) if rank else Version(card, self.rules, measures))
        return found

    def _fixed(self, row: Json, measures: list[Json]) -> Version:
        values = {key: row[key] for key in ("points", "extra_food", "text") if row[key] not in (None, "")}
        values = {key: value if key == "text" else int(value) for key, value in values.items()}
        rules = load_rules(self.rules, {f"traits.{row['trait']}.{key}": value for key, value in values.items()})
        fix = {"trait": row["trait"], "change": row["change"], "is_store": row["is_store"], "values": values}
        return Version(row["card"], rules, measures, fix)

    def _alerts(self) -> list[Json]:
        """Of those that differ only in the table size, the first stands for all."""
        alike: dict[tuple[str, ...], list[Json]] = {}
        for row in self._summary["alerts"]:
            alike.setdefault((row["kind"], row["traits"], row["cause"]), []).append(row)
        found = []
        for first, *others in alike.values():
            sizes = sorted({row["players"] for row in others} - {first["players"]})
            where = (
                f"({with_players([first['players']])}) " if first["players"] and self._summary["players"][1:] else ""
            )
            also = f" It is so {with_players(sizes)} too." if sizes else ""
            found.append({"kind": first["kind"], "text": where + first["text"] + also, "anchor": first["anchor"]})
        return found

    def _findings(self) -> list[Json]:
        """Without what the page shows in its own way, and without the sentences on files and options."""
        found, alerts = [], {alert["text"] for alert in self.alerts}
        for one in self._summary["findings"]:
            sentences = re.split(r"(?<=\.) (?=[A-Z`]|\w+\.toml)", one["text"])
            text = " ".join(sentence for sentence in sentences if not _FOR_THE_TERMINAL.search(sentence))
            if text and one["topic"] not in _SHOWN_OTHERWISE and one["text"] not in alerts:
                found.append({"topic": one["topic"], "text": text})
        return found


def _version_of(row: Json) -> tuple[str, int]:
    return row["card"], row.get("rank", 0)


def _measure(row: Json) -> Json:
    effect, low, high = (row[f"draw_effect{end}"] for end in ("", "_low", "_high"))
    word = answer(row["verdict"], row["reason"] or "", effect)
    return {"players": row["players"], "effect": effect, "low": low, "high": high, "answer": word}
