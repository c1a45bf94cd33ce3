"""The numbers that stand for the game's words in compiled code."""

# Phases. Those after OVER come within one of the others, when a task on the agenda waits for a move.
DEVELOPMENT, FEEDING, OVER = range(3)
DEFENCE, SCAVENGING, DISCARDING, CHOOSING, ORDERING = range(3, 8)

# Tasks: what is left to do before play goes on. `step.settle` has the rule of each.
RESOLVE, OFFERS, RED_TOKEN, RED_TOKENS, DISCARDS = range(5)
DEFEND, DEVOUR, MEAL, CALL_SCAVENGERS, RESUME_ATTACK = range(5, 10)
ROLL_FOOD, FIRST_TURN, HUNGER, EXTINCTION, NEXT_ROUND, OPEN_ROUND, END_GAME = range(10, 17)
OFFER_ACTIONS, END_OFFER = 17, 18  # in development
DELIVER = 19  # the cards that are passed round

# Actions.
PASS, PLAY_ANIMAL, PLAY_TRAIT, PLAY_LINK = range(4)
FEED, ATTACK, BURN, FORAGE, GRAZE, PIRATE, HIBERNATE = range(4, 11)
RUN, MIMIC, DROP, DROP_LINK, EVADE, SCAVENGE = range(11, 17)
DISCARD = 17
USE, DECLINE, CLAIM, TAKE, EAT = range(18, 23)
CHOOSE = 23  # only in words: it is packed as a USE

# Each action in words, as cases, replays and plug-ins have it.
# A is the move's animal and B its other one; an answer to an attack leaves out A, the target.
FORMS = {
    PASS: "pass",
    PLAY_ANIMAL: "animal from CARD",
    PLAY_TRAIT: "trait TRAIT A from CARD",
    PLAY_LINK: "trait TRAIT A B from CARD",
    FEED: "feed A",
    ATTACK: "attack A B",
    BURN: "burn A N",
    FORAGE: "forage A",
    GRAZE: "graze A",
    PIRATE: "pirate A B",
    HIBERNATE: "hibernate A",
    RUN: "run",
    MIMIC: "mimic B",
    DROP: "drop TRAIT",
    DROP_LINK: "drop TRAIT B",
    EVADE: "evade",
    SCAVENGE: "scavenge A",
    DISCARD: "discard CARD",
    USE: "use TRAIT A",  # and then what is chosen
    DECLINE: "decline",
    CLAIM: "claim A",
    TAKE: "take TRAIT A B",
    EAT: "eat A",
    CHOOSE: "choose WHAT",
}

# Powers: what a trait lets its animal do, a bit each.
KILLS = 1 << 0
STORES = 1 << 1
FORAGES = 1 << 2
GRAZES = 1 << 3
STEALS = 1 << 4
SLEEPS = 1 << 5
SCAVENGES = 1 << 6
RUNS = 1 << 7
MIMICS = 1 << 8
SHEDS = 1 << 9
EVADES = 1 << 10
POISONS = 1 << 11
SAFE_ALWAYS = 1 << 12
SAFE_WHEN_FED = 1 << 13
SAFE_WHEN_UNFED = 1 << 14
SAFE_WHEN_OUTMATCHED = 1 << 15  # the attacker has as many trait cards
SAFE_ONCE_ATTACKED = 1 << 16
SAFE_IN_HERD = 1 << 17
ADDS_FOOD = 1 << 18
PASSES_RED = 1 << 19
PASSES_BLUE = 1 << 20
PROTECTS = 1 << 21
POWERS = 22

# States that card text puts an animal in. They share the mask of its powers.
REFUSES_RED = 1 << 22
REFUSES_BLUE = 1 << 23
SATED = 1 << 24  # it counts as fed
FASTING = 1 << 25  # it cannot eat
SHIELDED = 1 << 26  # it cannot be attacked
HARMLESS = 1 << 27  # it cannot attack
MUTED = 1 << 28  # its traits do not work
EATS_RED = 1 << 29
EATS_LINKED_RED = 1 << 30
NO_WAY_IN = 1 << 62  # among traits, one that no animal has

