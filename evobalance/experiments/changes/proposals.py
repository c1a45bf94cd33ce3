"""What may be proposed: ladders of ever larger changes, from --allow or from what is printed on a card."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from evobalance.config.card_text.own_words import reworded
from evobalance.config.card_text.trait_text import names_of, numbers_of, read_text, text_of
from evobalance.config.limits import MAX_NUMBER
from evobalance.config.rules import Rules, Trait
from evobalance.config.rulesets.document import as_written
from evobalance.config.schema import NUMBER_KEYS
from evobalance.errors import InputError
from evobalance.experiments.changes.factors import Base, Factor, Levels, label_of
from evobalance.experiments.changes.rewording import rewordings

ALLOWED, POINTS, FOOD = "allowed", "points", "extra_food"  # kinds of change, beside those of wording
MOST_POINTS = 3  # by which a fix moves them
STEP_SIZE = 0.25  # of each step of a number after the first


class Rung(NamedTuple):
    levels: Levels
    size: float  # to a designer: the least change of a number is about 1


class Ladder(NamedTuple):
    """Each rung goes further the same way."""

    subject: str  # what it moves. A proposal moves each only once.
    kind: str
    rungs: Sequence[Rung]


@dataclass(frozen=True)
class Proposal:
    rules: Rules
    levels: Levels
    size: float = 0
    subjects: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return label_of(self.levels)

    def after(self, ladder: Ladder, step: int, base: Base) -> "Proposal | None":
        """None if that changes nothing, or gives rules that cannot be played."""
        rung = ladder.rungs[step]
        levels = {**self.levels, **rung.levels}
        try:
            rules = base.with_levels(levels)
        except InputError:
            return None
        subjects, kinds = (*self.subjects, ladder.subject), (*self.kinds, ladder.kind)
        return Proposal(rules, levels, self.size + rung.size, subjects, kinds) if rules != self.rules else None

    def in_words_of(self, given: Rules) -> "Proposal":
        """With each new text as the designer of these rules would have it."""
        traits = {f"traits.{trait.name}.text": trait for trait in given.traits}
        texts = {key: reworded(traits[key], given, text) for key, text in self.levels.items() if key in traits}
        return replace(self, levels={**self.levels, **texts})


def allowed_ladders(rules: Rules, factors: Sequence[Factor]) -> Iterator[Ladder]:
    """Up and down from the present number, or one for each value that is no number."""
    for factor in factors:
        key, present = factor.key, number_at(rules, factor.key)
        if not factor.is_numeric:
            yield from (Ladder(key, ALLOWED, [Rung({key: value}, 1)]) for value in factor.values)
        elif present is None:
            yield Ladder(key, ALLOWED, [Rung({key: value}, 1) for value in factor.values])
        else:
            for way in (-1, 1):
                steps = sorted(step for value in factor.values if (step := way * (int(value) - present)) > 0)
                if rungs := [Rung({key: str(present + way * step)}, 1 + STEP_SIZE * (step - 1)) for step in steps]:
                    yield Ladder(key, ALLOWED, rungs)


def wording_ladders(trait: Trait, rules: Rules, *, weaker: bool) -> Iterator[Ladder]:
    key = f"traits.{trait.name}.text"
    for subject, kind, texts in rewordings(trait, rules, weaker=weaker):
        yield Ladder(f"{key}: {subject}", kind, [Rung({key: text}, size) for text, size in texts])


def price_ladders(trait: Trait, *, weaker: bool) -> Iterator[Ladder]:
    """Points alone, and extra food with the points that partly make up for it."""
    way = -1 if weaker != (trait.played_on == "opponent") else 1  # of its points, which are its animal's
    by_points = [(0, way * step, 1 + step / 2) for step in range(1, MOST_POINTS + 1)]
    by_food = [(-way, -way * step, 1.75 + step / 2) for step in range(MOST_POINTS, -1, -1)]
    for kind, moves in ((POINTS, by_points), (FOOD, [*by_food, (-2 * way, 0, 3)])):
        numbers = [(trait.extra_food + food, trait.points + points, size) for food, points, size in moves]
        rungs = [
            Rung(_priced(trait, food, points), size)
            for food, points, size in numbers
            if 0 <= food <= MAX_NUMBER and 0 <= points <= MAX_NUMBER
        ]
        if rungs and trait.played_on != "animal":  # which scores as any animal
            yield Ladder(f"traits.{trait.name}: price", kind, rungs)


def _priced(trait: Trait, food: int, points: int) -> Mapping[str, str]:
    """Points follow extra food unless they are given, so they always are."""
    keys = ({"extra_food": food} if food != trait.extra_food else {}) | {"points": points}
    return {f"traits.{trait.name}.{key}": str(value) for key, value in keys.items()}


def number_at(rules: Rules, key: str) -> int | None:
    """The present value of a key in its canonical spelling, if that is a number."""
    value: object = None
    match key.split("."):
        case ["traits", name, field] if field in NUMBER_KEYS:
            text = next((text_of(trait, rules) for trait in rules.traits if trait.name == name), "")
            numbers = numbers_of(read_text(text, names_of(rules), is_printed=True))
            value = dict(zip(NUMBER_KEYS, numbers, strict=False)).get(field)
        case ["traits", name, field]:
            value = next((getattr(trait, field, None) for trait in rules.traits if trait.name == name), None)
        case ["deck", name]:
            value = sum(card.copies for card in rules.cards if card.name == name)
        case ["game", field]:
            value = as_written(getattr(rules, field, None))
    return value if type(value) is int else None
