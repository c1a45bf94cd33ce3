"""A trait as amounts of named parts. That is all that the network knows of it, so its name makes no difference."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts as p
from evobalance.config.card_text.ability import Ability, Who
from evobalance.config.card_text.parts import COUNTS, EFFECTS, TRIGGERS, Mode
from evobalance.config.card_text.trait_text import names_of, read_text, text_of
from evobalance.config.card_text.worth import chance_to_hold, tests_in_doubt, times_a_round, worth_of_step
from evobalance.config.rules import Rules, Trait
from evobalance.strategies.network.prizes import chance_to_attain, prize_of

Amounts = Iterator[tuple[str, float]]

_OCCASIONS = {
    "always": (0,),
    "played": (p.IS_PLAYED, p.APPEARS, p.GAINS_TRAIT, p.PLAYS_CARD, p.DRAWS_CARD, p.DISCARDS_CARD),
    "action": (p.AS_MAIN_ACTION, p.AS_FREE_ACTION, p.TURN_STARTS, p.AS_DEVELOPMENT),
    "attacked": (p.AS_DEFENCE, p.IS_ATTACKED, p.SURVIVES_ATTACK, p.ATTACK_ENDS, p.LOSES_TRAIT, p.IS_DEFENCELESS),
    "hunting": (p.ATTACKS, p.EATS),
    "token": (
        *(p.WOULD_TAKE_RED, p.TAKES_RED, p.GETS_BLUE, p.GETS_TOKEN, p.BECOMES_FED, p.AS_SCAVENGER, p.USES_TRAIT),
        *(p.FEEDS, p.GAINS_FAT, p.IS_ROBBED, p.BANK_RUNS_OUT),
    ),
    "death": (p.IS_EATEN, p.DIES),
    "hunger": (p.WOULD_STARVE, p.STARVES),
    "round": (p.ROUND_STARTS, p.BEFORE_FOOD, p.FOOD_IS_ROLLED, p.FEEDING_STARTS, p.PASSES),
    "survival": (p.FEEDING_ENDS, p.SURVIVES_EXTINCTION, p.ROUND_ENDS),
    "end": (p.GAME_ENDS,),
}
_OCCASION_OF = {trigger: name for name, triggers in _OCCASIONS.items() for trigger in triggers}
assert _OCCASION_OF.keys() == {0, *TRIGGERS}

_SIDES = ("own", "friend", "foe")
_FACTS = (
    *("any", "points", "many_points", "no_points", "extra_food", "much_food", "on_opponents", "on_both", "face_down"),
    *("link", "directed", "stackable", "undroppable", "lock", "key", "own_key", "narrows", "kill_food", "stores"),
    *("optional", "once_a_round", "once_a_game", "conditional", "rolled", "counted", "watches_others", "priced"),
    *("lasts_long", "alternatives", "chosen_by_another", "compares", "for_its_player", "hunts", "has_room"),
    "against_some",
)
_BANS = dict.fromkeys(
    (effect, words.facts["way"]) for effect in (p.BAN, p.PROOF, p.PLAYER_BAN) for words in EFFECTS[effect].phrases
)
PARTS = (
    *_FACTS,
    *(f"when.{trigger}" for trigger in TRIGGERS),
    *(f"if.{count}.{way}" for count in COUNTS if count not in p.DICE for way in ("high", "low")),
    *(f"cost.{effect}" for effect, part in EFFECTS.items() if part.cost),
    *(f"does.{effect}.{side}" for effect, part in EFFECTS.items() if part.mode != Mode.FACT for side in _SIDES),
    *(f"ban.{effect}.{way}.{side}" for effect, way in _BANS for side in _SIDES),
    *(f"{kind}.{occasion}" for kind in ("gain", "loss", "points") for occasion in _OCCASIONS),
)
_PLACES = {name: place for place, name in enumerate(PARTS)}


def parts_of(rules: Rules) -> NDArray[np.float32]:
    """[trait, part]"""
    amounts = np.zeros((len(rules.traits_and_game), len(PARTS)), np.float32)
    names = names_of(rules)
    for number, trait in enumerate(rules.traits_and_game):
        for name, amount in _facts_of(trait, rules):
            amounts[number, _PLACES[name]] = amount
        # A key has no part of its own, so all that a base trait teaches holds for its sentence in any other card.
        for ability in read_text(text_of(trait, rules), names, is_printed=True):
            # Rows learnt on goals within reach would lure the bot into a hopeless one. A death is left to its plan.
            share = 0.0 if prize_of(ability).is_sought else chance_to_attain(ability, rules)
            for name, amount in _parts_of(ability).items():
                amounts[number, _PLACES[name]] += share * amount
    return amounts


def _facts_of(trait: Trait, rules: Rules) -> Amounts:
    names = {trait.name, *trait.counts_as}
    is_key = any(names.intersection(other.protected_unless) for other in rules.traits if other.name in rules.printed)
    yield from {"any": 1, "points": _squashed((trait.points - 1) / 2), "many_points": trait.points > 3}.items()
    yield from {"no_points": trait.points < 1, "extra_food": trait.extra_food > 0}.items()
    yield from {"much_food": _squashed(max(trait.extra_food - 1, 0)), "face_down": trait.played_on == "animal"}.items()
    yield from {"on_opponents": trait.played_on == "opponent", "on_both": trait.played_on == "any"}.items()
    yield from {"link": trait.link is not None, "directed": trait.is_directed, "stackable": trait.stackable}.items()
    yield from {"undroppable": not trait.droppable, "lock": bool(trait.protected_unless), "key": is_key}.items()
    yield from {"own_key": bool(names.intersection(trait.protected_unless)), "narrows": bool(trait.hunts_only)}.items()
    yield "kill_food", 0 if trait.kill_food is None else _squashed(trait.kill_food - 2)
    yield "stores", _squashed(max(trait.stores - 1, 0))
    yield from {"hunts": trait.kill_food is not None, "has_room": trait.stores > 0}.items()


@lru_cache(maxsize=8192)
def _parts_of(ability: Ability) -> dict[str, float]:
    amounts: dict[str, float] = defaultdict(float)
    for name, amount in _each_part(ability) if EFFECTS[ability.effect.kind].mode != Mode.FACT else ():
        amounts[name] += amount
    return amounts


def _each_part(ability: Ability) -> Amounts:
    tests = tests_in_doubt(ability)
    chance, occasion = chance_to_hold(ability, tests), _OCCASION_OF[ability.trigger]
    times = times_a_round(ability) / (TRIGGERS[ability.trigger].often if ability.trigger else 1)
    yield from {"optional": ability.is_optional / 2, "priced": (ability.cost is not None) / 2}.items()
    yield from {"once_a_round": (ability.period == a.ROUND) / 2, "once_a_game": ability.period == a.GAME}.items()
    yield "watches_others", ability.watched is not None and ability.watched.kind != a.THIS
    if ability.trigger:
        yield f"when.{ability.trigger}", 0.5
    for test in tests:
        yield "compares", (not test.is_against_a_number) / 2
        is_high = (test.relation in (a.AT_LEAST, a.MORE_THAN)) != ability.unless
        if test.left.kind in p.DICE:
            yield "rolled", 0.5
        else:
            yield from (("conditional", 0.5), (f"if.{test.left.kind}.{'high' if is_high else 'low'}", 0.7))
    if ability.cost:
        yield f"cost.{ability.cost.kind}", max(ability.cost.amount, 1) ** 0.5
    worth = 0.0
    for step in ability.effect.chain():
        part, own = EFFECTS[step.kind], worth_of_step(ability, step)
        amount = (-step.amount if step.is_less else step.amount) if part.has_amount else 1
        amount = 2 if amount == a.ALL and step.kind != p.SCORE else amount
        is_foe = own * part.benefit * amount < 0
        side = "foe" if is_foe else "own" if step.who in (None, Who(a.THIS)) else "friend"
        yield f"does.{step.kind}.{side}", _squashed(amount * chance * min(times, 3))
        if (step.kind, step.way) in _BANS:
            yield f"ban.{step.kind}.{step.way}.{side}", _squashed(chance * min(times, 3))
        yield "lasts_long", (step.lasts in (a.GAME, a.THROUGH_NEXT_ROUND) or step.rounds > 1) / 2
        yield "against_some", step.kind == p.BE_SAFE and step.whom is not None
        yield "alternatives", step.is_or / 2
        yield "chosen_by_another", any(who not in (None, Who(a.THIS)) for who in (step.chooser, ability.chooser)) / 2
        yield "for_its_player", step.who == Who(a.PLAYED_BY)
        yield "counted", (step.per is not None) / 2
        if step.kind in (p.SCORE, p.POINTS):
            yield f"points.{occasion}", _squashed(own * chance * times / 3)
        else:
            worth += own
    worth += worth_of_step(ability, ability.cost) if ability.cost else 0.0
    yield f"{'gain' if worth > 0 else 'loss'}.{occasion}", _squashed(abs(worth) * chance * times / 2)


def _squashed(amount: float) -> float:
    """About the same up to 1, and never past 3, so that a wild number stays near what was practised."""
    return 3 * amount / (2 + abs(amount))
