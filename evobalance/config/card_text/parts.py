"""The table of parts: every trigger, count and effect that card text has.

The grammar, the checks, the printed text, the replay's words, the bots' first opinion and the reference page are all
made from it. Each entry gives the number by which the engine knows the part. `phrases.py` explains the notation.
"""

from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property
from typing import Any

from evobalance.config.card_text import ability as a
from evobalance.config.card_text.ability import ALL, ATTACK_IN_HAND, EACH, IMPLIED, ROUND, THIS, THIS_CARD
from evobalance.config.card_text.phrases import Phrase, phrase


class Moment(Flag):
    """What is true when a trigger fires, which decides the effects that have a meaning there."""

    NONE = 0
    FEEDING = auto()  # it can come during the turns of feeding
    ATTACK = auto()  # there is an attacker and a target
    OPEN_ATTACK = auto()  # and the attack can still be stopped
    TWO_ANIMALS = auto()  # "that animal" can be the prey, or the attacker
    DEATH = auto()  # the watched animal has left the table
    STARVING = auto()
    PLAYING = auto()  # it can come with a player's turn of development


class Subject(Flag):
    ANIMAL = auto()
    PLAYER = auto()
    TABLE = auto()


class Mode(Flag):
    ONCE = auto()  # it happens, at a trigger
    LASTING = auto()  # from a trigger until some time
    STANDING = auto()  # for as long as the card is in play and the condition holds
    FACT = auto()  # about the card: it takes no trigger and no condition


@dataclass(frozen=True)
class TriggerPart:
    phrases: tuple[Phrase, ...]
    about: str
    example: str
    often: float  # about how many times a round it fires for one animal
    moment: Moment


@dataclass(frozen=True)
class CountPart:
    of: Subject
    noun: str  # of a number; @ stands for the count's path
    yes: str  # of a state, as what the animal does or is
    no: str
    usual: float  # about its average
    done: str  # what a player has done to so many in this round


@dataclass(frozen=True)
class EffectPart:
    of: Subject
    phrases: tuple[Phrase, ...]  # what the subject does
    clauses: tuple[Phrase, ...]  # other wordings, which name the subject themselves
    leads: bool  # those are printed where they can be
    cost: str  # its wording as a cost
    about: str
    example: str
    told: str  # in a replay; what lasts is told in the words of its sentence
    benefit: float  # to its subject, in points, for each of its amount
    mode: Mode
    needs: Moment

    @property
    def wordings(self) -> tuple[Phrase, ...]:
        return self.phrases + self.clauses

    @cached_property
    def has_amount(self) -> bool:
        return any("{amount:" in words.text for words in self.wordings)


TRIGGERS: dict[int, TriggerPart] = {}
COUNTS: dict[int, CountPart] = {}
EFFECTS: dict[int, EffectPart] = {}


def _phrases(given: Any) -> tuple[Phrase, ...]:
    several = given if isinstance(given, list) else [given] if given else []
    return tuple(phrase(one) if isinstance(one, str) else one for one in several)


def _trigger(phrases: Any, about: str, example: str, often: float, moment: Moment = Moment.NONE) -> int:
    TRIGGERS[len(TRIGGERS) + 1] = TriggerPart(_phrases(phrases), about, example, often, moment)
    return len(TRIGGERS)


def _count(of: Subject, usual: float, *, noun: str = "", yes: str = "", no: str = "", done: str = "") -> int:
    COUNTS[len(COUNTS) + 1] = CountPart(of, noun, yes, no, usual, done)
    return len(COUNTS)


def _effect(
    of: Subject,
    phrases: Any,
    about: str,
    example: str,
    *,
    told: str = "",
    benefit: float = 0.0,
    clauses: Any = None,
    leads: bool = False,
    cost: str = "",
    mode: Mode = Mode.ONCE,
    needs: Moment = Moment.NONE,
) -> int:
    part = EffectPart(of, _phrases(phrases), _phrases(clauses), leads, cost, about, example, told, benefit, mode, needs)
    EFFECTS[len(EFFECTS) + 1] = part
    return len(EFFECTS)


_ANIMAL, _PLAYER, _TABLE = Subject.ANIMAL, Subject.PLAYER, Subject.TABLE
_IN_ATTACK = Moment.FEEDING | Moment.ATTACK | Moment.TWO_ANIMALS
_BEFORE_THE_KILL = _IN_ATTACK | Moment.OPEN_ATTACK
_WHEN = "(when|whenever|each time) {watched:watched}"
_WHEN_OR_IF = "(when|whenever|each time|if) {watched:watched}"  # where no state has the same words
_WHEN_A_PLAYER = "(when|whenever|each time) {actor:one_player}"
_ITSELF = {"watched.kind": THIS}

# Triggers.

