"""A short script for each goal of unseen_cards.toml, all in one plug-in so that it is compiled once.

A script gives each move an urge. The most urgent move is made, and `expert` decides if no urge is above 0.
The rules must define every goal, since a plug-in cannot name a trait that they lack.
"""

from evobalance import hand_to, helper, strategy

GOALS = (
    "last_of_its_kind",
    "great_herd",
    "masterpiece",
    "winter_stores",
    "long_memory",
    "keystone",
    "sea_monster",
    "sacrifice",
    "ascetic",
    "hunting_pride",
    "old_age",
    "big_game",
    "patience",
    "shoal",
    "plague_bearer",
    "simple_life",
    "mass_extinction",
    "glutton",
    "bower",
    "biodiversity",
    "giant_killer",
    "long_migration",
)
DEAL = 13  # cards, about, that four players draw in a round


@strategy
def script(view, moves, rng):
    """Follows the plan of a goal that it holds or has played, and otherwise plays as expert does."""
    goal = my_goal(view)
    if goal is None or view.attacker is not None:
        return hand_to("expert")
    best, most = hand_to("expert"), 0.0
    for index, move in enumerate(moves):
        urge = urge_for(view, move, goal)
        if urge > most:
            best, most = index, urge
    return best


@helper
def my_goal(view):
    for animal in view.me.animals:
        for trait in animal.traits:
            if trait in GOALS:
                return trait
    for card in view.hand:
        if card.traits[0] in GOALS:
            return card.traits[0]
    return None


@helper
def urge_for(view, move, goal):
    if goal == "last_of_its_kind":
        return last_of_its_kind(view, move, goal)
    if goal == "patience":
        return patience(view, move, goal)
    if goal == "bower":
        return bower(view, move, goal)
    if view.phase == "development" and len(view.me.animals) < 2 and not view.last_round and len(view.hand) > 2:
        return new_animal(move, goal)  # animals draw the cards that the other plans need
    if goal == "great_herd":
        return great_herd(view, move, goal)
    if goal == "masterpiece":
        return masterpiece(view, move, goal)
    if goal == "winter_stores":
        return winter_stores(view, move, goal)
    if goal == "long_memory":
        return long_memory(view, move, goal)
    if goal == "keystone":
        return keystone(view, move, goal)
    if goal == "sea_monster":
        return sea_monster(view, move, goal)
    if goal == "sacrifice":
        return sacrifice(view, move, goal)
    if goal == "ascetic":
        return ascetic(view, move, goal)
    if goal == "hunting_pride":
        return hunting_pride(view, move, goal)
    if goal == "old_age":
        return old_age(view, move, goal)
    if goal == "shoal":
        return shoal(view, move, goal)
    if goal == "plague_bearer":
        return plague_bearer(view, move, goal)
    if goal == "simple_life":
        return simple_life(view, move, goal)
    if goal == "mass_extinction":
        return mass_extinction(view, move, goal)
    if goal == "glutton":
        return glutton(view, move, goal)
    if goal == "biodiversity":
        return biodiversity(view, move, goal)
    if goal == "giant_killer":
        return giant_killer(view, move, goal)
    if goal == "long_migration":
        return long_migration(view, move, goal)
    return big_game(view, move, goal)


@helper
def last_of_its_kind(view, move, goal):
    """Keep a single animal, with this card and every defence on it."""
    if len(view.me.animals) > 1:
        return 0.0
    if view.phase == "development" and len(view.me.animals) == 1:
        if move.action == "pass":
            return 1.0
        if move.action == "trait" and move.trait != goal and (move.trait == "parasite" or move.trait.extra_food == 0):
            return 2.0 + is_defence(move.trait)
    return tend(view, move, goal)


@helper
def great_herd(view, move, goal):
    """With links that can feed so many, play six animals in the last two rounds."""
    animals = len(view.me.animals)
    if view.phase == "feeding":
        return tend(view, move, goal)
    links = len(view.me.links) + held(view, "communication") + held(view, "cooperation")
    if view.deck > DEAL or links < 2 or animals + len(view.hand) < (7 if view.last_round else 5):
        return 0.0
    if move.action == "trait" and move.trait in ("communication", "cooperation") and animals >= 5:
        return 5.0 - len(move.other.traits) / 10 - len(move.animal.traits) / 20
    return max(tend(view, move, goal), new_animal(move, goal) if animals < 6 else 0.0)


