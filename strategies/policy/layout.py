"""A bot's numbers as one matrix: a row for each effect and each signal.

In an effect's row, column 0 is its named weight. The other columns belong to a tuned bot's *judgement*, a
network with one hidden layer: signals add up to the hidden units, and each unit shifts the weights.
"""

from typing import NamedTuple, get_type_hints

from evobalance.config.limits import MAX_CARD_KINDS, MAX_CARD_TRAITS, MAX_TRAITS
from evobalance.sim.jit.record import WIDTH
from evobalance.sim.vocabulary import POWERS
from evobalance.strategies.features import effects, signals

UNITS = WIDTH - 1


class Group(NamedTuple):
    first: int
    fields: tuple[str, ...]
    about: str


NAMES: list[str] = []  # "group.field", by row
SCALES: list[float] = []  # by row
GROUPS: dict[str, Group] = {}
MEANINGS: dict[str, str] = {}  # of the rows that have a named weight


def _group(name: str, kind: type[NamedTuple], about: str = "") -> int:
    GROUPS[name] = Group(len(NAMES), kind._fields, about)
    NAMES.extend(f"{name}.{field}" for field in kind._fields)
    for field, hint in get_type_hints(kind, include_extras=True).items():
        note = getattr(hint, "__metadata__", [1.0])[0]
        SCALES.append(1.0 if isinstance(note, str) else note)
        if about:
            MEANINGS[f"{name}.{field}"] = str(note)
    return GROUPS[name].first


DEVELOPMENT_STAGE = _group("development_stage", signals.Stage)
DEVELOPMENT_TABLE = _group("development_table", signals.Development)
DEVELOPMENT_BODY = _group("development_animal", signals.Body)
DEVELOPMENT_POWERS = _group("development_powers", signals.Powers)
DEVELOPMENT_PARTNER = _group("development_partner", signals.Partner)
FEEDING_STAGE = _group("feeding_stage", signals.Stage)
FEEDING_TABLE = _group("feeding_table", signals.Feast)
FEEDING_BODY = _group("feeding_animal", signals.Body)
FEEDING_POWERS = _group("feeding_powers", signals.Powers)
FEEDING_PARTNER = _group("feeding_partner", signals.Partner)
HOLDING = _group("development_hand", effects.Abilities)
FIRST_EFFECT = len(NAMES)

CARDS = _group("cards", effects.Cards, "Keeping a card")
KEEPING = _group("keeping", effects.Abilities, "Keeping a card, by what is printed on it")
STOPPING = _group("stopping", effects.Stopping, "Passing in development")
NEW_ANIMAL = _group("new_animal", effects.NewAnimal, "Playing an animal")
GROWING = _group("growing", effects.Gain, "A trait on my animal")
GUARDING = _group("guarding", effects.Cover, "A trait that protects my animal")
HUNTING = _group("hunting", effects.Hunt, "A trait that changes what my animal can attack")
PREPARING = _group(
    "preparing", effects.Preparing, "The same, for an animal that a card in my hand could make a carnivore"
)
PROVIDING = _group("providing", effects.Diet, "A trait that changes how my animal is fed")
LIKING = _group("liking", effects.Abilities, "A trait on my animal, by what is printed on it")
GIFT = _group("gift", effects.Gain, "A trait on an opponent's animal")
SHIELDING = _group("shielding", effects.Cover, "A trait that protects an opponent's animal")
ARMING = _group("arming", effects.Hunt, "A trait that changes what an opponent's animal can attack")
STARVING = _group("starving", effects.Diet, "A trait that changes how an opponent's animal is fed")
RIVALRY = _group("rivalry", effects.Rivalry, "A trait on an opponent's animal, by whose it is")
GIVING = _group("giving", effects.Abilities, "A trait on an opponent's animal, by what is printed on it")
EATING = _group("eating", effects.Eating, "Tokens for my animal, from any source")
FEEDING_ACTION = _group("feeding", effects.Feeding, "Where the tokens come from")
ENDING = _group("ending", effects.Ending, "Passing in feeding")
GRAZING = _group("grazing", effects.Grazing, "Grazing")
STEALING = _group("stealing", effects.Stealing, "Stealing")
ATTACKING = _group("attacking", effects.Attacking, "Attacking")
DEFENDING = _group("defending", effects.Defending, "Answering an attack")
DROPPING = _group("dropping", effects.Abilities, "Dropping a card, by what is printed on it")

# Only the critic of tuning has these.
PROSPECTS = len(NAMES)
STRENGTH = PROSPECTS + len(signals.Prospects._fields)
CRITIC_ROWS = STRENGTH + 1

# A card's face is the card without the traits that its holder is barred from: see `embedding.face_of`.
FACES = MAX_CARD_KINDS << MAX_CARD_TRAITS

# The groups of `Abilities` are summed once for each trait and face of the rules, into these further rows.
KEPT_CARD = CRITIC_ROWS
LIKED_TRAIT = KEPT_CARD + FACES
GIVEN_TRAIT = LIKED_TRAIT + MAX_TRAITS
DROPPED_TRAIT = GIVEN_TRAIT + MAX_TRAITS
HELD_CARD = DROPPED_TRAIT + MAX_TRAITS  # signals, from here on

# The groups of `Powers` are summed for each value of each of the mask's bytes.
BYTE_ROWS, POWER_BYTES = 256, -(-POWERS // 8)
DEVELOPMENT_BYTES = HELD_CARD + FACES
FEEDING_BYTES = DEVELOPMENT_BYTES + POWER_BYTES * BYTE_ROWS
ROW_COUNT = FEEDING_BYTES + POWER_BYTES * BYTE_ROWS