AS_MAIN_ACTION = _trigger(
    "as (a|your) main action",
    "In your turn of feeding, in place of `feed`. It is never compulsory.",
    "Once a round, as a main action, add 1 red token to the bank.",
    0.7,
    Moment.FEEDING,
)
AS_FREE_ACTION = _trigger(
    ["as a free action", "(on|in|during) your turn"],
    "In your turn of feeding. It is never compulsory, and needs a limit or a cost.",
    "Once a round, as a free action, spend 1 fat to draw 1 card.",
    2.0,
    Moment.FEEDING,
)
AS_DEFENCE = _trigger(
    [
        phrase("as a (defence|defense) [against {other:watched}]", _ITSELF),
        "as a (defence|defense) (for|of) {watched:watched} [against {other:watched}]",
    ],
    'One of the answers to an attack, once in each attack. Without "you may" it cannot be declined.',
    "Once a round, as a defence, you may spend 1 food to stop the attack.",
    0.25,
    _BEFORE_THE_KILL,
)
AS_SCAVENGER = _trigger(
    "as the scavenger (of a kill|)",
    "The animal is one of the scavengers, of which one is chosen after each kill (rule 5.13).",
    "Once a round, as the scavenger of a kill, this animal gets 2 blue tokens.",
    0.6,
    Moment.FEEDING,
)
IS_PLAYED = _trigger(
    [
        phrase("(when|whenever) (this card|this trait|it) is played", _ITSELF),
        phrase("when (you play this card|you play this trait|played)", _ITSELF),
    ],
    "As the card reaches the table as this trait.",
    "When this card is played, each opponent discards 1 card.",
    0.4,
    Moment.PLAYING,
)
ROUND_STARTS = _trigger(
    ["when (the|a|each) round (starts|begins)", "at the (start|beginning) of (the|a|each|every) round"],
    "After the deal, before development.",
    "When the round starts, draw 1 card.",
    0.6,
)
BEFORE_FOOD = _trigger(
    "before the food is rolled",
    "Just before the roll.",
    "Before the food is rolled, this animal gets 1 blue token.",
    1.0,
)
FOOD_IS_ROLLED = _trigger(
    ["(when|after|whenever) the food is rolled"],
    "Just after the roll.",
    "When the food is rolled, remove 1 red token from the bank.",
    1.0,
)
FEEDING_STARTS = _trigger(
    ["when feeding [phase] (starts|begins)", "at the (start|beginning) of [each] feeding [phase]"],
    "After the roll, before the first turn.",
    "When feeding starts, this animal gets 1 blue token.",
    1.0,
)
WOULD_TAKE_RED = _trigger(
    _WHEN + " (is about to|would) take a red token",
    "The animal takes the token afterwards, if it still can.",
    "When an opponent's animal is about to take a red token, this animal may attack that animal.",
    0.9,
    Moment.FEEDING,
)
TAKES_RED = _trigger(
    _WHEN + " (takes|gets|receives) a red (token|food|food token) [from the bank|from the food bank]",
    "From the bank, in any way.",
    "Once a round, when this animal takes a red token, draw 1 card.",
    0.9,
    Moment.FEEDING,
)
GETS_BLUE = _trigger(
    _WHEN + " (gets|takes|receives) a blue (token|food|food token)",
    "Once for tokens that come together.",
    "When this animal gets a blue token, score 1 point.",
    0.4,
    Moment.FEEDING,
)
GETS_TOKEN = _trigger(
    _WHEN + " (gets|takes|receives) (a token|any token|food|a food token)",
    "Red or blue, once for tokens that come together. Burned fat is no token.",
    "Once in each turn, when this animal gets a token, another of your animals gets 1 blue token.",
    1.3,
    Moment.FEEDING,
)
BECOMES_FED = _trigger(
    _WHEN + " (becomes|is) fed",
    "By a token, by fat, by sleep or by a lower need, but not during extinction.",
    "When this animal becomes fed, another of your animals gets 1 blue token.",
    0.8,
    Moment.FEEDING,
)
ATTACKS = _trigger(
    _WHEN + " attacks [{other:watched}]",
    "Before any defence.",
    "When this animal attacks, the target loses 1 food.",
    0.3,
    _BEFORE_THE_KILL,
)
IS_ATTACKED = _trigger(
    [_WHEN_OR_IF + " is attacked [by {other:watched}]", phrase("(when|whenever|if) attacked", _ITSELF)],
    "As it becomes the target, also by `mimic`, before any defence.",
    "When this animal is attacked, the attacker loses 1 food.",
    0.25,
    _BEFORE_THE_KILL,
)
SURVIVES_ATTACK = _trigger(
    _WHEN_OR_IF + " survives an attack [by {other:watched}]",
    "As an attack ends in which it was a target.",
    "When this animal survives an attack, draw 1 card.",
    0.08,
    _IN_ATTACK,
)
ATTACK_ENDS = _trigger(
    "(when|whenever|after) an attack on {watched:watched} (ends|is over)",
    "Whether or not it was eaten, once the attacker has its food.",
    "When an attack on this animal ends, the attacker has no working traits until the round ends.",
    0.25,
    _IN_ATTACK,
)
EATS = _trigger(
    [_WHEN + " (eats|kills) {other:watched}", _WHEN + " makes a kill"],
    "Once it has the food of the kill.",
    "When this animal eats an opponent's animal, take 1 random card from that player.",
    0.25,
    _IN_ATTACK,
)
IS_EATEN = _trigger(
    [_WHEN_OR_IF + " is eaten [by {other:watched}]", phrase("(when|if) eaten", _ITSELF)],
    "Before the attacker gets its food.",
    "When this animal is eaten, move this card to the attacker.",
    0.17,
    _IN_ATTACK | Moment.DEATH,
)
WOULD_STARVE = _trigger(
    _WHEN_OR_IF + " (would|is about to) starve",
    "As feeding ends with the animal unfed, before any animal dies.",
    "Once a game, when this animal would starve, it survives instead.",
    0.15,
    Moment.STARVING,
)
STARVES = _trigger(
    _WHEN_OR_IF + " (starves|dies of hunger|dies of starvation)",
    "After all the deaths of the extinction, before the deal.",
    "When this animal starves, draw 1 card.",
    0.15,
    Moment.DEATH,
)
DIES = _trigger(
    _WHEN_OR_IF + " dies",
    "In any way, once it has left the table.",
    "When this animal dies, you get 1 new animal.",
    0.3,
    Moment.DEATH | Moment.FEEDING,
)
FEEDING_ENDS = _trigger(
    ["when feeding [phase] ends", "at the end of [each] feeding [phase]", "before (extinction|each extinction)"],
    "Before any animal dies of hunger or poison.",
    "When feeding ends, if the bank has at least 1 token, score 1 point.",
    0.85,
)
SURVIVES_EXTINCTION = _trigger(
    [_WHEN + " survives (extinction|an extinction|a round|round)", phrase("at the end of (the|each|a) round", _ITSELF)],
    "After all the deaths, before the deal. Food that it gets now stays for the next round.",
    "When this animal survives extinction, score 1 point.",
    0.7,
)
GAME_ENDS = _trigger(
    ["at the end of the game", "when the game ends"],
    "After the last extinction, for the animals that survived it.",
    "At the end of the game, if this animal has no other traits, score 4 points.",
    0.2,
)
ROUND_ENDS = _trigger(
    "when (the|a|each) round ends",
    'With "survives extinction", but about no animal.',
    "When the round ends, if no animal got eaten this round, draw 1 card.",
    0.7,
)
TURN_STARTS = _trigger(
    ["when your turn (starts|begins)", "at the (start|beginning) of (your turn|each of your turns)"],
    "Each of your turns of feeding.",
    "When your turn starts, if the bank is empty, this animal gets 1 blue token.",
    3.0,
    Moment.FEEDING,
)
APPEARS = _trigger(
    _WHEN + " (comes into play|enters play)",
    "A new animal, played or born.",
    "When an opponent's animal comes into play, this animal gains 1 fat.",
    0.4,
    Moment.PLAYING,
)
GAINS_TRAIT = _trigger(
    [
        "(when|whenever) (a|another) trait is played on {watched:watched}",
        "(when|whenever) {*:some_trait} is played on {watched:watched}",
        _WHEN_A_PLAYER + " play~ (a|another) trait [on {watched:watched}]",
        _WHEN_A_PLAYER + " play~ {*:some_trait} [on {watched:watched}]",
    ],
    "From a hand, by anybody. A card does not see itself played.",
    "When a trait is played on this animal, it gets 1 blue token.",
    0.7,
    Moment.PLAYING,
)
LOSES_TRAIT = _trigger(
    [_WHEN + " loses a trait", _WHEN + " loses {*:some_trait}"],
    "While it lives, in any way. The card that goes sees that too.",
    "When this animal loses a trait, draw 1 card.",
    0.08,
    Moment.FEEDING,
)
USES_TRAIT = _trigger(
    _WHEN + " uses {*:some_trait}",
    "After an action or a defence that the trait gives: to burn fat is to use Fat tissue.",
    "When an opponent's animal uses Grazing, this animal gets 1 blue token.",
    0.12,
    Moment.FEEDING,
)
AS_DEVELOPMENT = _trigger(
    "as a development action",
    "In your turn of development, in place of a card or a pass. It is never compulsory, and needs a limit or a cost.",
    "Once a round, as a development action, discard 2 cards to draw 1 card.",
    0.7,
    Moment.PLAYING,
)
PLAYS_CARD = _trigger(
    _WHEN_A_PLAYER + " play~ (a|another) card",
    "In development, as a trait or as an animal. A card does not see itself played.",
    "Once a round, when an opponent plays a card, if that player has no cards in hand, draw 1 card.",
    2.0,
    Moment.PLAYING,
)
PASSES = _trigger(
    _WHEN_A_PLAYER + " (pass~|passes) (in|during) development",
    "Also with an empty hand. That player is out of development by then.",
    "When you pass in development, if you have at least 2 cards in hand, this animal gets 1 blue token.",
    0.9,
)
DRAWS_CARD = _trigger(
    _WHEN_A_PLAYER + " draw~ a card outside the deal",
    "By card text, once for each card.",
    "When an opponent draws a card outside the deal, score 1 point.",
    0.2,
)
DISCARDS_CARD = _trigger(
    _WHEN_A_PLAYER + " discard~ a card from (hand|your hand|their hand)",
    "As a cost, by an effect or for the hand limit, once for each card.",
    "When you discard a card from hand, this animal gets 1 blue token.",
    0.2,
)
FEEDS = _trigger(
    _WHEN + " takes a red token (by|with) the feed action",
    "And not through a link or by card text.",
    "When this animal takes a red token by the feed action, it takes 1 red token.",
    0.8,
    Moment.FEEDING,
)
GAINS_FAT = _trigger(
    _WHEN + " (stores|gains) fat",
    "From a token or by card text, once for fat that comes together.",
    "When this animal stores fat, draw 1 card.",
    0.15,
    Moment.FEEDING,
)
IS_ROBBED = _trigger(
    _WHEN + " is robbed [by {other:watched}]",
    "Of food, by `pirate` or by card text.",
    "When this animal is robbed, that animal is poisoned.",
    0.03,
    Moment.FEEDING | Moment.TWO_ANIMALS,
)
BANK_RUNS_OUT = _trigger(
    "(when|whenever) the [food] bank (runs out|becomes empty)",
    "As its last token is taken or removed.",
    "When the bank runs out, this animal gets 1 blue token.",
    0.7,
    Moment.FEEDING,
)
IS_DEFENCELESS = _trigger(
    _WHEN + " has no (defence|defense) left [against {other:watched}]",
    "It is about to be eaten, as every defence has failed or been declined. The attack can still be stopped.",
    "Once a game, when this animal has no defence left, stop the attack.",
    0.17,
    _BEFORE_THE_KILL,
)