@helper
def masterpiece(view, move, goal):
    """Put traits that need no food on this animal until it has seven, defences first."""
    if plays(move, goal) and not is_played(view, goal):
        is_in_reach = len(move.animal.traits) + len(view.hand) + view.deck / DEAL >= 7 and view.deck <= 2 * DEAL
        return 8.0 + len(move.animal.traits) / 2 + safety(move.animal) if is_in_reach else 0.0
    if adds_to_bearer(view, move, goal) and len(move.animal.traits) < 7 and move.trait.extra_food == 0:
        return 0.0 if move.trait == "symbiosis" else 3.0 + is_defence(move.trait)
    return tend(view, move, goal)


@helper
def winter_stores(view, move, goal):
    """Give this animal three Fat tissues, and fill them before any other animal eats."""
    if plays(move, goal) and not is_played(view, goal):
        is_in_reach = move.animal.stores + held(view, "fat_tissue") + (view.deck > 2 * DEAL) >= 3
        return 9.0 + move.animal.stores - move.animal.need if is_in_reach else 0.0
    if adds_to_bearer(view, move, goal) and move.trait == "fat_tissue" and move.animal.stores < 3:
        return 6.0
    if move.action == "feed" and goal in move.animal.traits and move.animal.stores >= 3 > move.animal.fat:
        return 6.0
    return tend(view, move, goal)


@helper
def long_memory(view, move, goal):
    """Play this on a safe animal, and hold cards back so that six are left after the last development."""
    deals = (view.deck + DEAL - 1) // DEAL
    if deals > 1 and not is_played(view, goal):
        return 0.0
    if view.last_round and len(view.hand) < (6 if is_played(view, goal) else 7):
        return 0.0
    if view.phase == "development" and is_played(view, goal) and len(view.hand) <= 6 - 3 * deals:
        return 1.0 if move.action == "pass" else 0.0
    return max(tend(view, move, goal), guard(view, move, goal))


@helper
def keystone(view, move, goal):
    """Keep three animals, and attach every link to this one."""
    if not is_played(view, goal):
        links = len(view.me.links) + held(view, "communication") + held(view, "cooperation") + held(view, "symbiosis")
        return tend(view, move, goal) if links + (view.deck > DEAL) >= 3 else 0.0
    if move.action == "trait" and is_link(move.trait):
        if goal in move.other.traits:
            return 6.0 if move.trait == "symbiosis" else 4.0
        return 5.0 if goal in move.animal.traits else 0.0
    return max(tend(view, move, goal), new_animal(move, goal) if len(view.me.animals) < 3 else 0.0)


@helper
def sea_monster(view, move, goal):
    """Put Swimming and High body weight on this animal, and feed it first."""
    if plays(move, goal) and not is_played(view, goal):
        swims = "swimming" in move.animal.traits or held(view, "swimming") > 0
        heavy = "high_body_weight" in move.animal.traits or held(view, "high_body_weight") > 0
        parts = int(swims) + int(heavy)
        return 5.0 + parts + safety(move.animal) if parts == 2 else 0.0
    if adds_to_bearer(view, move, goal) and move.trait in ("swimming", "high_body_weight"):
        return 6.0
    return tend(view, move, goal)


@helper
def sacrifice(view, move, goal):
    """Put this on a bare animal, make another a carnivore, and eat the first at once."""
    if move.action == "attack":
        return 9.0 if move.other.owner == view.me and goal in move.other.traits else 0.0
    hunters = having(view.me, "carnivorous")
    if not hunters and not held(view, "carnivorous"):
        return 0.0
    if not hunters and move.action == "trait" and move.trait == "carnivorous":
        return 0.0 if goal in move.animal.traits or "swimming" in move.animal.traits else 7.0 + safety(move.animal)
    if hunters and plays(move, goal) and len(move.animal.traits) == 0:
        return 6.0
    return 0.0 if is_played(view, goal) else new_animal(move, goal)


