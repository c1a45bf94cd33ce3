"""Random cards and house rules, on which the shipped bots practise so that they can play what nobody has written yet.

The cards are such as a designer might write: a likely trigger, an effect that suits it, and now and then a
condition, a cost or a limit. Whatever the language refuses is drawn again.
"""

import re
from collections.abc import Collection
from random import Random
from typing import Any

from evobalance.config.card_text.ability import Ability
from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import check_table, load_rules
from evobalance.errors import InputError

Changes = dict[str, Any]

# In these, N is a small number, D a face of the die and T a trait.
_GAINS = (
    *("this animal gets N blue tokens", "another of your animals gets N blue tokens", "this animal takes 1 red token"),
    *("draw N cards", "draw N cards", "you get 1 new animal", "you get 1 new animal with 1 food", "score N points"),
    *("this animal gains 1 fat", "each opponent discards 1 card", "take 1 random card from an opponent"),
    *("an opponent's animal loses 1 food", "this animal steals 1 token from an opponent's animal"),
    *("add N red tokens to the bank", "remove N red tokens from the bank", "an opponent loses N points"),
    *("this animal counts as fed until the round ends", "this animal cannot be attacked until the round ends"),
    *("each of your other animals gets 1 blue token", "an opponent's animal with no traits dies"),
)
_LOSSES = (
    "discard 1 card",
    "lose N points",
    "this animal loses 1 food",
    "each opponent draws 1 card",
    "it is poisoned",
)
_ON_THE_ATTACKER = (
    *("the attacker loses N food", "the attacker is poisoned", "the attacker loses a trait"),
    *("the attacker's owner discards N cards", "the attacker cannot eat until the round ends"),
    "the attacker's owner loses N points",
)
_ON_THE_TARGET = ("the target loses a trait", "the target's owner discards 1 card", "the target is poisoned")
_RESCUES = (
    *("stop the attack", "stop the attack", "stop the attack and the attacker may attack again"),
    *("stop the attack and the attacker gets N blue tokens", "turn the attack to another of your animals"),
    *("turn the attack to an opponent's animal", "stop the attack and this animal hides until the round ends"),
)
_TRIGGERS = {
    **dict.fromkeys(
        (
            *("when this card is played", "when the round starts", "when feeding starts", "when feeding ends"),
            *("when this animal takes a red token", "when this animal gets a blue token", "when this animal dies"),
            *("when this animal becomes fed", "when this animal starves", "when this animal is eaten"),
            *("when this animal survives extinction", "when this animal makes a kill", "when the food is rolled"),
            *("when another of your animals dies", "when an opponent's animal is eaten"),
        ),
        _GAINS * 3 + _LOSSES * 2,
    ),
    **dict.fromkeys(("once a round, as a main action", "once a round, as a free action"), _GAINS),
    **dict.fromkeys(("as a main action", "once a game, as a free action"), _GAINS),
    "when this animal is attacked": _GAINS + _ON_THE_ATTACKER * 2 + _RESCUES * 2,
    "when this animal attacks": _GAINS + _ON_THE_TARGET * 4,
    "as a defence": _RESCUES,
    "once a round, as a defence": _RESCUES,
    "as a defence for another of your animals": _RESCUES[:2],
    "as the scavenger of a kill": _GAINS[:4],
    "when this animal would starve": ("it survives instead",),
    "at the end of the game": ("score N points", "score 3 points", "score 1 point for each trait of this animal"),
}
_STANDING = (
    *("this animal cannot be attacked", "this animal can be attacked only by a carnivore with T") * 2,
    *("this animal can be attacked only by a carnivore with at least D traits", "this animal needs 1 token fewer"),
    *("this animal needs N tokens more", "this animal scores N points more", "this animal scores N points fewer"),
    *("this animal ignores T", "this animal may attack twice a round", "this animal may take red tokens"),
    *(
        "this animal gets 1 more blue token for a kill",
        "your other animals cannot be attacked",
        "this animal cannot eat",
    ),
    *("draw 1 card more at each deal", "draw 1 card fewer at each deal", "you get 1 new animal after each deal"),
    *("this animal counts as fed", "this animal may name a trait of its target to ignore as it attacks"),
)
_CONDITIONS = (
    *("this animal is fed", "this animal is unfed", "this animal is a carnivore", "this animal is not a carnivore"),
    *("this animal has at most N other traits", "this animal has at least D traits", "this animal has T"),
    *("you have at least N other animals", "you have at most N animals", "you have at least N cards in hand"),
    *("this is the last round", "this is not the last round", "this animal is new this round"),
    *("no other animal has this trait", "the bank has at least N tokens"),
)
_COSTS = ("discard 1 card", "spend 1 food", "discard a trait", "discard this card", "spend 1 fat")
_PRINTED_BESIDE = ("", "", "", "/fat_tissue", "/carnivorous")
_KEYS: dict[str, tuple[Any, ...]] = {
    "escape_on": (2, 3, 5, 6),
    "protected_when": ("fed", "unfed", "attacked", "herd", "attacker_has_as_many_traits", "always"),
    **dict.fromkeys(("forages", "steals", "scavenges", "grazes", "stores", "adds_food"), (1, 1, 2)),
    **dict.fromkeys(("evades", "mimics", "poisons", "sleeps"), (True,)),
    "kill_food": (1, 2, 3),
    "shed_food": (0, 1, 2),
}
_HOUSE_RULES: dict[str, tuple[Any, ...]] = {
    **{f"switches.{name}": (True, False) for name in ("refill_needs_empty_hand", "mimicry_once_per_round")},
    **{f"switches.{name}": (True,) for name in ("empty_bank_ends_feeding", "food_before_development")},
    "switches.owner_orders_tokens": (True,),
    **{"game.animal_points": (1, 3), "game.round_points": (1,), "game.hand_size": (4, 8), "game.extra_draw": (2,)},
    **{"game.hand_limit": (4, 6), "game.cards_per_round": (3, 4), "game.traits_per_animal": (3, 4)},
    **{"game.animal_limit": (3, 4), "game.rounds": (3, 4), "game.first_player": ("last_place",)},
    **{"traits.carnivorous.kill_food": (1, 3), "traits.running.escape_on": (2, 3, 5), "traits.piracy.steals": (2,)},
    **{"traits.fat_tissue.stores": (2,), "traits.grazing.grazes": (2,), "traits.scavenger.scavenges": (2,)},
    **{"traits.parasite.extra_food": (1, 3), "traits.parasite.played_on": ("any",), "traits.tail_loss.shed_food": (2,)},
}
_NAMED_TRAITS = ("swimming", "camouflage", "high_body_weight", "sharp_vision", "fat_tissue", "running", "burrowing")