# Counts. A state counts as 1 or 0.

TRAITS = _count(_ANIMAL, 2.5, noun="trait(s) [card]")
OTHER_TRAITS = _count(_ANIMAL, 1.5, noun="other trait(s) [card]")
LINKS = _count(_ANIMAL, 0.5, noun="link(s)")
FOOD = _count(_ANIMAL, 0.7, noun="(food|token|food token)")
FAT = _count(_ANIMAL, 0.2, noun="fat [token]")
ANIMAL_POINTS = _count(_ANIMAL, 5, noun="point(s)")
HAS_TRAIT = _count(_ANIMAL, 0.2, yes="has {left.trait:trait}", no="(does not have|has no|lacks) {left.trait:trait}")
HAS_THIS_TRAIT = _count(_ANIMAL, 0.1, yes="has this trait", no="(does not have|lacks) this trait")
IS_FED = _count(_ANIMAL, 0.5, yes="is fed", no="is (unfed|not fed|hungry)")
IS_CARNIVORE = _count(_ANIMAL, 0.25, yes="is a carnivore", no="is (not a|no) carnivore")
IS_ASLEEP = _count(_ANIMAL, 0.03, yes="is asleep", no="is (awake|not asleep)")
IS_POISONED = _count(_ANIMAL, 0.02, yes="is poisoned", no="is not poisoned")
IS_NEW = _count(_ANIMAL, 0.4, yes="is new this round", no="is not new this round")
IS_YOURS = _count(_ANIMAL, 0.25, yes="(is yours|belongs to you)", no="(is not yours|belongs to an opponent)")
SLEPT = _count(_ANIMAL, 0.03, yes="slept last round", no="did not sleep last round")
WAS_ATTACKED = _count(
    _ANIMAL, 0.1, yes="(has been|was) attacked this round", no="(has not been|was not) attacked this round"
)
HAS_ATTACKED = _count(
    _ANIMAL, 0.15, yes="(has|) attacked this round", no="(has not attacked|did not attack) this round"
)
HAND = _count(_PLAYER, 2, noun="card(s) (in hand|in your hand|in their hand|)")
SCORE_SO_FAR = _count(_PLAYER, 12, noun="point(s)")
ANIMALS = _count(_TABLE, 2.5)  # of a group: `grammar.py` has its wordings
BANK = _count(_TABLE, 4, noun="(token(s)|red token|food|food token) in the [food] bank")
DECK = _count(_TABLE, 30, noun="card(s) in the deck")
ROUND_NUMBER = _count(_TABLE, 3.5, noun="round(s) so far")
LAST_ROUND = _count(_TABLE, 0.3, yes="(this|it) is the last round", no="(this|it) is not the last round")
DIE = _count(_TABLE, 3.5)
_COUNTERS = "[{@counter:counter}] counter(s)"
COUNTERS = _count(_ANIMAL, 1.5, noun=_COUNTERS)
CARDS_UNDER = _count(_ANIMAL, 1, noun="card(s) (underneath|under it)")
TRAITS_OF_A_KIND = _count(_ANIMAL, 0.5, noun="{@:trait_kind}")
NEEDED = _count(_ANIMAL, 1.6, noun="token(s) of need")
LACKING = _count(_ANIMAL, 0.9, noun="missing (token(s)|food)")
AGE = _count(_ANIMAL, 1, noun="round(s) of age")
KILLS_MADE = _count(_ANIMAL, 0.12, noun="kill(s) this round")
IS_OLDEST = _count(_ANIMAL, 0.4, yes="is its owner's oldest animal", no="is not its owner's oldest animal")
IS_YOUNGEST = _count(_ANIMAL, 0.4, yes="is its owner's youngest animal", no="is not its owner's youngest animal")
IS_OLDER = _count(_ANIMAL, 0.5, yes="is older than this animal", no="is not older than this animal")
IS_YOUNGER = _count(_ANIMAL, 0.5, yes="is younger than this animal", no="is not younger than this animal")
IS_NEXT = _count(_ANIMAL, 0.12, yes="is next to this animal", no="is not next to this animal")
HERD = _count(_PLAYER, 2.5)  # a player's animals: `grammar.py` has its wordings
OWN_COUNTERS = _count(_PLAYER, 2, noun=_COUNTERS)
DISCARDS = _count(_PLAYER, 4, noun="discarded card(s)")
TRAITS_IN_PLAY = _count(_PLAYER, 4, noun="trait(s) (in play|on the table)")
CARDS_PLAYED = _count(_PLAYER, 3, noun="card(s)", done="played")
ANIMALS_LOST = _count(_PLAYER, 0.4, noun="animal(s)", done="lost")
ATTACKS_MADE = _count(_PLAYER, 0.5, noun="attack(s)", done="made")
IS_FIRST = _count(_PLAYER, 0.25, yes="be~ the first player", no="be~ not the first player")
PLAYERS = _count(_TABLE, 1.5)  # of a group, like ANIMALS
FOOD_ROLL = _count(_TABLE, 8, noun="point(s) of the food roll")
EATEN_SO_FAR = _count(_TABLE, 1, noun="animal(s) eaten this round")
STARVED_SO_FAR = _count(_TABLE, 1, noun="animal(s) starved this round")
DEAD_SO_FAR = _count(_TABLE, 1.5, noun="(death(s)|animal that died) this round")
ATTACKS_SO_FAR = _count(_TABLE, 1.5, noun="attack(s) this round")
EVEN_ROUND = _count(_TABLE, 0.5, yes="(this|it) is an even round", no="(this|it) is an odd round")
KINDS_OF_TRAIT = _count(_ANIMAL, 2.3, noun="different trait(s)")
TWO_DICE = _count(_TABLE, 7)
DICE = {DIE: 1, TWO_DICE: 2}  # how many each of these counts rolls
RED_FOOD = _count(_ANIMAL, 0.5, noun="red token(s)")
BLUE_FOOD = _count(_ANIMAL, 0.2, noun="blue token(s)")
UNIQUE_TRAITS = _count(_ANIMAL, 0.8, noun="unique trait(s)")
SHARED_TRAITS = _count(_ANIMAL, 0.4, noun="shared trait(s)")
IS_AKIN = _count(_ANIMAL, 0.3, yes="shares a trait with this animal", no="shares no trait with this animal")
HAS_SYMBIONT = _count(_ANIMAL, 0.05, yes="has a symbiont", no="has no symbiont")
HAS_HOST = _count(_ANIMAL, 0.05, yes="has a host", no="has no host")
IS_ITS_SYMBIONT = _count(_ANIMAL, 0.02, yes="is a symbiont of this animal", no="is not a symbiont of this animal")
IS_ITS_HOST = _count(_ANIMAL, 0.02, yes="is a host of this animal", no="is not a host of this animal")
KINDS_IN_PLAY = _count(_PLAYER, 3.5, noun="different trait(s) (in play|on the table)")
PASSED = _count(_TABLE, 1.5, noun="player(s) out of development")
DOUBLES = _count(_TABLE, 0.17, yes="the food dice show doubles", no="the food dice do not show doubles")
SURPLUS = _count(_ANIMAL, 0.3, noun="surplus (token(s)|food)")
ELDERS = _count(_ANIMAL, 1.2, noun="elder(s)")
KINDS_AMONG = _count(_TABLE, 3)  # of trait in a group, like ANIMALS

# Effects that happen once.

_N = "{amount:number}"
_EACH = " [{*:for_each}]"
_BLUE = f"{_N} (blue token(s)|food|blue food|extra food|blue food token)"
_RED = f"{_N} (red token(s)|token|food|red food|food token|red food token)"
_TAKE = "(take~|get|also take)"
_POINTS = f"{_N} [victory] point(s)"
_UNTIL = {"lasts": ROUND}
_ALL = {"amount": ALL}
AT_RANDOM, ON_TOP, FROM_THE_DECK, FROM_THE_DISCARDS, TO_THE_RIGHT = range(1, 6)  # `Effect.way`, where a card moves
LOWEST_DIE, HIGHEST_DIE = 1, 2  # the same, where the food is rolled again
NO_NEED = 20  # and of an animal that counts as fed. Like a ban, it has a bit in `Marks.bans`