ONCE_A_ROUND = KILLS | FORAGES | STEALS | MIMICS | EVADES
MAIN_ACTIONS = KILLS | STORES | FORAGES
FREE_ACTIONS = GRAZES | STEALS | SLEEPS
DEFENCES = RUNS | MIMICS | SHEDS | EVADES
RARE_SHELTERS = SAFE_WHEN_OUTMATCHED | SAFE_ONCE_ATTACKED | SAFE_IN_HERD
SHELTERS = SAFE_ALWAYS | SAFE_WHEN_FED | SAFE_WHEN_UNFED | RARE_SHELTERS

# What became of an animal. One that is both poisoned and unfed counts as poisoned.
ALIVE, EATEN, STARVED, POISONED, KILLED = range(5)  # the last by card text, at once
DROPPED = 5  # a piece shares the fate of its animal, or has this one
NO_ANIMAL = 6  # the record only stands for a player, who holds the game's own sentences

# What is counted of each trait, in `Game.uses`.
ACTED = 0  # times that it did anything at all
ATTACKS_MADE = 1  # by it, or through it: sharp vision, on camouflaged prey
ATTACKS_STOPPED = 2  # ended or turned aside by its defence
ROUNDS_SHELTERED = 3  # feedings that ended with its carrier out of an opposing carnivore's reach
TOKENS_GAINED = 4  # for its carrier, or for a linked partner; burned fat and food spared by sleep too
TOKENS_DENIED = 5  # taken from opponents' animals, or destroyed in the bank
ROUNDS_BURDENED = 6  # feedings in which it made an opponent's animal need more
DEATHS = 7  # animals that it ate, poisoned or killed, or that starved under its burden
CARDS_GAINED = 8  # drawn, stolen or born
POINTS_BANKED = 9
OWN_TARGETS, OPPOSING_TARGETS = 10, 11  # other animals that it attacked, robbed or acted on; and players
USES = 12

# How one trait meets another, in `Game.meetings`.
PLAYED_ON = 0  # an animal that had been given the other
ACTED_ON = 1  # a target that had it
TOOK = 2  # the other's card off an animal
ANSWERED_BY = 3  # the other stopped its attack, got through it, shed it, or was played against its carrier
MEETINGS = 4

# What is noted of each sentence, in `Game.notes`.
TRIGGERED, TESTED, HELD = range(3)  # the last two of its condition
COUNTED, COUNTED_SOME = 3, 4  # a "for each" was worked out; and came to more than nothing
TAKEN, DECLINED = 5, 6  # where its owner was free to do either
COPIES_PAID, PAID_FROM = 7, 8  # copies that it came to something on; the sum of the rounds in which they were played
DONE = 9  # plus a step's place: how often that was carried out

# The engine's own limits, in `Game.capped`. `config/limits.py` has their sizes, and `stats/alerts/caps.py` their words.
USES_CAP, WAITING_CAP, NUMBER_CAP, BANK_CAP, SCORE_CAP, PASSES_CAP = range(6)
COUNTER_CAP, LASTING_CAP, RETURNS_CAP = range(6, 9)
CAPS = 9
NO_TRAIT = 62  # among those that reached a cap, where none can be named; and as the one that a player chose to play

# Events, for telling a game. `events.tell` says which fields each one fills.
DREW, ROLLED, FOOD_SET, ROUND_BEGAN, TOOK_RED, TOOK_BLUE, TARGETED, GOT_POISONED, DIED, BANKED = range(10)
FEEDING_ENDED, EXTINCTION_CAME, USED, DID, BORN, REACHED, LEFT_TOKEN = range(10, 17)
FOR_FOOD, FOR_ESCAPE, FOR_ABILITY, FOR_LOT = range(4)  # why a die is rolled

# When a card is drawn.
OPENING, MIDDLE, LAST_DEAL = range(3)

NOBODY = -1  # no animal, player, card, trait or piece
