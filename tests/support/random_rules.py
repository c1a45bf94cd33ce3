"""Hypothesis strategies for valid rules that use every key."""

import random
import tempfile
from functools import cache
from pathlib import Path

from hypothesis import HealthCheck, Phase, assume, settings
from hypothesis import strategies as st
from random_text import random_sentence

from evobalance.config import schema
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.rulesets.load import load_rules
from evobalance.config.rulesets.table_limits import table_problems
from evobalance.errors import InputError

BASE = load_rules("default")
BASE_TRAITS = [trait.name for trait in BASE.traits]
NEW_TRAITS = ["alpha", "beta", "gamma", "delta", "шипы"]
# So that random sentences find something to count and to take.
SUPPLIES = [
    "When the round starts, put 1 age counter on each animal and collect 1 age counter.",
    "When feeding starts, put 2 counters on one of your animals or collect 2 counters.",
    "When an animal makes a kill, put the top card of the deck under that animal.",
]
NOT_DRAWN = ("like", "text", *schema.NUMBER_KEYS)
NOT_ON_A_LINK = (
    *("kill_food", "scavenges", "steals", "grazes", "sleeps", "forages", "forages_alone"),
    *("escape_on", "mimics", "shed_food", "evades", "stores", "stackable"),
)


def seeded(examples):
    """Settings under which a test meets the same examples every time, however slow the machine.

    Nothing is shrunk: text is drawn from a seed, and a smaller seed is no simpler.
    """
    return settings(
        max_examples=examples,
        deadline=None,
        derandomize=True,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


def _numbers(least):
    """Mostly small, so that animals live; sometimes the largest allowed."""
    return st.sampled_from([least, least, 1, 1, 2, 2, 3, 5, 99])


HOUSE_RULES = {
    "hand_size": st.lists(st.integers(1, 8), min_size=1, max_size=8),
    **dict.fromkeys(("hand_limit", "cards_per_round", "animal_limit", "rounds"), _numbers(1)),
    **dict.fromkeys(("traits_per_animal", "round_points"), _numbers(0)),
    "decks": st.integers(1, 3),
    "cards_in_play": st.dictionaries(st.sampled_from("234"), st.integers(20, 60), min_size=1),
    "first_player": st.just("last_place"),
}


def _some(choices):
    return st.lists(st.sampled_from(choices), min_size=1, max_size=2, unique=True)


def _values(key, others):
    kind = schema.TRAIT_KEYS[key]
    if key == "adds_food":
        return st.integers(0, 3)  # more would soon pass the largest bank
    if key == "escape_on":
        return st.integers(1, 6)
    if key == "label":
        return st.sampled_from(["Spines 刺", "<script>", "=1+1", "$x$", "[red]", 'a "b" \\'])
    if key == "protected_when":
        return _some(kind.choices)
    if kind.choices:
        return st.sampled_from([choice for choice in kind.choices if choice != "animal"])
    if kind is schema.TRAITS:
        return _some(others)
    if kind is schema.FLAG:
        return st.just(key != "droppable")
    return _numbers(1 if kind is schema.POSITIVE else 0)


@st.composite
def _trait_tables(draw, name, names):
    others = [other for other in names if other != name]
    chosen = draw(st.lists(st.sampled_from([key for key in schema.TRAIT_KEYS if key not in NOT_DRAWN]), max_size=5))
    keys = {key: draw(_values(key, others)) for key in chosen}
    if name in NEW_TRAITS and draw(st.booleans()):
        keys["like"] = draw(st.sampled_from(names[: names.index(name)]))
    if "forages_alone" in keys:
        keys.setdefault("forages", 1)
    if draw(st.integers(0, 5)) == 5:
        keys["link"] = draw(_values("link", others))
    # What the base game or a copy brings along must not clash with the keys drawn here.
    if "link" in keys:
        keys |= dict.fromkeys(NOT_ON_A_LINK, False)
    elif keys.keys() & NOT_ON_A_LINK:
        keys["link"] = False
    return keys


@st.composite
def rule_changes(draw):
    """Changes to the default preset, as `load_rules` takes them."""
    new = NEW_TRAITS[: draw(st.integers(0, len(NEW_TRAITS)))]
    names = BASE_TRAITS + new
    changes = {f"switches.{switch}": draw(st.booleans()) for switch in schema.SECTIONS["switches"]}
    game = {"hand_size": st.integers(1, 8), "refill": _numbers(1), "extra_draw": _numbers(1)}
    changes["game"] = draw(st.fixed_dictionaries({}, optional=game | {"animal_points": _numbers(0)}))
    changes["game"] |= dict(draw(st.lists(st.one_of(*(st.tuples(st.just(k), v) for k, v in HOUSE_RULES.items())))))
    if food := draw(st.sampled_from([None, None, "0", "1", "7", "1d6", "3d6+9", "60"])):
        changes["food"] = dict.fromkeys(schema.SECTIONS["food"], food)
    for name in draw(st.lists(st.sampled_from(BASE_TRAITS), max_size=4, unique=True)) + new:
        changes[f"traits.{name}"] = draw(_trait_tables(name, names))
    for card in draw(st.sets(st.integers(0, len(BASE.cards) - 1), max_size=16)):
        changes[f"deck.{BASE.cards[card].name}"] = draw(st.sampled_from([0, 0, 1, 9]))
    for name in new:
        beside = draw(st.lists(st.sampled_from(BASE_TRAITS), max_size=3, unique=True))
        changes["deck." + "/".join([name, *beside])] = draw(st.integers(1, 12))
    return changes


@st.composite
def rule_sets(draw):
    try:
        return load_rules("default", draw(rule_changes()))
    except InputError as error:
        # Only a limit may turn a draw away: any other refusal is a fault.
        assume("past the limit" not in str(error) and "too few" not in str(error))
        raise


@cache
def rules_with_text(seed):
    """Rules of which half the cards have random sentences. They are of every kind: links, gifts and face-down cards."""
    rng = random.Random(seed)
    names = [*BASE_TRAITS, *NEW_TRAITS]
    changes = {f"switches.{switch}": rng.random() < 0.5 for switch in schema.SECTIONS["switches"]}
    changes |= {f"game.{key}": 3 for key in ("hand_limit", "animal_limit", "traits_per_animal") if rng.random() < 0.15}
    changes |= {f"deck.{name}": 0 for name in NEW_TRAITS} | {f"traits.{name}.label": name for name in NEW_TRAITS}
    base = rng.choice(["default", "default", "time_to_fly"])
    stocked = {"game.text": SUPPLIES} if seed % 2 else {}
    changes |= stocked
    for name in NEW_TRAITS:
        kind = rng.choice([{}, {}, {}, {"stackable": True}, {"played_on": "any"}, {"played_on": "animal"}])
        kind = rng.choice([kind, kind, kind, {"link": "inert"}, {"link": "directed"}])
        while True:
            abilities = [random_sentence(rng, names)[1] for _ in range(rng.randint(1, 3))]
            text = " ".join(sentence_of(ability, lambda trait: trait) for ability in abilities)
            try:
                trial = {f"deck.{one}": 0 for one in NEW_TRAITS} | {f"traits.{one}.label": one for one in NEW_TRAITS}
                load_rules("default", trial | stocked | {f"traits.{name}": kind | {"text": text}, f"deck.{name}": 4})
            except InputError:  # not for this kind of card
                continue
            changes |= {f"traits.{name}": kind | {"text": text}, f"deck.{name}": rng.choice([4, 12, 20])}
            break
    return load_rules(base, changes)


@cache
def expansions():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "both.toml").write_text('extends = ["time_to_fly", "gift_cards"]')
        return [load_rules(source) for source in ("time_to_fly", "gift_cards", Path(folder, "both.toml"))]


@st.composite
def _rule_sets_with_text(draw, texts):
    try:
        return rules_with_text(draw(st.integers(0, texts - 1)))
    except InputError as error:
        assume(
            "past the limit" not in str(error)
            and "turned over as" not in str(error)
            and "cannot give an animal" not in str(error)
            and "count as having" not in str(error)
        )
        raise


@st.composite
def tables(draw, texts=6):
    """Rules, and a number of players that can play them. `texts` is how many rule sets with text there are to draw."""
    presets = st.deferred(lambda: st.sampled_from(expansions()))
    rules = draw(st.one_of(rule_sets(), _rule_sets_with_text(texts), presets) if texts else rule_sets())
    sizes = [players for players in schema.TABLE_SIZES if not table_problems(rules, players)]
    return rules, draw(st.sampled_from(sizes))