GET_BLUE = _effect(
    _ANIMAL,
    f"(get~|gain|receive|take|also get) {_BLUE}{_EACH}",
    "Only if it can eat. Tokens that do not fit are lost.",
    "When this animal is attacked, it gets 1 blue token.",
    clauses=[f"give {{who:animals}} {_BLUE}{_EACH}", f"give {_BLUE} to {{who:animals}}"],
    told="gets {amount} blue token(s)",
    benefit=0.9,
)
TAKE_RED = _effect(
    _ANIMAL,
    [
        f"{_TAKE} {_N} (red token(s)|red food|token from the bank|food from the bank) [from the bank]{_EACH}",
        f"{_TAKE} {_RED} from the [food] bank{_EACH}",
    ],
    "One at a time from the bank, as far as it may `feed`.",
    "Once in each turn, as a free action, if this animal is unfed, it takes 1 red token.",
    benefit=0.8,
)
GAIN_FAT = _effect(
    _ANIMAL,
    f"(gain~|get) {_N} fat [token]{_EACH}",
    "As far as it has room for fat.",
    "When this animal survives extinction, it gains 1 fat.",
    told="gains {amount} fat",
    benefit=0.5,
)
LOSE_FOOD = _effect(
    _ANIMAL,
    [f"(lose~|discard) {_N} (food|token|food token){_EACH}", phrase("(lose~|discard) all [of] its food", _ALL)],
    "A fed animal may become unfed.",
    "When this animal is attacked, the attacker loses 1 food.",
    cost=f"(spend|discard|pay|lose|give up) {_N} (food|token|food token)",
    told="loses {amount} food",
    benefit=-1.5,
)
LOSE_FAT = _effect(
    _ANIMAL,
    [f"(lose~|discard) {_N} fat [token]{_EACH}", phrase("(lose~|discard) all [of] its fat", _ALL)],
    "As far as it has any.",
    "When this animal attacks, the target loses 1 fat.",
    cost=f"(spend|discard|pay|lose|give up|burn) {_N} fat [token]",
    told="loses {amount} fat",
    benefit=-0.7,
)
STEAL_FOOD = _effect(
    _ANIMAL,
    f"(steal~|take) {_N} (token(s)|food|food token) from {{whom:one_animal}}",
    "Not burned fat. An unfed thief takes no more than it lacks, and a fed one no more than fits. It arrives as blue.",
    "Once a round, as a free action, if this animal is unfed, it steals 1 token from an opponent's unfed animal.",
    clauses=f"(move|transfer) {_N} (token(s)|food|food token) from {{whom:one_animal}} to {{who:one_animal}}",
    told="takes {amount} token(s) from {whom}",
    benefit=1.5,
)
FALL_ASLEEP = _effect(
    _ANIMAL,
    "(fall~ asleep|hibernate|sleep)",
    "It counts as fed and cannot eat until the round ends. It wakes if it loses the card, or if the deck is emptied.",
    "Once a game, as a free action, this animal falls asleep.",
    told="falls asleep",
    benefit=2.0,
)
POISON = _effect(
    _ANIMAL,
    ["(be~|become) poisoned", "die~ (at the end of the round|at the next extinction|in the next extinction)"],
    "It dies at the next extinction.",
    "When this animal survives an attack, the attacker is poisoned.",
    clauses="poison {who:animals}",
    told="is poisoned",
    benefit=-5.0,
)
KILL = _effect(
    _ANIMAL,
    "die~ [too]",
    "At once. Nobody eats it.",
    "When this animal is eaten, the attacker dies.",
    clauses="(kill|discard) {who:animals}",
    cost="(discard|sacrifice) this animal",
    told="dies",
    benefit=-5.0,
)
SURVIVE = _effect(
    _ANIMAL,
    "survive~ (instead|)",
    "It does not starve in this extinction.",
    "Once a game, when this animal would starve, it survives instead.",
    told="is saved from starving",
    benefit=5.0,
    needs=Moment.STARVING,
)
DISCARD_TRAIT = _effect(
    _ANIMAL,
    "(lose~|discard|drop) {*:trait_card}",
    "One that can be dropped, with the effects of `drop` on food, fat and sleep.",
    "When this animal attacks, the target loses a trait.",
    clauses=[
        "(discard|remove) {*:trait_card} (from|of) {who:animals}",
        phrase("discard {*:trait_card}", {"who.kind": IMPLIED}),
    ],
    cost="(discard|drop|give up|lose) {*:trait_card}",
    told="loses {trait}",
    benefit=-1.5,
)
MOVE_TRAIT = _effect(
    _ANIMAL,
    "(pass~|give) {*:trait_card} to {whom:one_animal}",
    "Not a link, and only to an animal that could be given that trait. The card becomes that owner's.",
    "When this animal is eaten, move this card to the attacker.",
    clauses=[
        phrase("move {*:trait_card} (to|onto) {whom:one_animal}", {"who.kind": IMPLIED}),
        "move {*:trait_card} from {who:one_animal} (to|onto) {whom:one_animal}",
        "{whom:one_animal} (takes|steals) {*:trait_card} from {who:one_animal}",
        phrase("{whom:one_animal} takes this card", {"who.kind": THIS, "which": THIS_CARD}),
    ],
    leads=True,
    told="passes {trait} to {whom}",
    benefit=-1.5,
)
LIE_LOOSE = _effect(
    _TABLE,
    "this card lies loose",
    "It belongs to nobody until an animal takes it with the main action `claim`.",
    "When this animal dies, this card lies loose.",
    told="{trait} lies loose",
)
TURN_OVER = _effect(
    _TABLE,
    "turn this card over as {trait:trait}",
    "For a face-down card: its animal gains that trait, which adds nothing to the discards when it goes.",
    "Play this card only as an animal. As a defence, turn this card over as Running to stop the attack.",
    cost="turn this card over as {trait:trait}",
    told="{who} is turned over, and gains {trait}",
    benefit=1.0,
)
ATTACK_NOW = _effect(
    _ANIMAL,
    "attack~ {whom:one_animal} [, ignoring {*:ignored}]",
    "An ordinary attack, but out of turn, by a carnivore that could make it. It spends the attack of its round.",
    "When this animal survives an attack, it may attack the attacker.",
    told="attacks {whom}",
    benefit=3.0,
    needs=Moment.FEEDING,
)
ATTACK_AGAIN = _effect(
    _ANIMAL,
    "(may|can) attack again [this round]",
    "It gets back one attack that it has spent in this round.",
    "Once a round, when this animal makes a kill, it may attack again.",
    told="may attack again",
    benefit=1.0,
    needs=Moment.FEEDING,
)
STOP_ATTACK = _effect(
    _TABLE,
    [
        "(stop|end|cancel|escape|prevent) (the|that|this) attack",
        "the attack (fails|ends|is stopped|is cancelled|is canceled|is prevented)",
    ],
    "The attack is spent, and gives no food.",
    "As a defence, you may discard 1 card to stop the attack.",
    clauses="{who:named_animal} (escapes|gets away|runs away)",
    told="the attack is stopped",
    benefit=5.0,
    needs=Moment.OPEN_ATTACK,
)
REDIRECT = _effect(
    _TABLE,
    "(turn|redirect) the attack (to|on|onto) {whom:one_animal}",
    "The new target must be one that the attacker could attack.",
    "Once a round, as a defence, turn the attack to another animal.",
    told="the attack turns on {whom}",
    benefit=3.0,
    needs=Moment.OPEN_ATTACK,
)
ADD_TO_BANK = _effect(
    _TABLE,
    f"(add|put) {_RED} (to|in|into) the [food] bank{_EACH}",
    "The bank holds at most 200. What is added after feeding has ended joins the next roll.",
    "Once a round, as a main action, add 1 red token to the bank.",
    told="the bank gains {amount} token(s)",
    benefit=0.3,
)
WHOLE_BANK = 1  # a way, since stored rules may remove just 99
TAKE_FROM_BANK = _effect(
    _TABLE,
    [
        f"(remove|destroy|discard) {_RED} from the [food] bank{_EACH}",
        phrase(
            "(remove|destroy|discard) all (red tokens|tokens|food) from the [food] bank", _ALL | {"way": WHOLE_BANK}
        ),
    ],
    "As far as it has any.",
    "When the food is rolled, remove 1 red token from the bank.",
    told="the bank loses {amount} token(s)",
    benefit=0.1,
)
DRAW = _effect(
    _PLAYER,
    f"draw~ {_N} card(s) [from the deck]{_EACH}",
    "If this empties the deck, the round becomes the last.",
    "When this animal dies, draw 2 cards.",
    benefit=1.2,
)
DISCARD_CARD = _effect(
    _PLAYER,
    [
        f"discard~ {_N} card(s) [from your hand|from their hand|from hand]{_EACH}",
        phrase(f"discard~ {_N} (random card(s)|card at random){_EACH}", {"way": AT_RANDOM}),
        phrase("discard~ (all cards in hand|your hand|their hand)", _ALL),
    ],
    "Its holder chooses. It counts as a discard.",
    "When this card is played, each opponent discards 1 card.",
    cost=f"discard {_N} card(s) [from your hand|from hand]",
    told="discards {card}",
    benefit=-1.2,
)
STEAL_CARD = _effect(
    _PLAYER,
    f"(take~|steal) {_N} (random card(s)|card at random) from {{whom:players}} [hand]",
    "Dice pick the card, so a case can say which.",
    "When this animal eats an opponent's animal, take 1 random card from that player.",
    told="takes {card} from {whom}",
    benefit=1.2,
)
BIRTH = _effect(
    _PLAYER,
    [
        f"(get~|gain) {_N} new animal(s) [from the deck] [with {{food:number}} food]{_EACH}",
        phrase("put the top card of the deck into play as a new animal [with {food:number} food]", {"amount": 1}),
        f"put the top {_N} cards of the deck into play as new animals [with {{food:number}} food]",
    ],
    "The top card of the deck, face down. If this empties the deck, the round becomes the last.",
    "When this animal becomes fed, you get 1 new animal with 1 food.",
    clauses=phrase(f"you get {_N} new animal(s) [with {{food:number}} food]", {"who.kind": THIS}),
    leads=True,
    benefit=1.6,
)
SCORE = _effect(
    _PLAYER,
    [
        f"(score~|bank|gain|get) {_POINTS}{_EACH}",
        phrase(f"(lose~|score minus|gain minus|get minus) {_POINTS}{_EACH}", {"is_less": True}),
    ],
    "Points that are banked, and not lost with the animal. No game ends with a score under 0.",
    "When this animal survives extinction, score 1 point.",
    clauses=phrase(f"(this animal|it) scores {_POINTS}{_EACH}", {"who.kind": THIS}),
    benefit=1.0,
)

