"""What the tries say of the design as it stands now."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from evobalance.config.rules import Card, Rules
from evobalance.errors import InputError
from evobalance.stories.story import Json
from evobalance.studio.design import Design
from evobalance.studio.tried import Tried, Version


def verdicts_on(design: Design, tries: Sequence[Tried]) -> Json:
    """`tries` has the newest first. The alerts are that one's."""
    found: Json = {"cards": {}, "alerts": None}
    for card in design.rules.cards:
        if verdict := _verdict_on(card, design, tries):
            found["cards"][card.name] = verdict
    for tried in tries[:1]:
        with suppress(InputError):  # a copy of its rules has been damaged
            found["alerts"] = {"name": tried.folder.name, "found": tried.alerts, "outdated": _changed(tried, design)}
    return found


def _verdict_on(card: Card, design: Design, tries: Sequence[Tried]) -> Json | None:
    """Each table size is from the newest try that still holds. If none does, all is from the newest."""
    tests = [
        (tried, version, _changed(tried, design, version.card, card.name))
        for tried in tries
        for version in tried.versions
        if _is_of(version, card, design)
    ]
    if not (tests := [test for test in tests if not test[2]] or tests[:1]):
        return None
    tried, version, outdated = tests[0]
    sizes = {measure["players"]: measure for _, one, _ in reversed(tests) for measure in one.measures}
    fixes = [
        one.fix | {"trait": _key_now(one.fix["trait"], tried, card, design), "measures": one.measures}
        for one in tried.versions
        if one.fix and one.card == version.card and not version.fix
    ]
    return {"measures": [sizes[size] for size in sorted(sizes)], "outdated": outdated, "fixes": fixes}


def _key_now(trait: str, tried: Tried, card: Card, design: Design) -> str:
    """A trait's key follows its name, which may have changed since."""
    alike = (now for now in card.traits if _said(design.rules, now) == _said(tried.rules, trait))
    return trait if trait in card.traits else next(alike)


def _is_of(version: Version, card: Card, design: Design) -> bool:
    """A card that has only been renamed is still that card."""
    if version.card != card.name and version.card in design.cards:
        return False
    return any(
        _content(version.rules, one) == _content(design.rules, card)
        for one in version.rules.cards
        if one.name == version.card
    )


def _changed(tried: Tried, design: Design, was: str = "", now: str = "") -> str:
    """What has changed since the try, in words. The card that `was` and is `now` so named is left out."""
    if _deck(tried.baseline) != _deck(design.baseline):
        return "the game that you start from has changed"
    if replace(tried.rules, cards=(), traits=()) != replace(design.rules, cards=(), traits=()):
        return "the rules have changed"
    if _deck(tried.rules, was) != _deck(design.rules, now):
        return f"{'other ' if now else ''}cards have changed"
    return ""


def _deck(rules: Rules, but: str = "") -> Counter[object]:
    return Counter(_content(rules, card) for card in rules.cards if card.name != but)


def _content(rules: Rules, card: Card) -> object:
    """All that is printed on it but the names."""
    return card.copies, frozenset(_said(rules, trait) for trait in card.traits)


def _said(rules: Rules, name: str) -> object:
    return next(replace(trait, name="", label="") for trait in rules.traits if trait.name == name)