@helper
def ascetic(view, move, goal):
    """Put this and two spare traits on one animal, best of all Carnivorous, and feed only the others."""
    if view.phase == "feeding":
        if traits_of_bearer(view, goal) < 3:
            return tend(view, move, goal)
        if move.action in ("feed", "attack", "burn", "pirate", "hibernate") and goal not in move.animal.traits:
            return 0.0 if move.action == "attack" and move.other.owner == view.me else 3.0 - move.animal.fed
        return 1.0 if move.action == "pass" else 0.0
    if plays(move, goal) and not is_played(view, goal) and len(move.animal.traits) + len(view.hand) >= 3:
        return 6.0 + move.animal.need - move.animal.points / 10
    if adds_to_bearer(view, move, goal) and len(move.animal.traits) < 3 and not is_link(move.trait):
        return 3.0 + move.trait.extra_food + (move.trait == "carnivorous")
    return new_animal(move, goal) if len(view.me.animals) == 0 else 0.0


@helper
def hunting_pride(view, move, goal):
    """Once three carnivores are in reach, play them and this card in one round."""
    hunters = having(view.me, "carnivorous")
    cards = max(3 - hunters, 0) + max(3 - len(view.me.animals), 0) + (not is_played(view, goal))
    if hunters + held(view, "carnivorous") < 3 or len(view.hand) < cards:
        is_near = hunters + held(view, "carnivorous") >= 2 and len(view.me.animals) >= 2 and view.deck > DEAL
        return 1.0 if is_near and view.phase == "development" and move.action == "pass" else 0.0
    if hunters < 3 and move.action == "trait" and move.trait == "carnivorous":
        return 7.0 + safety(move.animal)
    if plays(move, goal) and hunters >= 3:
        return 6.0 + safety(move.animal)
    return new_animal(move, goal) if hunters < 3 else 0.0


@helper
def old_age(view, move, goal):
    """With three rounds to go, play this on a safe animal, give it every defence, and feed it first."""
    if not is_played(view, goal) and view.deck <= DEAL:
        return 0.0
    return max(tend(view, move, goal), guard(view, move, goal))


@helper
def big_game(view, move, goal):
    """Put this on a carnivore and kill in every round, one's own animal if need be."""
    if move.action == "use":
        return 9.0
    if move.action == "attack" and goal in move.animal.traits:
        if move.other.owner != view.me:
            return 6.0 - safety(move.other) - 3 * ("poisonous" in move.other.traits)
        return 4.0 if len(move.animal.counters) == 1 and move.other.points <= 3 else 0.0
    if plays(move, goal) and not is_played(view, goal) and not view.last_round:
        is_hunter = "carnivorous" in move.animal.traits
        return 6.0 + is_hunter + safety(move.animal) if is_hunter or held(view, "carnivorous") else 0.0
    return 6.0 if adds_to_bearer(view, move, goal) and move.trait == "carnivorous" else 0.0


@helper
def patience(view, move, goal):
    """Play two animals, their defences and this card, then pass at once in every round but the last."""
    if view.last_round or (view.deck <= DEAL and not is_played(view, goal)):
        return 0.0
    if is_played(view, goal):
        return 9.0 if view.phase == "development" and move.action == "pass" else tend(view, move, goal)
    if len(view.me.animals) < 2 and len(view.hand) > 1:
        return new_animal(move, goal)
    if move.action == "trait" and is_defence(move.trait):
        return 10.0 + safety(move.animal)
    return tend(view, move, goal)


@helper
def shoal(view, move, goal):
    """Give Swimming to every animal that it can, feed the swimmers first, and play this in the last round."""
    if move.action == "trait" and move.trait == "swimming":
        return 10.0 + safety(move.animal) + (goal in move.animal.traits)
    if move.action == "feed" and "swimming" in move.animal.traits and not move.animal.fed:
        return 4.0 + 2 * (goal in move.animal.traits)
    swimmers = having(view.me, "swimming")
    if held(view, "swimming") and swimmers == len(view.me.animals):
        return 0.0 if move.action == "animal" and "swimming" in move.card.traits else new_animal(move, goal)
    if plays(move, goal) and view.last_round and swimmers:
        return 8.0 + safety(move.animal) + ("swimming" in move.animal.traits)
    return tend(view, move, goal) if view.phase == "feeding" else 0.0