# States: each is a standing effect, or lasts from a trigger for some time.

_STATE = Mode.STANDING | Mode.LASTING

BE_SAFE = _effect(
    _ANIMAL,
    [
        "(cannot be attacked|is safe) [by {whom:any_animal}]",
        phrase("can (be attacked only|only be attacked) by {whom:any_animal}", {"only": True}),
    ],
    "An attack that has begun goes on.",
    "If this animal has no food, it cannot be attacked.",
    clauses=phrase("only {whom:any_animal} (can|may) attack {who:animals}", {"only": True}),
    benefit=1.5,
    mode=_STATE,
)
BE_HARMLESS = _effect(
    _ANIMAL,
    ["cannot attack [{whom:any_animal}]", phrase("can (attack only|only attack) {whom:any_animal}", {"only": True})],
    "Beside the limits of rule 5.11.",
    "This animal cannot attack one of your animals.",
    benefit=-0.7,
    mode=_STATE,
)
FAST = _effect(
    _ANIMAL,
    "(cannot|is unable to) (eat|feed)",
    "It gets no token and cannot attack, but may burn fat.",
    "When this animal survives an attack, the attacker cannot eat until the round ends.",
    benefit=-2.0,
    mode=_STATE,
)
BE_FED = _effect(
    _ANIMAL,
    ["(count~ as|is|become) fed", phrase("(need~|require) no food", {"way": NO_NEED})],
    "Whatever food it holds. It may still eat; but with no need, its tokens can only be fat.",
    "Once a game, as a free action, this animal counts as fed until the round ends.",
    benefit=2.5,
    mode=_STATE,
)
HIDE = _effect(
    _ANIMAL,
    "(hide~|is hidden)",
    "It cannot be attacked, and cannot eat.",
    "As a defence, you may stop the attack and this animal hides until the round ends.",
    benefit=-0.3,
    mode=_STATE,
)
MUTE = _effect(
    _ANIMAL,
    "(have~ no working traits|is without traits|lose all abilities)",
    "Its cards give it no ability and no protection. They still count for need, fat and points.",
    "When an attack on this animal ends, the attacker has no working traits until the round ends.",
    benefit=-1.5,
    mode=Mode.LASTING,
)
IGNORE = _effect(
    _ANIMAL,
    "ignore~ {*:traits} [when attacking|while attacking]",
    "Against its attacks, that trait gives no protection, defence or poison.",
    "If you have another carnivore, this animal ignores High body weight.",
    benefit=0.4,
    mode=_STATE,
)
LASTS = (
    phrase("until (the round ends|the end of the round|the end of this round)", _UNTIL),
    phrase("(for the rest of the round|for the rest of this round|for this round|this round)", _UNTIL),
    phrase("(in|for|during) (this|that) attack", {"lasts": ATTACK_IN_HAND}),
    phrase("until your next turn", {"lasts": a.YOUR_NEXT_TURN}),
    phrase("(in the|during the|) next round", {"lasts": a.NEXT_ROUND}),
    phrase("until (the next round ends|the end of the next round)", {"lasts": a.THROUGH_NEXT_ROUND}),
    phrase("for {rounds:number} round(s)", {"lasts": a.ROUNDS}),
    phrase("(from then on|from now on|for the rest of the game|permanently)", {"lasts": a.GAME}),
)

# States that have a size, or give leave.


def _more_or_fewer(start: str, noun: str, end: str = "", facts: Any = None) -> list[Phrase]:
    """Both "1 more point" and "1 point more", the same for fewer, and "-1 point"."""
    more = "more|extra|additional"
    amounts = {
        f"{_N} {words}": is_less
        for is_less, way in ((False, f"({more})"), (True, "(fewer|less)"))
        for words in (f"{noun} {way}", f"{way} {noun}")
    } | {f"minus {_N} [{more}] {noun}": True}
    return [
        phrase(f"{start} {amount} {end}{_EACH}", {**(facts or {}), "is_less": is_less})
        for amount, is_less in amounts.items()
    ]


_MEAL = "(blue token(s)|token|food)"

NEED = _effect(
    _ANIMAL,
    _more_or_fewer("(need~|require)", "(token(s)|food|food token)"),
    "This never takes need under 1. Unlike the key `extra_food`, this adds no points.",
    "This animal needs 1 token fewer.",
    benefit=-1.0,
    mode=_STATE,
)
POINTS = _effect(
    _ANIMAL,
    _more_or_fewer("(score~|is worth)", "(point(s)|victory point)"),
    "They are lost with the animal, which is never worth less than 0.",
    "This animal scores 1 point more for each link of this animal.",
    benefit=0.4,
    mode=_STATE,
)
KILL_FOOD = _effect(
    _ANIMAL,
    [
        *_more_or_fewer("get~", _MEAL, "(for|from) (a|each) kill"),
        *_more_or_fewer("get~", _MEAL, "(for eating|when it eats) {whom:any_animal}"),
    ],
    "The food of a kill is never under 0.",
    "A carnivore that eats this animal gets 1 blue token fewer.",
    clauses=_more_or_fewer(
        "(a carnivore that|whatever|the carnivore that) eats this animal gets",
        _MEAL,
        facts={"who.kind": EACH, "whom.kind": THIS},
    ),
    leads=True,
    benefit=0.3,
    mode=_STATE,
)
CARDS_DUE = _effect(
    _PLAYER,
    [
        *_more_or_fewer("draw~", "card(s)", "(at each deal|each round|in each deal|at the deal)"),
        *_more_or_fewer("draw~", "card(s)", "at the next deal", {"lasts": a.NEXT_ROUND}),
    ],
    "Each player is still due at least one.",
    "Draw 1 card more at each deal.",
    benefit=0.8,
    mode=_STATE,
)
BIRTHS_DUE = _effect(
    _PLAYER,
    f"get~ {_N} new animal(s) after each deal{_EACH}",
    "They are born one at a time round the table, from the new first player.",
    "You get 1 new animal after each deal.",
    clauses=phrase(f"you get {_N} new animal(s) after each deal", {"who.kind": THIS}),
    leads=True,
    benefit=0.7,
    mode=_STATE,
)
EAT_RED = _effect(
    _ANIMAL,
    "(may|can) take red tokens [from the bank]",
    "For a carnivore, under rules that forbid it.",
    "This animal may take red tokens.",
    benefit=0.4,
    mode=_STATE,
)
EAT_LINKED_RED = _effect(
    _ANIMAL,
    "(may|can) take red tokens through (links|a link|its links)",
    "The same, but only from the offers of its links.",
    "This animal may take red tokens through links.",
    benefit=0.15,
    mode=_STATE,
)
ATTACK_OFTEN = _effect(
    _ANIMAL,
    "(may|can) attack {amount:times} (a|per|each) round",
    "If it is a carnivore. Each attack takes a main action.",
    "This animal may attack twice a round.",
    benefit=0.3,
    mode=_STATE,
)
OUTWIT = _effect(
    _ANIMAL,
    "(may|can) name a trait (of its target|of the target|) to ignore (as it attacks|when it attacks|)",
    "Once a round, and the card stays ignored for that round. It must name a card that forbids the attack.",
    "This animal may name a trait of its target to ignore as it attacks.",
    benefit=0.9,
    mode=_STATE,
)

