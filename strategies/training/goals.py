"""Random cards with a goal: a large prize on a condition that a player can work towards."""

from random import Random

from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import check_table, load_rules
from evobalance.errors import InputError

# Each time, with the least and the most points that it pays.
_TIMES = {
    "at the end of the game": (6, 20),
    "when this animal survives extinction": (2, 7),
    "when feeding ends": (2, 6),
    "when the round starts": (2, 6),
    "when this animal starves": (5, 14),
    "when this animal is eaten": (5, 14),
    "when this animal is eaten by one of your animals": (6, 14),
    "when this animal is eaten by an opponent's animal": (4, 10),
    "when this animal dies": (3, 14),
    "when feeding starts": (3, 9),
    "when this card is played": (3, 10),
    "when this animal makes a kill": (2, 6),
}
_ODDS = (10, 4, 3, 2, 5, 3, 2, 1, 3, 2, 2, 1)
# In these, N is drawn from the numbers beside it.
_CONDITIONS = {
    "this animal has at least N traits": (2, 3, 4, 5, 6, 8),
    "this animal has exactly N traits": (2, 3, 4),
    "this animal has at most N other traits": (0, 0, 1, 2),
    "this animal has at least N links": (1, 2, 3, 4),
    "this animal has at least N fat": (1, 2, 3, 4),
    "this animal has at least N points": (7, 9, 12),
    "this animal has at least N food": (2, 3, 4),
    "you have at least N cards in hand": (2, 3, 4, 5, 6),
    "you have at most N cards in hand": (0, 1),
    "you have at least N animals": (3, 4, 5, 7),
    "you have at most N animals": (1, 2),
    "you have at least N carnivores": (1, 2, 3, 4),
    "you have at least N animals with Swimming": (1, 2),
    "this animal has at least N defensive traits": (2, 3),
    "this animal has at least N rounds of age": (2, 3),
    "you have at least N traits in play": (5, 7, 9),
    "you have at least N different traits in play": (4, 6, 8),
    "this animal has at least N unique traits": (1, 2, 3),
    "you have at least N discarded cards": (4, 6, 8),
    **dict.fromkeys(("you have the most animals", "you have more cards in hand than each opponent"), (0,)),
    **dict.fromkeys(("this animal has the most traits", "you have the fewest animals"), (0,)),
    "this animal has more traits than each other animal": (0,),
    **dict.fromkeys(("this animal has Swimming", "this animal has Fat tissue", "this animal has Running"), (0,)),
    **dict.fromkeys(("this animal is a carnivore", "this animal is not a carnivore", "this animal has no links"), (0,)),
}
_COUNTS = (
    *("trait of this animal", "link of this animal", "fat of this animal", "card in your hand"),
    *("of your other animals", "carnivore you have", "defensive trait of this animal", "round of age of this animal"),
    "unique trait of this animal",
)
# What makes a stock grow, and what the stock is.
_STOCKS = {
    "When this animal survives extinction, put 1 age counter on this animal.": "age counters",
    "When this animal takes a red token, put 1 growth counter on this animal.": "growth counters",
    "Once a round, as a free action, spend 1 food to put 1 growth counter on this animal.": "growth counters",
    "Once a round, as a main action, put 1 nest counter on this animal.": "nest counters",
    "Once a round, as a free action, discard 1 card to put 1 nest counter on this animal.": "nest counters",
    "When this animal is attacked, put 1 scar counter on this animal.": "scar counters",
    "When this animal becomes fed, you may put 1 card under this animal.": "cards underneath",
}
_OTHER_PRIZES = ("draw 3 cards", "you get 2 new animals", "each opponent loses 4 points")


def rules_with_goals(rng: Random, preset: str, players: int) -> Rules:
    while True:
        changes: dict[str, object] = {}
        for name in ("new_0", "new_1")[: rng.choice((1, 2))]:
            card = name + rng.choice(("", "", "", "/fat_tissue"))
            changes |= {f"traits.{name}": {"text": _text(rng), "label": name}, f"deck.{card}": rng.choice((4, 6, 8))}
        try:
            rules = load_rules(preset, changes)
            check_table(rules, players)
        except InputError:
            continue
        return rules


def _text(rng: Random) -> str:
    if rng.random() < 0.2:
        return _growing(rng)
    time = rng.choices(list(_TIMES), _ODDS)[0]
    points, condition = rng.randint(*_TIMES[time]), rng.choice(list(_CONDITIONS))
    test = f"if {condition.replace('N', str(rng.choice(_CONDITIONS[condition])))}, "
    prize = rng.choice(_OTHER_PRIZES) if rng.random() < 0.12 else f"score {points} points"
    kind = rng.random()
    if kind < 0.2:
        test, prize = "", f"score {max(points // 4, 1)} points for each {rng.choice(_COUNTS)}"
    elif kind < 0.33:
        test = ""
    shelter = "This animal cannot be attacked. " if rng.random() < 0.15 and "eaten" not in time else ""
    return f"{shelter}{time}, {test}{prize}."


def _growing(rng: Random) -> str:
    growth, size = rng.choice(list(_STOCKS)), rng.choice((2, 3, 3, 4))
    if rng.random() < 0.25 and "counters" in _STOCKS[growth]:
        price = f"remove {size} {_STOCKS[growth]} from this animal"
        return f"{growth} As a free action, {price} to score {size * rng.randint(2, 4)} points."
    if rng.random() < 0.35:
        prize = f"score {rng.randint(2, 5)} points for each {_STOCKS[growth]} of this animal"
    else:
        prize = f"if this animal has at least {size} {_STOCKS[growth]}, score {size * rng.randint(3, 5)} points"
    return f"{growth} At the end of the game, {prize}."
