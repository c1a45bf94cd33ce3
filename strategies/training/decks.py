"""Random cards and house rules, on which the shipped bots practise so that they can play what nobody has written yet.

The cards are such as a designer might write: a likely trigger, an effect that suits it, and now and then a
condition, a cost or a limit. Whatever the language refuses is drawn again.
"""

import re
from random import Random
from typing import Any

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
    *("draw 1 card or score N points", "take 1 card from your discards", "each opponent discards 1 random card"),
    *("the player with the most points loses N points", "each animal next to this animal gets 1 blue token"),
    *("your oldest animal gets N blue tokens", "an opponent's animal loses a trait of its owner's choice"),
    *("this animal gets the top card of the deck as a trait", "an opponent's carnivore cannot attack for 2 rounds"),
    *("take over an opponent's animal with no traits", "draw 2 cards and shuffle 1 card into the deck"),
    *("an opponent's animal loses a random trait", "an opponent skips the next turn", "take another main action"),
    *("score 1 point for every 2 pips on a die", "this animal needs no food until the round ends"),
    *("each opponent gives 1 card to you", "play 1 card as a new animal", "an opponent's animal falls asleep"),
    *("play a trait from your hand on one of your animals", "play a trait from your discards on this animal"),
    *("this animal gains a new T card", "an opponent's animal gains a new Parasite card"),
    *("each player passes 1 card to the left", "this animal loses all harmful traits"),
)
_LOSSES = (
    "discard 1 card",
    "lose N points",
    "this animal loses 1 food",
    "each opponent draws 1 card",
    "it is poisoned",
    "this animal needs 1 token more in the next round",
    "this animal goes over to the player to your left",
    "each opponent draws 1 card or does nothing, as they choose",
)
# Offers that are best declined, or that are good only for the right target. Or the bot would take every one.
_DOUBTFUL = (
    *("lose N points", "discard 1 card", "lose 1 food", "discard a trait", "discard this animal"),
    *("have each opponent draw 1 card", "have an opponent score N points", "give 1 card to an opponent"),
    *("give an opponent's animal N blue tokens", "poison one of your animals", "have this animal lose 1 fat"),
    *("give an animal N blue tokens", "have an animal lose 1 food", "poison an animal with no traits"),
    *("have a player draw 1 card", "have a player lose N points", "have a player discard 1 card"),
    *("have an animal lose a trait", "pay 3 points to draw 1 card", "discard 2 cards to score 1 point"),
    *("discard the top 2 cards of the deck", "put 1 card on top of the deck", "shuffle a trait into the deck"),
    *("wake a sleeping animal", "cure a poisoned animal", "choose that feeding ends after this turn"),
    *("choose that this round becomes the last", "have an animal gain a new T card"),
)
_OFFERED = (
    *("once a round, as a free action", "once a round, as a main action", "once a game, as a free action"),
    *("when this animal takes a red token", "when feeding starts", "when this animal becomes fed"),
    *("when this animal is attacked", "when this card is played", "when feeding ends"),
    "once a round, as a development action",
)
_ON_THE_ATTACKER = (
    *("the attacker loses N food", "the attacker is poisoned", "the attacker loses a trait"),
    *("the attacker's owner discards N cards", "the attacker cannot eat until the round ends"),
    *("the attacker's owner loses N points", "the attacker loses a trait of its owner's choice"),
    *("the attacker scores N points fewer from then on", "the attacker cannot attack in the next round"),
    "the attacker's owner discards 1 card or loses N points, as they choose",
)
_ON_THE_TARGET = (
    *("the target loses a trait", "the target's owner discards 1 card", "the target is poisoned"),
    *("the target cannot use defences in this attack", "the target loses a defensive trait"),
    *("the target subtracts N from its escape rolls in this attack", "the target loses the newest trait"),
    "the target has no working traits until the round ends",
)
_ON_ITS_DEATH = (
    *(
        "return this card to your hand",
        "return this animal to its owner's hand",
        "its other traits move to a new animal",
    ),
    *("draw N cards more at the next deal", "it comes back into play", "shuffle this card into the deck"),
    *("this card lies loose", "move this card to another of your animals"),
    "move the traits of this animal one by one, each to another of your animals",
)
_RESCUES = (
    *("stop the attack", "stop the attack", "stop the attack and the attacker may attack again"),
    *("stop the attack and the attacker gets N blue tokens", "turn the attack to another of your animals"),
    *("turn the attack to an opponent's animal", "stop the attack and this animal hides until the round ends"),
)
_REROLLS = tuple(f"you may roll the {dice} again" for dice in ("food", "lowest food die", "highest food die"))
_RARE_TRIGGERS = (
    *("once a round, when an opponent plays a card", "when an opponent draws a card outside the deal"),
    *("when a player discards a card from hand", "when this animal is robbed", "once a round, when your turn starts"),
    *("when an opponent's animal uses Running", "before the food is rolled", "when this animal gets a token"),
    *("when an attack on this animal ends", "when this animal is about to take a red token"),
)
_TRIGGERS = {
    **dict.fromkeys(
        (
            *("when this card is played", "when the round starts", "when feeding starts", "when feeding ends"),
            *("when this animal takes a red token", "when this animal gets a blue token", "when this animal dies"),
            *("when this animal becomes fed", "when this animal starves", "when this animal is eaten"),
            *("when this animal survives extinction", "when this animal makes a kill", "when the food is rolled"),
            *("when another of your animals dies", "when an opponent's animal is eaten"),
            *("when a trait is played on this animal", "when an opponent's animal comes into play"),
            *("when you pass in development", "when an opponent plays T", "when this animal stores fat"),
            *("when the bank runs out", "when this animal takes a red token by the feed action"),
            *("when the round ends", "when this animal survives an attack", "when this animal loses a trait"),
        ),
        _GAINS * 3 + _LOSSES * 2,
    ),
    **dict.fromkeys(("once a round, as a main action", "once a round, as a free action"), _GAINS),
    **dict.fromkeys(("as a main action", "once a game, as a free action"), _GAINS),
    "once a round, as a development action": _GAINS + ("return a trait to your hand",) * 4,
    "when this card is played": _GAINS * 3 + _LOSSES * 2 + ("you may take another turn of development",) * 6,
    "when the food is rolled": _GAINS * 3 + _LOSSES * 2 + _REROLLS * 6,
    "once a game, when this animal has no defence left": _RESCUES,
    "when this animal is attacked": _GAINS + _ON_THE_ATTACKER * 2 + _RESCUES * 2,
    "when this animal attacks": _GAINS + _ON_THE_TARGET * 4,
    **dict.fromkeys(("when this animal dies", "when this animal starves"), _GAINS * 2 + _LOSSES + _ON_ITS_DEATH * 4),
    "when this animal makes a kill": _GAINS + ("you may move a trait from the target to this animal",) * 4,
    "when the round starts": _GAINS * 2
    + _LOSSES
    + ("you may return a trait to your hand", "become the first player") * 3,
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
    *("this animal counts as having T", "this animal cannot use T", "this animal ignores defensive traits"),
    *("this animal cannot be poisoned and cannot be robbed", "this animal cannot be given traits by opponents"),
    *("this animal cannot take red tokens", "this animal keeps 1 food between rounds", "this animal cannot starve"),
    "this animal scores 1 point more for each defensive trait of this animal",
    *("this animal adds N to its escape rolls", "this animal may attack without room for food"),
    *("this animal must attack whenever possible", "this animal must be attacked before another of your animals"),
    *("this animal cannot be attacked by a carnivore that shares a trait with this animal", "you cannot play T"),
    *("this animal cannot be scavenged", "this animal may take red tokens through links"),
    *("this animal may eat N tokens beyond its need", "each opponent cannot play Parasite on you"),
    "this animal scores 1 point more for each different trait among your other animals",
)
# Whole texts, whose sentences need one another. G is a gain, and W a time at which something grows.
_TEXTS = (
    "W, put 1 age counter on this animal. At the end of the game, score N points for each age counter on this animal.",
    "W, put 1 age counter on this animal. If this animal has at least N age counters, it cannot be attacked.",
    "W, put 1 age counter on this animal. As a free action, remove N age counters from this animal to G.",
    "W, collect 1 prize counter. Once a round, as a free action, give up N prize counters to G.",
    "When this card is played, put N spare counters on this card. "
    "As a main action, remove 1 spare counter from this card to G.",
    "When this card is played, put N spare counters on this card. "
    "As a defence, you may remove 1 spare counter from this card to stop the attack.",
    "W, you may put 1 card under this animal. When this animal dies, each card under this animal becomes a new animal.",
    "W, you may put 1 card under this animal. At the end of the game, score D points for each card under this animal.",
    "Play this card on an opponent's animal. W, the player who played this card draws 1 card.",
    "Play this card on an opponent's animal. W, the player who played this card scores N points.",
    "W, you may put 1 card under this animal. When this animal starves, take all cards from under this animal.",
    "When this card is played, put the top 2 cards of the deck under this animal. "
    "As a defence, you may discard 1 card from under this animal to stop the attack.",
    "Play this card only as an animal. As a defence, turn this card over as T to stop the attack.",
    "When this animal survives an attack, it may attack the attacker.",
    "When this card is played, each opponent kills one of their animals.",
    "This card can be played only on a carnivore. When this animal makes a kill, G.",
    "This animal may eat N tokens beyond its need. When feeding ends, score 1 point for each surplus token.",
)
_PRIZES = ("draw N cards", "score D points", "get N blue tokens", "give one of your animals N blue tokens")
_GROWTH = (
    *("when this animal survives extinction", "when this animal takes a red token", "when this animal becomes fed"),
    "when feeding starts",
)
_GAME_TEXTS = (
    *("Food left in the bank carries over.", "Carnivores cannot attack in the first round."),
    "At the end of the game, if you have the most animals, score 3 points.",
    "Once a round, as a free action, discard a card to give one of your animals 1 blue token.",
    "When one of your animals starves, draw 1 card.",
    "When the round ends, if you have at least 25 points, this round becomes the last.",
    "At the end of the game, score 1 tiebreak point for each animal that you have.",
)
_CONDITIONS = (
    *("this animal is fed", "this animal is unfed", "this animal is a carnivore", "this animal is not a carnivore"),
    *("this animal has at most N other traits", "this animal has at least D traits", "this animal has T"),
    *("you have at least N other animals", "you have at most N animals", "you have at least N cards in hand"),
    *("this is the last round", "this is not the last round", "this animal is new this round"),
    *("no other animal has this trait", "the bank has at least N tokens"),
    *("you have the most animals", "you have the fewest points", "this animal is your oldest animal"),
    *("this animal has at least 1 red token", "this animal has more traits than each other animal"),
    *("this animal has a symbiont", "the food dice show doubles", "this animal has at least N unique traits"),
    "this animal has at least N elders",
)
_ROLLS = (*["a die shows at least D"] * 5, "two dice show at least 8")
_COSTS = ("discard 1 card", "spend 1 food", "discard a trait", "discard this card", "spend 1 fat", "pay N points")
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
    "game.text": _GAME_TEXTS,
    **{"game.animal_points": (1, 3), "game.round_points": (1,), "game.hand_size": (4, 8), "game.extra_draw": (2,)},
    **{"game.hand_limit": (4, 6), "game.cards_per_round": (3, 4), "game.traits_per_animal": (3, 4)},
    **{"game.animal_limit": (3, 4), "game.rounds": (3, 4), "game.first_player": ("last_place",)},
    **{"traits.carnivorous.kill_food": (1, 3), "traits.running.escape_on": (2, 3, 5), "traits.piracy.steals": (2,)},
    **{"traits.fat_tissue.stores": (2,), "traits.grazing.grazes": (2,), "traits.scavenger.scavenges": (2,)},
    **{"traits.parasite.extra_food": (1, 3), "traits.parasite.played_on": ("any",), "traits.tail_loss.shed_food": (2,)},
}
_NAMED_TRAITS = ("swimming", "camouflage", "high_body_weight", "sharp_vision", "fat_tissue", "running", "burrowing")