def random_rules(rng: Random, preset: str, players: int, unseen: Collection[Ability] = ()) -> Rules:
    """A preset with a few more cards, and perhaps other changes. No card has one of the `unseen` abilities."""
    while True:
        changes: Changes = {}
        for number in range(rng.choice((1, 2, 3, 3))):
            changes |= _card(rng, f"new_{number}", unseen)
        if rng.random() < 0.3:
            changes |= _house_rules(rng, players)
        try:
            rules = load_rules(preset, changes)
            check_table(rules, players)
        except InputError:
            continue
        return rules


def _house_rules(rng: Random, players: int) -> Changes:
    changes = {key: rng.choice(_HOUSE_RULES[key]) for key in rng.sample(list(_HOUSE_RULES), rng.randint(1, 2))}
    if rng.random() < 0.25:
        changes[f"food.{players}"] = f"{max(players // 2, 1)}d6+{rng.randint(0, 2 * players)}"
    for trait in rng.sample([trait.name for trait in load_rules("default").traits], rng.randint(0, 2)):
        changes[f"traits.{trait}.points"] = rng.choice((0, 2, 3))
    return changes


def _card(rng: Random, name: str, unseen: Collection[Ability]) -> Changes:
    while True:
        trait: Changes = {"text": _sentence(rng)} if rng.random() < 0.8 else {}
        for key in rng.sample(list(_KEYS), rng.random() < 0.08 if trait else rng.randint(0, 2)):
            trait[key] = rng.choice(_KEYS[key])
        others = {"points": (0, 2, 2, 3, 4, 6), "extra_food": (1, 1, 2), "played_on": ("any", "any", "opponent")}
        trait |= {key: rng.choice(values) for key, values in others.items() if rng.random() < 0.2}
        changes = {f"traits.{name}": trait | {"label": name}, f"deck.{name}{rng.choice(_PRINTED_BESIDE)}": 4}
        try:
            made = next(one for one in load_rules("default", changes).traits if one.name == name)
        except InputError:
            continue
        if not any(ability in unseen for ability in made.abilities):
            return changes


def _sentence(rng: Random) -> str:
    if rng.random() < 0.25:
        effect = rng.choice(_STANDING)
        is_too_good = effect.endswith(("be attacked", "as fed"))
        condition = f"if {rng.choice(_CONDITIONS)}"
        words = [condition, effect] if is_too_good or rng.random() < 0.3 else [effect]
    else:
        trigger = rng.choice(list(_TRIGGERS))
        effect, words = rng.choice(_TRIGGERS[trigger]), [trigger]
        if not trigger.startswith("once") and rng.random() < (1 if trigger == "as a main action" else 0.2):
            words.insert(0, rng.choice(("once a round", "once a round", "once a game")))
        has_a_price = rng.random() < (0.8 if effect in _RESCUES else 0.4)
        if has_a_price and rng.random() < 0.5:
            words.append(f"if {rng.choice((*_CONDITIONS, *['a die shows at least D'] * 5))}")
        elif has_a_price and effect not in _LOSSES:
            effect = f"you may {rng.choice(_COSTS)} to " + re.sub(r"^(?:this animal|it) (\w+)s\b", r"\1", effect)
        words.append(effect)
    fills = {"N": rng.choice("111223"), "D": rng.choice("2345"), "T": rng.choice(_NAMED_TRAITS)}
    return (
        " ".join(fills.get(word, word) for word in ", ".join(words).replace(",", " ,").split()).replace(" ,", ",") + "."
    )
