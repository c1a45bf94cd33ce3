"""Random sentences, drawn from the grammar itself."""

from evobalance.config.card_text.ability import SAME, ability_from
from evobalance.config.card_text.grammar import COUNTER, GRAMMAR, LEAVES, NUMBER, START, TIMES, TRAIT
from evobalance.config.card_text.meaning import problems_of
from evobalance.config.card_text.parts import EFFECTS, Mode
from evobalance.config.card_text.phrases import Choice, Slot
from evobalance.config.card_text.printing import can_be_said
from evobalance.config.card_text.subjects import with_implied

_DEEPEST = 14
_NUMBERS = (1, 1, 1, 1, 2, 2, 3, 0, 6, 99)
# Or hardly a sentence would apply.
_RARE_SLOTS = (
    "if",
    "and",
    "qualifier",
    "qualifiers",
    "adjective",
    "for_each",
    "tests",
    "limit",
    "their_amount",
    "choice",
)


class _TooDeepError(Exception):
    pass


def random_sentence(rng, traits):
    """Some wording of a sentence that has a meaning, and that meaning."""
    while True:
        try:
            words, facts = _phrase(rng, START, traits, 0)
        except _TooDeepError:
            continue
        ability = with_implied(ability_from(facts))
        is_fact = EFFECTS[ability.effect.kind].mode == Mode.FACT
        if len(words) < 50 and not is_fact and not any(problems_of(ability)) and can_be_said(ability):
            return " ".join(words).replace("(s)", "s").replace("~", "").replace("^", "") + ".", ability


def _phrase(rng, category, traits, depth):
    if category in LEAVES:
        value = rng.choice({NUMBER: _NUMBERS, TIMES: (1, 1, 2, 50), TRAIT: traits, COUNTER: ("age",)}[category])
        return [f"{value} times" if category == TIMES else str(value)], {"": value}
    if depth > _DEEPEST:
        raise _TooDeepError
    # A missing subject is told from the form of the verb, which these sentences do not get right.
    phrase = rng.choice([phrase for phrase in GRAMMAR[category] if phrase.facts.get("who.kind") != SAME])
    readings = phrase.readings()
    weights = [0.3 ** sum(getattr(item, "category", "") in _RARE_SLOTS for item in items) for items in readings]
    weights = [
        weight * 0.02 ** any(getattr(item, "category", "") == "either_of" for item in items)
        for weight, items in zip(weights, readings, strict=True)
    ]
    words, facts = [], dict(phrase.facts)
    for item in rng.choices(readings, weights)[0]:
        if isinstance(item, Slot):
            more, inner = _phrase(rng, item.category, traits, depth + 1)
            facts |= {f"{item.path}.{key}".strip("."): value for key, value in inner.items() if value}
            words += more
        else:
            words += rng.choice(item.ways) if isinstance(item, Choice) else [item]
    return words, facts