@helper
def plague_bearer(view, move, goal):
    """Once a parasite is about, play this, infect the hungriest animals, and hunt or starve them."""
    infected = 0
    for opponent in view.opponents:
        infected += having(opponent, "parasite")
    if not is_played(view, goal):
        return tend(view, move, goal) if infected or held(view, "parasite") else 0.0
    if move.action == "trait" and move.trait == "parasite":
        return 6.0 + move.animal.need - move.animal.fat - 2 * ("hibernation" in move.animal.traits)
    if move.action == "attack" and move.other.owner != view.me and "parasite" in move.other.traits:
        return 0.0 if "poisonous" in move.other.traits else 6.0
    return 3.0 if move.action == "graze" and infected and view.bank > 4 else tend(view, move, goal)


@helper
def simple_life(view, move, goal):
    """Keep three animals, and until the last round hold back the traits that would lose the comparison."""
    room = 99
    for opponent in view.opponents:
        room = min(room, traits_in_play(opponent) + (0 if opponent.passed else opponent.hand // 2))
    room -= traits_in_play(view.me) + (not is_played(view, goal)) + 1
    if view.phase == "feeding":
        return tend(view, move, goal)
    if room < 0 or (view.last_round and len(view.hand) > 6):
        return 0.0
    if move.action == "pass":
        return 0.5 if room == 0 else 0.0
    return max(tend(view, move, goal), new_animal(move, goal) if len(view.me.animals) < 3 else 0.0)


@helper
def mass_extinction(view, move, goal):
    """Play five or six animals when the hand allows, feed this one, and give the others as little as possible."""
    animals = len(view.me.animals)
    if view.phase == "development":
        if animals + len(view.hand) - (not is_played(view, goal)) < 5:
            return 0.0
        return max(tend(view, move, goal), new_animal(move, goal) if animals < 6 else 0.0)
    if animals >= 5 and is_played(view, goal) and move.action in ("feed", "graze", "pass"):
        if move.action == "feed":
            return max(tend(view, move, goal), 2.0 + move.animal.fed + move.animal.points / 20)
        return 1.5 if move.action == "graze" else 1.0
    return tend(view, move, goal)


@helper
def glutton(view, move, goal):
    """Put this on a heavy carnivore, which needs 3 food, and feed it first, on one's own animals if need be."""
    if move.action == "attack" and goal in move.animal.traits and move.animal.need >= 3 > move.animal.food:
        if move.other.owner == view.me:
            return 3.0 if move.other.points <= 3 else 0.0
        return 7.0 - safety(move.other) - 3 * ("poisonous" in move.other.traits)
    if plays(move, goal) and not is_played(view, goal):
        need = move.animal.need + ("carnivorous" not in move.animal.traits and held(view, "carnivorous") > 0)
        need += "high_body_weight" not in move.animal.traits and held(view, "high_body_weight") > 0
        return 8.0 + move.animal.need + safety(move.animal) if need >= 3 else 0.0
    if adds_to_bearer(view, move, goal) and move.animal.need < 3 and move.trait.extra_food == 1:
        return 6.0 + (move.trait == "high_body_weight")
    return tend(view, move, goal)


@helper
def bower(view, move, goal):
    """With two rounds to go, play this on a safe animal, buy a twig in every round, and guard it."""
    if move.action == "use" and move.trait == goal:
        return 9.0
    if not is_played(view, goal) and (view.deck > 2 * DEAL or (view.last_round and len(view.hand) < 3)):
        return 0.0
    return max(tend(view, move, goal), guard(view, move, goal))


@helper
def biodiversity(view, move, goal):
    """Keep three animals, play every trait that they lack, and add this card when eleven are in reach."""
    if view.phase == "feeding":
        return tend(view, move, goal)
    if view.last_round and traits_in_play(view.me) + len(view.hand) < 11:
        return 0.0
    if plays(move, goal):
        return tend(view, move, goal) if view.last_round else 0.0
    if move.action == "trait" and move.animal.owner == view.me and not having(view.me, move.trait):
        return 4.0 + is_defence(move.trait) - 1.5 * move.trait.extra_food + safety(move.animal)
    return new_animal(move, goal) if len(view.me.animals) < 3 and not view.last_round else 0.0


@helper
def giant_killer(view, move, goal):
    """Put this on a carnivore, arm it, make giants with parasites, and attack any giant in reach."""
    if move.action == "attack" and goal in move.animal.traits:
        return 9.0 - safety(move.other) if move.other.owner != view.me and len(move.other.traits) >= 4 else 0.0
    if plays(move, goal) and not is_played(view, goal):
        is_hunter = "carnivorous" in move.animal.traits
        return 6.0 + is_hunter + safety(move.animal) if is_hunter or held(view, "carnivorous") else 0.0
    if adds_to_bearer(view, move, goal) and move.trait in ("carnivorous", "sharp_vision", "high_body_weight"):
        return 5.0 + (move.trait == "carnivorous")
    if move.action == "trait" and move.trait == "parasite" and len(move.animal.traits) == 3:
        for animal in view.me.animals:
            if goal in animal.traits and move.animal in animal.prey:
                return 4.0
    return 0.0


@helper
def long_migration(view, move, goal):
    """With four rounds to go, play this on a safe animal, guard it, and travel whenever it can eat again."""
    if move.action == "use" and move.trait == goal:
        return 9.0 if len(move.animal.counters) < 4 and (view.bank >= 4 or move.animal.fat > 0) else 0.0
    if not is_played(view, goal) and view.deck <= 2 * DEAL:
        return 0.0
    if adds_to_bearer(view, move, goal) and move.trait in ("fat_tissue", "hibernation") and move.animal.stores == 0:
        return 2.5
    return max(tend(view, move, goal), guard(view, move, goal))


@helper
def having(player, trait):
    count = 0
    for animal in player.animals:
        count += trait in animal.traits
    return count


@helper
def traits_in_play(player):
    count = -len(player.links)  # a link is listed at both its ends
    for animal in player.animals:
        count += len(animal.traits)
    return count


@helper
def tend(view, move, goal):
    """What most plans share: play the goal on the safest animal, and feed that animal first."""
    if len(view.me.animals) == 0:
        return new_animal(move, goal)
    if plays(move, goal) and not is_played(view, goal):
        return 8.0 + safety(move.animal)
    return 5.0 if move.action == "feed" and goal in move.animal.traits and not move.animal.fed else 0.0


@helper
def guard(view, move, goal):
    return 3.0 if adds_to_bearer(view, move, goal) and is_defence(move.trait) else 0.0


@helper
def new_animal(move, goal):
    """From a card that no plan is likely to need."""
    if move.action != "animal" or goal in move.card.traits:
        return 0.0
    traits = move.card.traits
    return 2.0 - (is_link(traits[0]) or is_defence(traits[0])) / 2 - len(traits) / 4 - ("carnivorous" in traits) / 2


@helper
def safety(animal):
    total = -animal.need / 10
    for trait in animal.traits:
        total += 0.1 if is_defence(trait) else 0.01
    return total


@helper
def plays(move, goal):
    return move.action == "trait" and move.trait == goal


@helper
def adds_to_bearer(view, move, goal):
    return move.action == "trait" and move.animal.owner == view.me and goal in move.animal.traits


@helper
def is_played(view, goal):
    return traits_of_bearer(view, goal) > 0


@helper
def traits_of_bearer(view, goal):
    for animal in view.me.animals:
        if goal in animal.traits:
            return len(animal.traits)
    return 0


@helper
def held(view, trait):
    count = 0
    for card in view.hand:
        count += trait in card.traits
    return count


@helper
def is_defence(trait):
    return trait in ("swimming", "camouflage", "burrowing", "running", "tail_loss", "poisonous")


@helper
def is_link(trait):
    return trait in ("communication", "cooperation", "symbiosis")