# Facts about the card. Each is the sentence of a key: see `keys.py`.


def _fact(words: str, about: str, example: str = "") -> int:
    return _effect(_TABLE, words, about, example or phrase(words).plain(), mode=Mode.FACT)


CARNIVORE = _fact(
    f"this animal is a carnivore , and gets {_N} {_MEAL} (for|from) (a|each) kill",
    "It has the main action `attack`.",
    "This animal is a carnivore, and gets 3 blue tokens for a kill.",
)
STORES_FAT = _fact(f"this animal (can store|stores) {_N} fat", "As fat tissue does.", "This animal can store 2 fat.")
ON_OPPONENTS = _fact("play this card [only] on an opponent's animal", "It becomes that opponent's card.")
ON_ANYONES = _fact("play this card on any (player's animal|animal)", "It becomes that animal's owner's card.")
AS_ANIMAL = _fact("play this card only as an animal", "Its other sentences work while it lies face down, unseen.")
LINKS_TWO = _fact("this card links two animals", 'Each end is "this animal", and the other "the linked animal".')
LINKS_HOST = _fact("this card links a symbiont to its host", 'A link whose ends are "the symbiont" and "the host".')
STACKS = _fact("an animal may have several of this card", "Each of them works.")
EXCLUDES = _fact(
    "this card cannot share an animal with {trait:trait}",
    "Whichever came first.",
    "This card cannot share an animal with Swimming.",
)
STAYS = _fact("this card cannot be (dropped|discarded)", "No ability can discard it or move it, but for its own.")
NOTHING = _fact("this card has no ability (of its own|)", "It only scores, and other cards may name it.")
YOU_OWN_IT = _fact(
    'on this card , "you" is this animal\'s owner',
    "A card that is played on an opponent's animal must say so, if it speaks of you.",
    'On this card, "you" is this animal\'s owner.',
)

# The parts from here on were added later, and stand last because stored weights know a part by its number.

# Bans. `Effect.way` says which: each has a bit in `Marks.bans` or `Player.bans`.

NO_RED, NO_BLUE, NO_BURNING, NO_FAT, NO_GRAZING, NO_STEALING, NO_SLEEP, NO_SCAVENGING, NO_DEFENCES = range(1, 10)
NO_ACTIONS, NO_POISON, NO_ROBBERY, NO_FOOD_LOSS, NO_TRAIT_LOSS, NO_STARVING, NO_KILLING = range(10, 17)
NO_CARDS, NO_OPPOSING_CARDS, NO_CARRION = range(17, 20)
NO_ANIMALS, NO_TRAITS, NO_DRAWS, NO_CARD_LOSS = range(1, 5)  # of a player


def _bans(words: dict[int, str]) -> list[Phrase]:
    return [phrase(f"cannot {deed}", {"way": ban}) for ban, deed in words.items()]


BAN = _effect(
    _ANIMAL,
    _bans(
        {
            NO_RED: "take (red tokens|food from the bank)",
            NO_BLUE: "(get|take|receive) blue tokens",
            NO_BURNING: "(burn|use) fat",
            NO_FAT: "store fat",
            NO_GRAZING: "graze",
            NO_STEALING: "steal [food]",
            NO_SLEEP: "(fall asleep|hibernate|sleep)",
            NO_SCAVENGING: "scavenge",
            NO_DEFENCES: "(use defences|defend itself)",
            NO_ACTIONS: "use (actions|main or free actions)",
        }
    ),
    "Whichever card would let it. Its actions are the main and free ones of its cards, but for attacks and fat.",
    "When this animal attacks, the target cannot use defences in this attack.",
    benefit=-0.6,
    mode=_STATE,
)
PROOF = _effect(
    _ANIMAL,
    [
        *_bans(
            {
                NO_POISON: "be poisoned",
                NO_ROBBERY: "be (robbed|stolen from)",
                NO_FOOD_LOSS: "lose food",
                NO_TRAIT_LOSS: "lose traits",
                NO_STARVING: "starve",
                NO_KILLING: "be killed by card text",
                NO_CARDS: "be given traits",
                NO_OPPOSING_CARDS: "be given traits by opponents",
                NO_CARRION: "be scavenged",
            }
        ),
        phrase("cannot be given {*:traits}", {"way": NO_CARDS}),
        phrase("cannot be given {*:traits} by opponents", {"way": NO_OPPOSING_CARDS}),
    ],
    "It can still pay costs, and `drop`. A trait that it cannot be given is neither played nor moved onto it.",
    "This animal cannot be robbed.",
    benefit=0.5,
    mode=_STATE,
)
SWITCH_OFF = _effect(
    _ANIMAL,
    ["cannot use {*:traits}", "cannot use {*:trait_card}"],
    "Those cards give it no ability and no protection. They still count for need, fat and points.",
    "When this animal attacks, the target cannot use Running until the round ends.",
    benefit=-0.6,
    mode=_STATE,
)
GRANT = _effect(
    _ANIMAL,
    ["count~ as having {trait:trait}", "count~ as having {*:trait_card} of {whom:one_animal}"],
    "It has its abilities, but not its card, points or extra food. Only for a trait that is made of keys, and no link.",
    "If this animal has no food, it counts as having Camouflage.",
    benefit=0.8,
    mode=_STATE,
)
PLAYER_BAN = _effect(
    _PLAYER,
    [
        *_bans(
            {
                NO_ANIMALS: "(get|play) new animals",
                NO_TRAITS: "play traits",
                NO_DRAWS: "draw cards by card text",
                NO_CARD_LOSS: "lose cards to opponents",
            }
        ),
        phrase("cannot play {*:traits}", {"way": NO_TRAITS}),
    ],
    "To lose a card is to be robbed of it, or to be made to discard it or give it away.",
    "When this card is played, each opponent cannot play Carnivorous until the round ends.",
    benefit=-0.8,
    mode=_STATE,
)
KEEP_BANK = _effect(
    _TABLE,
    "food [that is] left in the [food] bank (carries over|stays) [to the next round]",
    "It joins the next roll.",
    "Food left in the bank carries over.",
    benefit=0.1,
    mode=_STATE,
)
KEEP_FOOD = _effect(
    _ANIMAL,
    [
        f"keep~ {_N} (food|token|food token) (between rounds|from round to round){_EACH}",
        phrase("keep~ [all] its food (between rounds|from round to round)", _ALL),
    ],
    "As far as it has any, when food is cleared.",
    "This animal keeps 1 food between rounds.",
    benefit=0.9,
    mode=_STATE,
)
ONLY_ON = _effect(
    _TABLE,
    "this card can be played only on {whom:any_animal}",
    "Beside whose animal it must be. Once it lies there, it stays.",
    "This card can be played only on a carnivore.",
    benefit=-0.2,
    mode=Mode.STANDING,
)

# Counters. They do nothing but be counted, and stay from round to round.