def random_rules(rng: Random, preset: str, players: int) -> Rules:
    """A preset with a few more cards, and perhaps other changes."""
    while True:
        changes: Changes = {}
        for number in range(rng.choice((1, 2, 3, 3))):
            changes |= _card(rng, f"new_{number}")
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


def _card(rng: Random, name: str) -> Changes:
    while True:
        kind = rng.random()
        trait: Changes = {"text": _filled(rng, _text(rng) if kind < 0.14 else _sentence(rng))} if kind < 0.84 else {}
        for key in rng.sample(list(_KEYS), rng.random() < 0.08 if trait else rng.randint(0, 2)):
            trait[key] = rng.choice(_KEYS[key])
        others = {"points": (0, 2, 2, 3, 4, 6), "extra_food": (1, 1, 2), "played_on": ("any", "any", "opponent")}
        trait |= {key: rng.choice(values) for key, values in others.items() if rng.random() < 0.2}
        changes = {f"traits.{name}": trait | {"label": name}, f"deck.{name}{rng.choice(_PRINTED_BESIDE)}": 4}
        try:
            load_rules("default", changes)
        except InputError:
            continue
        return changes


def _text(rng: Random) -> str:
    text = re.sub(r"\bW\b", rng.choice(_GROWTH), rng.choice(_TEXTS))
    return re.sub(r"\bG\b", rng.choice(_PRIZES if "to G" in text else _GAINS), text)


