"""The rows of a bot's matrix. In an effect's row, column 0 is its named weight, and the rest is learnt.

It has one page for the last round, and one for the rounds before.
"""

from evobalance.strategies.heuristic.features import effects, signals
from evobalance.strategies.heuristic.features.effects import Abilities
from evobalance.strategies.heuristic.layout import Layout, Summed

POLICY = Layout(pages=2)
_signals, _effects = POLICY.signals, POLICY.effects
_CARDS, _FOOD = "development", "feeding"

DEVELOPMENT_STAGE = _signals(_CARDS, "development_stage", signals.Stage)
DEVELOPMENT_TABLE = _signals(_CARDS, "development_table", signals.Development)
DEVELOPMENT_BODY = _signals(_CARDS, "development_animal", signals.Body)
DEVELOPMENT_BYTES = _signals(_CARDS, "development_powers", signals.Powers, Summed.BY_BYTE)
DEVELOPMENT_PARTNER = _signals(_CARDS, "development_partner", signals.Partner)
HELD_CARD = _signals(_CARDS, "development_hand", Abilities, Summed.BY_FACE)
FEEDING_STAGE = _signals(_FOOD, "feeding_stage", signals.Stage)
FEEDING_TABLE = _signals(_FOOD, "feeding_table", signals.Feast)
FEEDING_BODY = _signals(_FOOD, "feeding_animal", signals.Body)
FEEDING_BYTES = _signals(_FOOD, "feeding_powers", signals.Powers, Summed.BY_BYTE)
FEEDING_PARTNER = _signals(_FOOD, "feeding_partner", signals.Partner)
POLICY.constants = [DEVELOPMENT_STAGE, FEEDING_STAGE]

DEVELOPMENT_STANDINGS = _signals(_CARDS, "development_standings", signals.Standings)
DEVELOPMENT_FATE = _signals(_CARDS, "development_fate", signals.Fate)
DEVELOPMENT_TRAIT = _signals(_CARDS, "development_traits", Abilities, Summed.BY_TRAIT)
MY_TRAIT = _signals(_CARDS, "my_traits", Abilities, Summed.BY_TRAIT)
HUNTERS_TRAIT = _signals(_CARDS, "hunters_traits", Abilities, Summed.BY_TRAIT)
FEEDING_STANDINGS = _signals(_FOOD, "feeding_standings", signals.Standings)
FEEDING_FATE = _signals(_FOOD, "feeding_fate", signals.Fate)
FEEDING_TRAIT = _signals(_FOOD, "feeding_traits", Abilities, Summed.BY_TRAIT)
PARTNER_FATE = _signals(_FOOD, "partner_fate", signals.Fate)
PARTNER_TRAIT = _signals(_FOOD, "partner_traits", Abilities, Summed.BY_TRAIT)
STALKING = _effects(_CARDS, "stalking", effects.Quarry, "A trait that changes whom my carnivore can hurt")

_PRINTED = ", by what is printed on it"
CARDS = _effects(_CARDS, "cards", effects.Cards, "Keeping a card")
KEPT_CARD = _effects(_CARDS, "keeping", Abilities, "Keeping a card" + _PRINTED, Summed.BY_FACE)
STOPPING = _effects(_CARDS, "stopping", effects.Stopping, "Passing in development")
NEW_ANIMAL = _effects(_CARDS, "new_animal", effects.NewAnimal, "Playing an animal")
GROWING = _effects(_CARDS, "growing", effects.Gain, "A trait on my animal")
GUARDING = _effects(_CARDS, "guarding", effects.Cover, "A trait that protects my animal")
HUNTING = _effects(_CARDS, "hunting", effects.Hunt, "A trait that changes what my animal can attack")
PREPARING = _effects(
    _CARDS, "preparing", effects.Preparing, "The same, for an animal that a card in my hand could make a carnivore"
)
PROVIDING = _effects(_CARDS, "providing", effects.Diet, "A trait that changes how my animal is fed")
LIKED_TRAIT = _effects(_CARDS, "liking", Abilities, "A trait on my animal" + _PRINTED, Summed.BY_TRAIT)
GIFT = _effects(_CARDS, "gift", effects.Gain, "A trait on an opponent's animal")
SHIELDING = _effects(_CARDS, "shielding", effects.Cover, "A trait that protects an opponent's animal")
ARMING = _effects(_CARDS, "arming", effects.Hunt, "A trait that changes what an opponent's animal can attack")
STARVING = _effects(_CARDS, "starving", effects.Diet, "A trait that changes how an opponent's animal is fed")
RIVALRY = _effects(_CARDS, "rivalry", effects.Rivalry, "A trait on an opponent's animal, by whose it is")
GIVEN_TRAIT = _effects(_CARDS, "giving", Abilities, "A trait on an opponent's animal" + _PRINTED, Summed.BY_TRAIT)
EATING = _effects(_FOOD, "eating", effects.Eating, "Tokens for my animal, from any source")
FEEDING_ACTION = _effects(_FOOD, "feeding", effects.Feeding, "Where the tokens come from")
ENDING = _effects(_FOOD, "ending", effects.Ending, "Passing in feeding")
GRAZING = _effects(_FOOD, "grazing", effects.Grazing, "Grazing")
STEALING = _effects(_FOOD, "stealing", effects.Stealing, "Stealing")
ATTACKING = _effects(_FOOD, "attacking", effects.Attacking, "Attacking")
DEFENDING = _effects(_FOOD, "defending", effects.Defending, "Answering an attack")
DROPPED_TRAIT = _effects(_FOOD, "dropping", Abilities, "Dropping a card" + _PRINTED, Summed.BY_TRAIT)
USING = _effects(_FOOD, "using", effects.Using, "Using card text")
USED_TRAIT = _effects(_FOOD, "using_trait", Abilities, "Using a trait's text" + _PRINTED, Summed.BY_TRAIT)
DECLINING = _effects(_FOOD, "declining", effects.Declining, "Declining a defence")

PAGE_ROWS = POLICY.page_rows


# Weights that are not 0 unless a file says so. Only card text reaches them, so every bot has some idea of it.
USUAL_WEIGHTS = {
    **{"liking.promise": 1.0, "liking.harm": -1.0, "liking.endures": 1.0, "giving.promise": -0.5, "giving.harm": 0.5},
    **{"dropping.promise": -0.5, "dropping.harm": 0.5, "keeping.promise": 0.3, "keeping.works_face_down": -1.0},
    **{"using.gain": 1.0, "using.loss": -1.0, "using.help": -0.5, "using.harm": 0.5, "using.spares": 1.0},
    **{"using.use": 0.01, "using.rations": -1.0, "using.names_a_card": 0.1, "declining.gives_up": -2.0},
}