_NAMED = "[{counter:counter}] counter(s)"
_SOME, _EVERY = f"{_N} {_NAMED}", "all [{counter:counter}] counters"

ADD_COUNTERS = _effect(
    _ANIMAL,
    f"(get~|gain) {_SOME}{_EACH}",
    "On an animal, or on this card, with which they then move.",
    "When this animal survives extinction, put 1 age counter on this animal.",
    clauses=f"(put|place|add) {_SOME} (on|to) {{who:holders}}{_EACH}",
    leads=True,
    told="gets {amount} {counter} counter(s)",
    benefit=0.5,
)
REMOVE_COUNTERS = _effect(
    _ANIMAL,
    [f"lose~ {_SOME}{_EACH}", phrase(f"lose~ {_EVERY}", _ALL)],
    "As far as it has any.",
    "When this animal is attacked, remove 1 age counter from this animal.",
    clauses=[f"remove {_SOME} from {{who:holders}}{_EACH}", phrase(f"remove {_EVERY} from {{who:holders}}", _ALL)],
    leads=True,
    cost=f"(remove|spend) {_SOME}",
    told="loses {amount} {counter} counter(s)",
    benefit=-0.5,
)
GAIN_COUNTERS = _effect(
    _PLAYER,
    f"collect~ {_SOME}{_EACH}",
    "The player keeps them, whatever becomes of the card.",
    "When this animal makes a kill, collect 1 trophy counter.",
    told="collects {amount} {counter} counter(s)",
    benefit=0.5,
)
LOSE_COUNTERS = _effect(
    _PLAYER,
    [f"give~ up {_SOME}{_EACH}", phrase(f"give~ up {_EVERY}", _ALL)],
    "Of the player's own, as far as there are any.",
    "When this animal starves, give up 1 trophy counter.",
    cost=f"give up {_SOME}",
    told="gives up {amount} {counter} counter(s)",
    benefit=-0.5,
)
COUNTER_EFFECTS = (ADD_COUNTERS, REMOVE_COUNTERS, GAIN_COUNTERS, LOSE_COUNTERS)

# Cards that move. None that comes back to a hand counts as drawn.

_CARDS = f"{_N} card(s)"
_TO_HAND = "to (its owner's|their) hand"
_TOP = phrase("the top card of the deck", {"amount": 1}), phrase(f"the top {_N} cards of the deck")


def _of_the_top(text: str, facts: Any = None) -> list[Phrase]:
    return [phrase(text.replace("TOP", top.text), {**top.facts, **(facts or {})}) for top in _TOP]


RETURN_TRAIT = _effect(
    _ANIMAL,
    [f"return~ {{*:trait_card}} {_TO_HAND}", "return~ {*:trait_card} to {whom:hand}"],
    "It leaves as if it were dropped, but is no discard.",
    "When this animal dies, return this card to your hand.",
    clauses=[
        phrase("return {*:trait_card} to {whom:hand}", {"who.kind": IMPLIED}),
        "return {*:trait_card} (from|of) {who:animals} to {whom:hand}",
        f"return {{*:trait_card}} (from|of) {{who:animals}} {_TO_HAND}",
    ],
    leads=True,
    told="loses {trait} to the hand of {whom}",
    benefit=-0.3,
)
RETURN_ANIMAL = _effect(
    _ANIMAL,
    f"go~ back {_TO_HAND}",
    "Its own card does, and its traits are discarded. If it was alive, that is no death for any trigger.",
    "When this animal starves, return this animal to its owner's hand.",
    clauses=[f"return {{who:animals}} {_TO_HAND}", phrase("return (this animal|it) to your hand", {"who.kind": THIS})],
    leads=True,
    told="goes back to its owner's hand",
    benefit=-3.5,
)
TAKE_DISCARD = _effect(
    _PLAYER,
    f"(take~|return) {_CARDS} from (the|your|their) (discards|discard pile) [into your hand|to your hand]{_EACH}",
    "That player's own, of their choice, unseen by the others.",
    "When this animal becomes fed, take 1 card from your discards.",
    told="takes {card} from the discards",
    benefit=1.4,
)
PUT_UNDER = _effect(
    _ANIMAL,
    None,
    "Only the animal's owner may look at them. They are worth nothing by themselves, and are discarded with it.",
    "When this animal becomes fed, you may put 1 card from your hand under this animal.",
    clauses=[
        f"put {_CARDS} (from your hand|) [face down] under {{who:animals}}",
        *_of_the_top("put TOP [face down] under {who:animals}", {"way": FROM_THE_DECK}),
    ],
    leads=True,
    told="gets {card} under it",
    benefit=0.5,
)
TAKE_FROM_UNDER = _effect(
    _ANIMAL,
    None,
    "Into its owner's hand, the newest first.",
    "When this animal dies, take all cards from under this animal.",
    clauses=[
        f"take {_CARDS} from under {{who:animals}} [into your hand]",
        phrase("take (all|) cards (from|) under {who:animals} [into your hand]", _ALL),
    ],
    leads=True,
    told="gives {card} from under it back to its owner",
    benefit=0.7,
)
DISCARD_FROM_UNDER = _effect(
    _ANIMAL,
    None,
    "The newest first.",
    "As a defence, you may discard 1 card from under this animal to stop the attack.",
    clauses=[
        f"discard {_CARDS} from under {{who:animals}}",
        phrase("discard all cards (from|) under {who:animals}", _ALL),
    ],
    leads=True,
    cost=f"discard {_CARDS} from under this animal",
    told="loses {card} from under it",
    benefit=-0.5,
)
HATCH = _effect(
    _ANIMAL,
    None,
    "Cards from under it become its owner's new animals, the newest first.",
    "When this animal dies, each card under this animal becomes a new animal.",
    clauses=[
        f"put {_CARDS} from under {{who:animals}} into play as (a new animal|new animals)",
        phrase("(each|all) card under {who:animals} becomes (a|) new animal", _ALL),
    ],
    leads=True,
    benefit=1.1,
)
PLAY_AS_ANIMAL = _effect(
    _PLAYER,
    f"(play~|put) {_CARDS} [from your hand|from their hand] [into play] as (a new animal|new animals|an animal) "
    "[with {food:number} food]",
    "From the hand, at any time. It is not one of the round's plays.",
    "When feeding ends, you may play 1 card as a new animal with 1 food.",
    benefit=0.5,
)
MUTATE = _effect(
    _ANIMAL,
    "(get~|gain) the top card of the deck as a trait",
    "The first of its traits that its owner could play there, and no link. If there is none, the card is discarded.",
    "When this animal survives extinction, it gets the top card of the deck as a trait.",
    clauses="(put|play) the top card of the deck on {who:animals} [as a trait]",
    told="gains {trait} from the deck",
    benefit=1.0,
)
GIVE_CARD = _effect(
    _PLAYER,
    f"(give~|pass) {_CARDS} [from your hand|from their hand] to {{whom:one_player}}",
    "Its holder chooses.",
    "When this card is played, each opponent gives 1 card to you.",
    told="gives {card} to {whom}",
    benefit=-1.2,
)
PUT_BACK = _effect(
    _PLAYER,
    [
        f"put~ {_CARDS} [from your hand|from their hand] (at|on) the bottom of the deck",
        phrase(f"put~ {_CARDS} [from your hand|from their hand] on top of the deck", {"way": ON_TOP}),
        phrase(f"shuffle~ {_CARDS} [from your hand|from their hand] into the deck", {"way": AT_RANDOM}),
    ],
    "From the hand, of its holder's choice. Nothing is put on an empty deck.",
    "When this card is played, draw 2 cards and put 1 card on top of the deck.",
    told="puts {card} back in the deck",
    benefit=-1.0,
)
MILL = _effect(
    _TABLE,
    _of_the_top("(discard|remove) TOP"),
    "Unseen, and as nobody's discards. If this empties the deck, the round becomes the last.",
    "When the round starts, discard the top 2 cards of the deck.",
    told="{amount} card(s) from the deck are put away unseen",
)

# More effects that happen once.

