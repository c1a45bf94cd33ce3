"""How much ordinary card English is read, and how `expert` plays [card text](card-text.md) that it has not practised.
The cards' texts are in `benchmarks/card_text.py`."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from ideas import ideas
from pieces import Check, Figures, effect, kept, with_cards

import evobalance
from evobalance.config.card_text.passages import passages_in
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.trait_text import names_of, read_text, refusal_of
from evobalance.config.rules import Trait
from evobalance.config.rulesets.load import load_preset, load_rules
from evobalance.errors import InputError

WORDINGS = Path(__file__).with_name("wordings.txt")
CANNOT_BE_SAID = "-"
RIGHT, OFFERED, MISREAD, REFUSED, UNSAYABLE = "right", "offered", "misread", "refused", "unsayable"

ALWAYS = "it has at most 99 traits"
REWORDED = {
    "tail_loss": f"As a defence, if {ALWAYS}, discard a trait to stop the attack and the attacker gets 1 blue token.",
    "piracy": f"Once a round, as a free action, if this animal is unfed and {ALWAYS}, "
    "it steals 1 token from another unfed animal.",
    "running": f"As a defence, if {ALWAYS} and a die shows at least 4, stop the attack.",
}


def card_of(text: str) -> Trait:
    """With its standing effects one by one, since "A and B" is the same card as "A. B."."""
    rules = load_rules("default", with_cards({"new": text}))
    trait = next(trait for trait in rules.traits if trait.name == "new")
    if all(one.trigger or not one.effect.then for one in trait.abilities):
        return replace(trait, abilities=tuple(sorted(trait.abilities, key=repr)))
    names = names_of(rules)
    apart = (
        [one] if one.trigger else [replace(one, effect=replace(effect, then=None)) for effect in one.effect.chain()]
        for one in read_text(text, names)
    )
    return card_of(" ".join(sentence_of(one, names.by_label) for several in apart for one in several))


def with_first_offers(text: str, most: int = 3) -> Iterator[Trait]:
    """What the card comes to if the first offer is taken at each refusal."""
    try:
        yield card_of(text)
    except InputError as error:
        names, offer = names_of(load_preset("default")), re.search(r"You may mean: (.*)", str(error))
        if offer and most:
            refusal = refusal_of(text, names)
            for start, end, *_ in [refusal.passage] if refusal else passages_in(text, names):
                yield from with_first_offers(f"{text[:start]} {offer[1]} {text[end:]}", most - 1)


def outcomes(file: Path) -> Iterator[tuple[str, str]]:
    """A line is the typed text, "|", and the same card in the strict wording, or "-" if there is none. Where the
    same card can be put together from other parts, that wording follows after another "|"."""
    for line in file.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            typed, *labels = line.split("|")
            meant = [card_of(label) for label in labels if label != CANNOT_BE_SAID]
            try:
                yield RIGHT if card_of(typed) in meant else MISREAD, typed
            except InputError:
                is_offered = any(card in meant for card in with_first_offers(typed))
                yield OFFERED if is_offered else REFUSED if meant else UNSAYABLE, typed


def wordings(work: Path, *, cards: int = 300) -> Figures:
    """A model wrote the cards of `benchmarks/wordings.txt`, and labelled each with its meaning in the strict wording.
    They played no part in making the tables of [wordings](wording.md). Up to {cards} of them are read.
    `python benchmarks/card_text.py FILE` measures another such file, and lists each card."""
    yield from _shares(Counter(outcome for outcome, _ in islice(outcomes(WORDINGS), cards)))


def _shares(counts: Counter[str]) -> Figures:
    cards = counts.total()
    sayable = cards - counts[UNSAYABLE]
    rows = {
        "can be said in card text": (sayable, cards),
        "of those, is read rightly as typed": (counts[RIGHT], sayable),
        "is read rightly, or stands first among the offers": (counts[RIGHT] + counts[OFFERED], sayable),
        "is read with another meaning": (counts[MISREAD], cards),
    }
    for row, (count, among) in rows.items():
        yield {"a card that": row, "cards": f"{count} of {among}", "share": f"{count / among:.0%}"}
    yield Check("No card is read with another meaning", f"{counts[MISREAD]} of {cards}", not counts[MISREAD])


def played(folder: Path, changes: Mapping[str, object], games: int, table: str = "cards") -> Any:
    """The table of cards or of traits, by their names."""
    found = evobalance.simulate(set=changes, games=games, sums_only=True, **kept(folder)).tables[table]
    return found.set_index(table.removesuffix("s"))


def cards_in_other_words(work: Path, *, games: int = 20_000) -> Figures:
    """Three base cards are given a condition that always holds. The game is then the same, but the bot must read them
    as it reads a new card. Each deck plays {games:,} games, and the cells are the cards' `draw_effect`."""
    usual = played(work / "usual", {}, games)
    reworded = played(work / "reworded", {f"traits.{name}.text": text for name, text in REWORDED.items()}, games)
    for card in REWORDED:
        yield {
            "card": usual.label[card],
            "as usual": effect(usual.loc[card], digits=1),
            "in other words": effect(reworded.loc[card], digits=1),
        }


PIECES = (wordings, ideas, cards_in_other_words)

if __name__ == "__main__":
    found = sorted(outcomes(Path(sys.argv[1])))
    print(*(f"{outcome}: {typed}" for outcome, typed in found), sep="\n")
    print(*_shares(Counter(outcome for outcome, _ in found)), sep="\n")
