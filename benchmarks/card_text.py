"""How much ordinary card English is read, and how `expert` plays [card text](card-text.md) that it has not practised.
The cards' texts are in `benchmarks/card_text.py`."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from ideas import ideas
from pieces import Check, Figures, effect, kept, with_cards

import evobalance
from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.english.conditions import opposite
from evobalance.config.card_text.meaning import chosen_by, moment_of
from evobalance.config.card_text.parts import Moment
from evobalance.config.card_text.passages import passages_in
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.trait_text import names_of, read_text, refusal_of
from evobalance.config.rules import Trait
from evobalance.config.rulesets.load import load_preset, load_rules
from evobalance.errors import InputError

WORDINGS = Path(__file__).with_name("wordings.txt")
CANNOT_BE_SAID = "-"
RIGHT, OFFERED, MISREAD, REFUSED, UNSAYABLE = "right", "offered", "misread", "refused", "unsayable"
_BOUNDS = {a.FEWER_THAN: (a.AT_MOST, -1), a.MORE_THAN: (a.AT_LEAST, 1)}
_A_CARNIVORE = a.Who(a.ONE, clause=a.Test(a.Count(parts.IS_CARNIVORE), a.AT_LEAST, 1))
_ACTIONS = (parts.AS_FREE_ACTION, parts.AS_MAIN_ACTION)  # which are never compulsory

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
        return replace(trait, abilities=tuple(sorted(map(_levelled, trait.abilities), key=repr)))
    names = names_of(rules)
    apart = (
        [one] if one.trigger else [replace(one, effect=replace(effect, then=None)) for effect in one.effect.chain()]
        for one in read_text(text, names)
    )
    return card_of(" ".join(sentence_of(one, names.by_label) for several in apart for one in several))


def _levelled(ability: a.Ability) -> a.Ability:
    """One form for what the strict wording can say in two ways, such as "fewer than 3" and "at most 2"."""
    if ability.trigger == parts.ROUND_ENDS:
        ability = replace(ability, trigger=parts.SURVIVES_EXTINCTION, watched=a.Who(a.THIS))
    that = a.CHOSEN if chosen_by(ability) else a.THAT
    if that == a.THAT and Moment.ATTACK in moment_of(ability):
        is_hunter = (ability.trigger in (parts.ATTACKS, parts.EATS)) != (ability.watched == a.Who(a.THIS))
        that = a.ATTACKER if is_hunter else a.TARGET

    def level(node: Any) -> Any:
        node = replace(node, **{name: level(value) for name, value in vars(node).items() if is_dataclass(value)})
        if isinstance(node, a.Who):
            ordered = [*sorted(node.tests, key=repr), None, None, None]
            tests = dict(zip(("clause", "noun", "adjective"), ordered, strict=False))
            kind, owner = (that if one == a.THAT else one for one in (node.kind, node.owner))
            return replace(node, kind=kind, owner=owner, **tests)
        if isinstance(node, a.Test) and node.is_against_a_number:
            ends = {1: a.AT_MOST, 6: a.AT_LEAST} if node.left.kind == parts.DIE else {0: a.AT_MOST}
            relation, step = _BOUNDS.get(node.relation, (node.relation, 0))
            relation = ends.get(node.number, relation) if relation == a.EXACTLY else relation
            return replace(node, relation=relation, number=node.number + step)
        if isinstance(node, a.Count) and node.trait == "@link":
            return replace(node, kind=parts.LINKS, trait="")
        return _levelled_effect(node) if isinstance(node, a.Effect) else node

    if ability.unless and (denied := ability.condition and opposite(ability.condition)):
        ability = replace(ability, condition=denied, unless=False)
    ability = level(replace(ability, effect=replace(ability.effect, is_either=False)))
    is_hunted = ability.trigger not in (parts.ATTACKS, parts.EATS)
    if ability.other and replace(ability.other, is_other=False) in (a.Who(a.ONE), *[_A_CARNIVORE] * is_hunted):
        ability = replace(ability, other=None)
    return replace(ability, is_optional=False) if ability.trigger in _ACTIONS else ability


def _levelled_effect(effect: a.Effect) -> a.Effect:
    this = a.Who(a.THIS)
    if effect.kind == parts.BE_HARMLESS and effect.whom == this and effect.who and not effect.only:
        effect = replace(effect, kind=parts.BE_SAFE, who=this, whom=replace(effect.who, kind=a.ONE))
    if effect.kind == parts.BE_SAFE and effect.whom == _A_CARNIVORE and not effect.only:
        effect = replace(effect, whom=None)
    if effect.kind == parts.KILL_FOOD and effect.who == replace(_A_CARNIVORE, kind=a.EACH):
        effect = replace(effect, who=a.Who(a.EACH))
    return replace(effect, chooser=None) if effect.chooser == this else effect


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
    Shares depend on the writer: about 8 in 10 of the plainest cards are read as typed, and half of the most varied.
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
