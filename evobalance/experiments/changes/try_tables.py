"""Is this card fair, and what would make it so? The tables of `try`; `try_card.py` plays its games."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

import pandas as pd

from evobalance.config.card_text.trait_text import text_of, words_of
from evobalance.config.rules import Rules, Trait
from evobalance.experiments.changes.change_tables import (
    DECISION,
    SEARCH,
    Contrast,
    Tables,
    by_size,
    contrast_details,
    contrast_tables,
    course_tables,
    finalists_of,
    races_table,
    tables_of,
    variants_of,
)
from evobalance.experiments.changes.factors import label_of
from evobalance.experiments.changes.touched import levers, touched_cards, touched_traits
from evobalance.stats.changes.fixes import LOOP, Version, is_store, is_unused, offers, splits_the_tables
from evobalance.stats.changes.rows import Row
from evobalance.stats.inference.verdicts import FAIR
from evobalance.stats.tables.run import frame
from evobalance.store.saved import SavedResult, Setup

_NUMBERS = ("draw_effect", "draw_effect_low", "draw_effect_high", "verdict_low", "verdict_high", "more_games")
_MEASURED = (*_NUMBERS, "verdict", "reason", "games")
_NO_OFFER = {
    "points": None,
    "extra_food": None,
    "text": "",
    **dict.fromkeys(_NUMBERS, math.nan),
    "verdict": "",
    "reason": "",
}
_TRIAL = ("players", "card", "label", "copies", *_MEASURED, "fair_points", "trait", "points", "is_unused")
_WHY_NO_FIX = ("splits_tables", "fair_version")
_FIXES = (
    *("players", "card", "label", "rank", "trait", "kind", "change", "points", "extra_food", "text", *_MEASURED),
    *("is_store", "closes_loop", "is_written", "file", "set", "variant"),
)
_COUNTS = ("points", "fair_points", "offer_points", "offer_extra_food")


def tried_cards(setup: Setup) -> list[str]:
    [rules] = variants_of(setup).values()
    touched = touched_cards(setup.baseline, [rules])
    return [card.name for card in rules.cards if card.name in touched]


def levers_of(setup: Setup) -> dict[str, list[str]]:
    [rules] = variants_of(setup).values()
    return levers(rules, tried_cards(setup), touched_traits(setup.baseline, [rules]))


def fix_file(trait: str, rank: int) -> str:
    return f"{trait}-fix-{rank}.toml"


class _Trial:
    def __init__(self, saved: SavedResult, tolerance: float) -> None:
        self._saved, self._tolerance = saved, tolerance
        [(label, self._rules)], self._decks = variants_of(saved.setup).items(), finalists_of(saved)
        self._given = tables_of(saved, label, self._rules)
        self._played = {label: tables_of(saved, label, rules) for label, rules in self._decks.items()}
        self._versions = [Version(*one) for one in saved.steps[SEARCH]["versions"]] if _is_decided(saved) else []
        self._written: Mapping[str, Sequence[int]] = saved.steps[DECISION]["offers"] if _is_decided(saved) else {}
        is_as_decided = tolerance == saved.manifest.tolerance
        self._offers = self._written if is_as_decided else offers(self._versions, self._given, self._played, tolerance)

    def fixes(self) -> Iterator[Row]:
        for name, numbers in self._offers.items():
            for rank, number in enumerate(numbers, 1):
                version, written = self._versions[number], self._written.get(name, ())
                deck, played = self._decks[version.variant], self._played[version.variant]
                trait, file = _trait(deck, name), fix_file(name, written.index(number) + 1) if number in written else ""
                about = {
                    **{"rank": rank, "trait": name, "kind": "+".join(version.kinds), "variant": version.variant},
                    **{"points": trait.points, "extra_food": trait.extra_food, "text": words_of(trait, deck)},
                    **{"change": _change(version, self._rules, deck), "is_store": is_store(name, self._given, played)},
                    **{"closes_loop": LOOP in version.kinds, "is_written": number in written[:1]},
                    "file": file if file in self._saved.manifest.progress.files else "",
                    "set": json.dumps(version.levels, ensure_ascii=False),
                }
                for table in played:
                    rows = table.cards(self._tolerance)
                    yield from ({"players": table.setting.players, **rows[card], **about} for card in version.cards)

    def trial(self, fixes: Sequence[Row]) -> Iterator[Row]:
        setup, by_card = (
            self._saved.setup,
            {card: name for name, own in levers_of(self._saved.setup).items() for card in own},
        )
        for table in self._given:
            players, rows = table.setting.players, table.cards(self._tolerance)
            for card in tried_cards(setup):
                trait = _trait(self._rules, by_card[card]) if card in by_card else None
                own = [fix for fix in fixes if (fix["card"], fix["players"]) == (card, players)]
                prices = [(trait.points, rows[card])] if trait else []
                prices += [(fix["points"], fix) for fix in own if fix["kind"] == "points"]
                offer = {**_NO_OFFER, **own[0], **self._what_differs(own[0])} if own else _NO_OFFER
                yield {
                    **{"players": players, **rows[card], "trait": trait.name if trait else ""},
                    "points": trait.points if trait else None,
                    "fair_points": next((n for n, row in prices if abs(row["draw_effect"]) <= self._tolerance), None),
                    "is_unused": bool(trait and is_unused(trait, table)),
                    "splits_tables": bool(trait and self._splits(trait.name)),
                    "fair_version": self._fair_version(trait.name) if trait and not own else "",
                    **{f"offer_{column}": offer[column] for column in _NO_OFFER},
                }

    def _splits(self, trait: str) -> bool:
        """What suits one table size does not suit another."""
        own = [one for one in self._versions if one.trait == trait]
        is_shown = any(splits_the_tables(one, self._given, self._played[one.variant]) for one in own)
        return is_shown or trait in self._saved.steps.get(SEARCH, {}).get("split", ())

    def _fair_version(self, trait: str) -> str:
        """One that measured fair at every table size, whether or not it is offered."""
        for version in (one for one in self._versions if one.trait == trait):
            tables = [table.cards(self._tolerance) for table in self._played[version.variant]]
            if all(rows.get(card, {}).get("verdict") == FAIR for rows in tables for card in version.cards):
                return _change(version, self._rules, self._decks[version.variant])
        return ""

    def _what_differs(self, fix: Row) -> Row:
        old, deck = _trait(self._rules, fix["trait"]), self._decks[fix["variant"]]
        is_reworded = text_of(old, self._rules) != text_of(_trait(deck, fix["trait"]), deck)
        food = fix["extra_food"] if fix["extra_food"] != old.extra_food else None
        return {"extra_food": food, "text": fix["text"] if is_reworded else ""}


def _is_decided(saved: SavedResult) -> bool:
    return saved.finished and DECISION in saved.steps


def _trait(rules: Rules, name: str) -> Trait:
    return next(trait for trait in rules.traits if trait.name == name)


def _change(version: Version, given: Rules, deck: Rules) -> str:
    """In a few words."""
    old, new = _trait(given, version.trait), _trait(deck, version.trait)
    told = list(_edits(text_of(old, given), text_of(new, deck)))
    if new.extra_food != old.extra_food:
        told.append(f"{new.extra_food or 'no'} extra food")
    if new.points != old.points:
        told.append(f"worth {new.points} point{'' if new.points == 1 else 's'}")
    others = {key: value for key, value in version.levels.items() if not key.startswith(f"traits.{version.trait}.")}
    return ", ".join(filter(None, [*told, label_of(others)])) or label_of(version.levels)


def _edits(old: str, new: str) -> Iterator[str]:
    """A number is shown with what it counts."""
    before, after = (re.findall(r"[^\s,.]+", text.lower()) for text in (old, new))
    stems, new_stems = ([word.removesuffix("s") for word in words] for words in (before, after))
    for how, start, end, first, last in SequenceMatcher(None, stems, new_stems).get_opcodes():
        is_number = how == "replace" and before[end - 1].isdigit()
        more = 0 if not is_number else 2 if stems[end + 1 : end + 2] in (["token"], ["counter"], ["animal"]) else 1
        was, now = " ".join(before[start : end + more]), " ".join(after[first : last + more])
        if how == "replace":
            yield f"“{now}” in place of “{was}”"
        elif how != "equal":
            yield f"with “{now}{' …' if now.endswith(' to') else ''}”" if now else f"without “{was}”"


def _frame(rows: Sequence[Row], columns: Sequence[str]) -> pd.DataFrame:
    return frame({column: [row[column] for row in rows] for column in columns})


def _variants(saved: SavedResult) -> dict[str, Rules]:
    """The rules as they were given, and then the decks in which fixes were confirmed."""
    return variants_of(saved.setup) | finalists_of(saved)


def tables(saved: SavedResult, tolerance: float) -> Tables:
    found, trial = contrast_tables(saved, Contrast(saved.setup, _variants(saved), tolerance)), _Trial(saved, tolerance)
    fixes = list(trial.fixes())
    table = _frame(list(trial.trial(fixes)), [*_TRIAL, *_WHY_NO_FIX, *(f"offer_{column}" for column in _NO_OFFER)])
    own = {"trial": table.astype(dict.fromkeys(_COUNTS, "Int64")), "fixes": _frame(fixes, _FIXES)}
    return by_size(saved, own | found | course_tables(saved) | {"races": races_table(saved, "trait")})


def details(saved: SavedResult) -> dict[str, Any]:
    versions = [Version(*one) for one in saved.steps.get(SEARCH, {}).get("versions", ())]
    written = saved.steps[DECISION]["offers"] if _is_decided(saved) else {}
    given, decks = next(iter(variants_of(saved.setup).values())), finalists_of(saved)
    firsts = {trait: versions[numbers[0]] for trait, numbers in written.items()}
    changes = {trait: _change(one, given, decks[one.variant]) for trait, one in firsts.items()}
    return contrast_details(saved, _variants(saved)) | {"written": changes}