def _filled(rng: Random, text: str) -> str:
    fills = {"N": rng.choice("111223"), "D": rng.choice("2345"), "T": rng.choice(_NAMED_TRAITS)}
    return re.sub(r"\b[NDT]\b", lambda letter: fills[letter[0]], text)


def _sentence(rng: Random) -> str:
    if rng.random() < 0.1:
        words = [rng.choice(_OFFERED), f"you may {rng.choice(_DOUBTFUL)}"]
    elif rng.random() < 0.25:
        effect = rng.choice(_STANDING)
        is_too_good = effect.endswith(("be attacked", "as fed", "cannot starve"))
        condition = f"if {rng.choice(_CONDITIONS)}"
        words = [condition, effect] if is_too_good or rng.random() < 0.3 else [effect]
    else:
        trigger = rng.choice(list(_TRIGGERS))
        effect = rng.choice(_TRIGGERS[trigger])
        if rng.random() < 0.07:
            trigger, effect = rng.choice(_RARE_TRIGGERS), rng.choice(_GAINS)
        words = [trigger]
        if not trigger.startswith("once") and rng.random() < (1 if trigger == "as a main action" else 0.2):
            words.insert(0, rng.choice(("once a round", "once a round", "once a game")))
        has_a_price = rng.random() < (0.8 if effect in _RESCUES else 0.4)
        if has_a_price and rng.random() < 0.5:
            words.append(f"if {rng.choice((*_CONDITIONS, *_ROLLS))}")
        elif has_a_price and effect not in _LOSSES:
            effect = f"you may {rng.choice(_COSTS)} to " + re.sub(r"^(?:this animal|it) (\w+)s\b", r"\1", effect)
        words.append(effect)
    return ", ".join(words) + "."
