"""What a move does, as a bot sees it. Each field is a weight that a strategy file can name.

A move's worth is the sum of its effects, each times its weight. "Points" of an animal are all that would be
lost with it. "Leader" is the opponent who stands best.
"""

from typing import Annotated as Is
from typing import NamedTuple


class Abilities(NamedTuple):
    """What is printed on a trait. Nothing here is its name, so that two traits that act alike are played alike."""

    any_trait: Is[float, "every trait"]
    points: Is[float, "each point"]
    extra_food: Is[float, "each token of extra need"]
    hunts: Is[float, "it makes a carnivore"]
    kill_food: Is[float, "each token for a kill"]
    narrows_hunt: Is[float, "it limits what its carrier may attack"]
    unlocks_prey: Is[float, "each tenth of the deck whose protection it overcomes"]
    hides: Is[float, "only attackers with some trait get through"]
    hides_well: Is[float, "the same, more so the rarer that trait is"]
    safe_always: Is[float, "it always protects"]
    safe_when_fed: Is[float, "it protects while fed"]
    safe_when_unfed: Is[float, "it protects while unfed"]
    safe_when_outmatched: Is[float, "it protects from attackers with as many traits"]
    safe_once_attacked: Is[float, "it protects after a first attack"]
    safe_in_herd: Is[float, "it protects in a herd"]
    runs: Is[float, "its chance to run away"]
    mimics: Is[float, "it turns attacks aside"]
    sheds: Is[float, "it gives up a card to survive"]
    evades: Is[float, "it evades an attack"]
    poisons: Is[float, "it poisons its killer"]
    scavenges: Is[float, "each token from others' kills"]
    steals: Is[float, "each token that it can steal"]
    grazes: Is[float, "each token that it can destroy"]
    stores: Is[float, "each token of fat that it holds"]
    sleeps: Is[float, "it can hibernate"]
    forages: Is[float, "each token that it finds by itself"]
    forages_alone: Is[float, "it forages only as the sole carrier"]
    adds_food: Is[float, "each token that it adds to the bank"]
    link: Is[float, "it needs two animals"]
    passes_red: Is[float, "a link that passes red tokens"]
    passes_blue: Is[float, "a link that passes blue tokens"]
    protects: Is[float, "a link that protects"]
    for_opponents: Is[float, "it can be played on an opponent"]

    # Only card text does these. Amounts are those of a usual round, and a loss counts under zero.
    promise: Is[float, "each point that the rest of its text should bring"] = 0.0
    harm: Is[float, "each point that the rest of its text should cost"] = 0.0
    endures: Is[float, "it can do without food"] = 0.0
    deflects: Is[float, "it can turn an attack on an opponent"] = 0.0
    takes_red: Is[float, "each red token that it takes beside its turns"] = 0.0
    eats_red: Is[float, "it lets a carnivore take red tokens"] = 0.0
    more_food: Is[float, "each token that it gets in some other way"] = 0.0
    shared_food: Is[float, "each token for its owner's other animals"] = 0.0
    opposing_food: Is[float, "each token for opponents"] = 0.0
    cards: Is[float, "each card for its owner"] = 0.0
    opposing_cards: Is[float, "each card or animal for opponents"] = 0.0
    births: Is[float, "each new animal for its owner"] = 0.0
    scores: Is[float, "each point that its owner scores"] = 0.0
    opposing_scores: Is[float, "each point that opponents score"] = 0.0
    deaths: Is[float, "each animal that its owner loses"] = 0.0
    opposing_deaths: Is[float, "each animal that opponents lose"] = 0.0
    traits_lost: Is[float, "each trait that its owner loses"] = 0.0
    opposing_traits_lost: Is[float, "each trait that opponents lose"] = 0.0
    guards_others: Is[float, "each other animal that it protects"] = 0.0
    more_attacks: Is[float, "each further attack that it gives"] = 0.0
    outwits: Is[float, "it ignores traits of its prey"] = 0.0
    is_optional: Is[float, "it has a cost that its owner may choose to pay"] = 0.0
    when_played: Is[float, "its text pays as it is played"] = 0.0
    between_rounds: Is[float, "its text pays from round to round"] = 0.0
    when_it_eats: Is[float, "its text pays when it eats"] = 0.0
    when_it_hunts: Is[float, "its text pays when it hunts"] = 0.0
    when_attacked: Is[float, "its text pays when it is attacked"] = 0.0
    when_it_dies: Is[float, "its text pays when it dies"] = 0.0
    at_the_end: Is[float, "its text pays at the end of the game"] = 0.0
    works_face_down: Is[float, "its text works while it lies face down as an animal"] = 0.0


class Cards(NamedTuple):
    in_hand: Is[float, "a card kept in hand before the last round"]
    in_hand_at_the_end: Is[float, "a card left in hand in the last round"]
    spare_copy: Is[float, "keeping a card of which I hold another"]
    final_card: Is[float, "keeping my only card"]


class Stopping(NamedTuple):
    passing: Is[float, "playing no more cards this round"]
    cards_due: Is[float, "each card that I would then be dealt"]


class NewAnimal(NamedTuple):
    animal: Is[float, "a new animal"]
    first: Is[float, "it is my only one"]
    herd_size: Is[float, "each animal that I have already"]
    expected_points: Is[float, "its points, times the chance to feed it along with my others"]
    final_points: Is[float, "the same in the last round"]
    cards_due: Is[float, "each card more in the next deal, times that chance"]
    danger: Is[float, "an opposing carnivore can attack it"]


class Gain(NamedTuple):
    """What any trait does to the animal that gets it."""

    expected_points: Is[float, "each point more that should survive feeding"]
    final_points: Is[float, "the same in the last round"]
    exposure: Is[float, "each of the trait's points that today's carnivores can reach"]
    stacking: Is[float, "each trait card that the animal has already"]