PAY = _effect(
    _PLAYER,
    f"pay~ {_POINTS}",
    "As a cost it needs a score of so many.",
    "Once a round, as a free action, pay 1 point to draw 1 card.",
    cost=f"(pay|spend) {_POINTS}",
    benefit=-1.0,
)
CURE = _effect(
    _ANIMAL,
    "be~ (cured|no longer poisoned)",
    "It is no longer poisoned.",
    "When feeding ends, one of your animals is cured.",
    clauses="cure {who:animals}",
    told="is cured",
    benefit=5.0,
)
WAKE = _effect(
    _ANIMAL,
    "wake~ [up]",
    "It no longer counts as fed for its sleep.",
    "Once a round, as a free action, an opponent's sleeping animal wakes.",
    clauses="wake [up] {who:animals}",
    told="is woken",
    benefit=-2.0,
)
ACT_AGAIN = _effect(
    _PLAYER,
    "take~ (another main action|an extra main action|another turn|an extra turn)",
    "In that player's own turn, once its main action is made.",
    "Once a round, when this animal takes a red token, take another main action.",
    told="may take another main action",
    benefit=0.5,
    needs=Moment.FEEDING,
)
SKIP_TURN = _effect(
    _PLAYER,
    "(skip~|miss|lose) (the|your|their) next turn",
    "Of feeding, in this round.",
    "When this animal is eaten, the attacker's owner skips the next turn.",
    told="will miss a turn",
    benefit=-0.5,
)
GO_FIRST = _effect(
    _PLAYER,
    "(become~ the first player|go first)",
    "For what is left of this round. The next round's first player sits to the left of them.",
    "When the food is rolled, become the first player.",
    told="becomes the first player",
    benefit=0.5,
)
REROLL = _effect(
    _TABLE,
    [
        "(roll the food again|reroll the food|reroll the food dice)",
        phrase("roll the lowest food die again", {"way": LOWEST_DIE}),
        phrase("roll the highest food die again", {"way": HIGHEST_DIE}),
    ],
    "The new roll takes the place of the old one in the bank.",
    "Once a game, when the food is rolled, you may roll the food again.",
    told="the food is rolled again, and the bank holds {amount} token(s)",
    benefit=0.3,
)
CHANGE_SIDES = _effect(
    _ANIMAL,
    "go~ over to {whom:named_player}",
    "As that player's youngest animal, with its traits, tokens and counters. Its links are discarded.",
    "When this animal survives extinction, it goes over to the player to your left.",
    clauses=phrase("take (over|control of) {who:animals}", {"whom.kind": THIS}),
    told="goes over to {whom}",
    benefit=-7.0,
)
DO_NOTHING = _effect(
    _PLAYER,
    "do~ nothing",
    'As an alternative, it is a "may" for one effect, or for another player.',
    "When this card is played, each opponent draws 1 card or does nothing, as they choose.",
    told="does nothing",
)
ESCAPE_SHIFT = _effect(
    _ANIMAL,
    [
        f"add~ {_N} to its escape rolls{_EACH}",
        phrase(f"subtract~ {_N} from its escape rolls{_EACH}", {"is_less": True}),
    ],
    'Those of the move `run`. The opposite is "subtracts N from".',
    "When this animal attacks, the target subtracts 2 from its escape rolls in this attack.",
    benefit=0.15,
    mode=_STATE,
)
HUNT_WHEN_FULL = _effect(
    _ANIMAL,
    "(may|can) attack without room for food",
    "If it is a carnivore, and nothing else keeps it from eating.",
    "This animal may attack without room for food.",
    benefit=0.5,
    mode=_STATE,
)
MUST_ATTACK = _effect(
    _ANIMAL,
    "must attack whenever possible",
    "While it could attack any animal, its owner may not pass without a main action.",
    "This animal must attack whenever possible.",
    benefit=-0.4,
    mode=_STATE,
)
LURE = _effect(
    _ANIMAL,
    "must be attacked before {whom:any_animal}",
    "A carnivore that could attack it cannot attack those, unless they say the same of it.",
    "This animal must be attacked before another of your animals.",
    benefit=0.3,
    mode=_STATE,
)
SHUFFLE_TRAIT = _effect(
    _ANIMAL,
    None,
    "It leaves as if it were dropped, but is no discard. Nothing is put in an empty deck.",
    "When this animal dies, shuffle this card into the deck.",
    clauses=[
        phrase("shuffle {*:trait_card} into the deck", {"who.kind": IMPLIED}),
        "shuffle {*:trait_card} (from|of) {who:animals} into the deck",
    ],
    leads=True,
    told="loses {trait} into the deck",
    benefit=-1.5,
)
COME_BACK = _effect(
    _ANIMAL,
    "come~ back into play",
    "The card of one that has just died does, as its owner's new animal, without traits.",
    "When this animal is eaten, it comes back into play.",
    told="comes back into play",
    benefit=1.6,
    needs=Moment.DEATH,
)
PLAY_AGAIN = _effect(
    _PLAYER,
    "take~ another turn of development",
    "At once, after that player's own.",
    "When this card is played, you may take another turn of development.",
    told="takes another turn of development",
    benefit=-0.1,
    needs=Moment.PLAYING,
)
END_FEEDING = _effect(
    _TABLE,
    "feeding ends after this turn",
    "Whoever is still unfed.",
    "Once a game, as a free action, feeding ends after this turn.",
    told="feeding will end after this turn",
    needs=Moment.FEEDING,
)
OVEREAT = _effect(
    _ANIMAL,
    [
        f"(may|can) eat {_N} (token(s)|food|food token) beyond its need{_EACH}",
        phrase("(may|can) eat any number of tokens beyond its need", _ALL),
    ],
    "Once it is fed and its fat is full. They are food, and its surplus tokens. Its owner need not `feed` it those.",
    "This animal may eat 2 tokens beyond its need.",
    benefit=0.15,
    mode=_STATE,
)
NOT_ON = _effect(
    _PLAYER,
    [f"cannot play {traits} (on|on the animals of) {{whom:one_player}}" for traits in ("{*:traits}", "traits")],
    "On any animal of those players.",
    "You cannot play Parasite on an opponent with fewer animals than you.",
    benefit=-0.3,
    mode=Mode.STANDING,
)
PLAY_AS_TRAIT = _effect(
    _ANIMAL,
    None,
    "One that you could play there, and no link. It is not one of the round's plays. You may always `choose nothing`.",
    "When this animal survives an attack, play a trait from your hand on this animal.",
    clauses=[
        "play {*:any_trait} from your hand (on|onto) {who:animals}",
        phrase(
            "play {*:any_trait} from your (discards|discard pile) (on|onto) {who:animals}", {"way": FROM_THE_DISCARDS}
        ),
    ],
    leads=True,
    told="is given {trait}",
    benefit=0.6,
)
GAIN_TRAIT = _effect(
    _ANIMAL,
    "(gain~|get) a new {trait:trait} card",
    "From outside the game, if it could be given one. It is not played, and is no discard when it goes.",
    "When this animal is eaten, the attacker gains a new Parasite card.",
    told="gains {trait}",
    benefit=1.0,
)
PASS_CARDS = _effect(
    _PLAYER,
    None,
    "All choose before any card arrives.",
    "When this card is played, each player passes 1 card to the left.",
    clauses=[
        phrase(f"each player (passes|pass) {_CARDS} to the {{*:side}}", {"who.kind": EACH}),
        phrase("each player (passes|pass) their hand to the {*:side}", {"who.kind": EACH, **_ALL}),
    ],
    leads=True,
    told="passes {card} to {whom}",
)
MAKE_LAST_ROUND = _effect(
    _TABLE,
    ["this round becomes the last [round]", "the game ends after this round"],
    'As if the deck had been emptied. With "When the round ends", the game ends at once.',
    "When the round ends, if you have at least 30 points, this round becomes the last.",
    told="this round becomes the last",
)
BREAK_TIES = _effect(
    _PLAYER,
    f"(score~|gain|get) {_N} (tiebreak|tiebreaker) point(s){_EACH}",
    "They add nothing to a score. Among players who are level, they decide before the discards do.",
    "At the end of the game, score 1 tiebreak point for each animal that you have.",
    told="scores {amount} tiebreak point(s)",
    benefit=0.05,
)

WRAP = 80  # an effect from this number on that can stand has the bit of an early one that cannot


def standing_bits(*effects: int) -> int:
    """The mask of some effects that can stand."""
    return sum({1 << effect % WRAP for effect in effects})