class Cover(NamedTuple):
    safety: Is[float, "each point taken out of the reach of today's carnivores"]
    armour: Is[float, "each point made harder for any carnivore to reach"]


class Hunt(NamedTuple):
    finds_prey: Is[float, "the animal gains something to attack"]
    prey: Is[float, "each animal more that it can attack"]
    best_prey: Is[float, "each point more on its best prey"]
    starving: Is[float, "it becomes a carnivore with nothing to attack"]


class Quarry(NamedTuple):
    stake: Is[float, "each point more on its best prey, as far as that would survive and its owner is my rival"]


class Preparing(NamedTuple):
    best_prey: Is[float, "each point more on the best prey that the animal would have"]
    final_prey: Is[float, "the same in the last round"]


class Diet(NamedTuple):
    fed_chance: Is[float, "the gain in the chance that the animal is fed"]
    hunger: Is[float, "each red token more that its owner must find"]
    crowding: Is[float, "the loss in the chance that its owner feeds every animal"]


class Rivalry(NamedTuple):
    """More of what a trait does to an opponent."""

    leader_points: Is[float, "each point more that the leader should keep"]
    gift_to_leader: Is[float, "each printed point given to the leader"]
    cannot_answer: Is[float, "the owner has passed, or has no cards"]


class Eating(NamedTuple):
    """What tokens do for my animal, wherever they come from."""

    token: Is[float, "each token towards its need"]
    fat: Is[float, "each token stored as fat, before the last round"]
    fed_animal: Is[float, "the animal is fed"]
    points_saved: Is[float, "each point of an animal that is fed"]
    progress: Is[float, "each point of an animal that can still be fed, by the share of its lack that is met"]
    lost_cause: Is[float, "the animal will die all the same"]
    other_means: Is[float, "each point of an animal that could sleep, burn fat or hunt"]
    takes_cover: Is[float, "each point that being fed hides from a carnivore"]
    frees_partner: Is[float, "each point of a hungry animal that waits for this symbiont"]
    link_tokens: Is[float, "each token that its links pass on"]
    link_points_saved: Is[float, "each point of a partner that its links feed"]


class Feeding(NamedTuple):
    feed: Is[float, "taking a red token"]
    forage: Is[float, "foraging"]
    scavenge: Is[float, "scavenging"]
    burn: Is[float, "each token of fat burned"]
    needless_burn: Is[float, "the same where the bank would do, before the last round"]
    hibernate: Is[float, "falling asleep"]
    needless_sleep: Is[float, "the same where the bank would do"]


class Ending(NamedTuple):
    passing: Is[float, "ending my turn"]
    last_chance: Is[float, "each point of my unfed animals, if this pass ends the feeding"]


class Grazing(NamedTuple):
    graze: Is[float, "grazing"]
    starves_opponents: Is[float, "opponents lack more than the bank will hold"]
    starves_me: Is[float, "the loss in my chance to feed every animal"]
    costs_my_fat: Is[float, "I still have room for fat"]


class Stealing(NamedTuple):
    steal: Is[float, "stealing"]
    harm: Is[float, "each point of the opponent's animal, times its chance to be fed"]
    harm_to_leader: Is[float, "the same, if it is the leader's"]
    own_victim: Is[float, "each point of my own victim, times its chance to be fed"]


class Attacking(NamedTuple):
    attack: Is[float, "attacking"]
    kill: Is[float, "the chance to kill an opponent's animal"]
    harm: Is[float, "each point that an opponent should lose, and would have kept"]
    harm_to_leader: Is[float, "the same, if it is the leader's"]
    kills_hunter: Is[float, "the chance to kill a carnivore that has yet to attack"]
    own_prey: Is[float, "the prey is my own"]
    own_loss: Is[float, "each point that I should lose with it, and would have kept"]
    poisoned: Is[float, "each point of my carnivore, times the chance that it is poisoned"]
    escape: Is[float, "each point of my hungry carnivore, times the chance that it gets nothing"]
    redirected: Is[float, "the prey can turn the attack aside"]
    my_scavenger: Is[float, "my scavenger would eat"]
    their_scavenger: Is[float, "an opponent's scavenger would eat"]


class Defending(NamedTuple):
    run: Is[float, "the chance to run away"]
    evade: Is[float, "evading"]
    mimic: Is[float, "turning the attack aside"]
    stand_in_loss: Is[float, "each point that I should lose with the new target"]
    stand_in_poisons: Is[float, "each point of the attacker, if the new target is poisonous"]
    points_spared: Is[float, "each point of the animal that mimics"]
    drop: Is[float, "dropping a card"]
    drop_feeds: Is[float, "each point of an animal that is fed once the card is gone"]
    drop_loses_fat: Is[float, "the card holds fat"]
    drop_wakes: Is[float, "each point of an animal that wakes hungry"]


class Using(NamedTuple):
    """A move that card text gives."""

    use: Is[float, "any such move"]
    main_action: Is[float, "it takes my main action"]
    rations: Is[float, "it can be used only so often in a game, and this is not the last round"]
    gain: Is[float, "each point that it should bring me"]
    loss: Is[float, "each point that it should cost me"]
    help: Is[float, "each point that it should bring opponents"]
    harm: Is[float, "each point that it should cost opponents"]
    cards: Is[float, "each card more in my hand"]
    births: Is[float, "each new animal"]
    scores: Is[float, "each point scored"]
    bank: Is[float, "each token more in the bank"]
    spares: Is[float, "each point of my animal that it saves from an attack"]
    names_a_card: Is[float, "it ignores a card of the prey"]


class Declining(NamedTuple):
    gives_up: Is[float, "each point of an animal that is left to be eaten"]
