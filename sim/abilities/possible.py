"""Whether an effect would do anything, and whether a cost can be paid."""

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts as p
from evobalance.config.limits import MAX_BANK, MAX_NUMBER
from evobalance.sim.abilities.conditions import amount_of, means_animal, means_player
from evobalance.sim.abilities.counts import holder_of
from evobalance.sim.abilities.naming import named_animal, named_player, row_of, set_subject, you
from evobalance.sim.abilities.noting import note_cap
from evobalance.sim.abilities.piles import card_of_piece, find_discard, has_room_for_a_return
from evobalance.sim.abilities.rows import Step
from evobalance.sim.animals import (
    can_be_robbed,
    can_eat,
    closed_to,
    has_place,
    is_banned,
    is_discarded,
    is_fed,
    is_ready,
    lies_on,
    living,
    room_in,
    touches,
    unplayable_on,
)
from evobalance.sim.hands import can_give_birth, cards_left, may_add_animal
from evobalance.sim.jit.head import bits_in
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.links import can_feed, can_get_blue
from evobalance.sim.shelter import hunts_when_full, may_attack, may_attack_ignoring
from evobalance.sim.state import ON_PLAYERS, SECRETS, Animal, Game, Task
from evobalance.sim.vocabulary import ALIVE, COUNTER_CAP, DEVELOPMENT, DROPPED, KILLS, NO_TRAIT, NOBODY


@inlined
def is_passed_over(scene: Task, step: Step) -> bool:
    """It belongs to another alternative than the one that is taken."""
    return step.option != 0 and scene.option != 0 and step.option != scene.option


@kernel
def subject_from(game: Game, scene: Task, step: Step, cursor: int) -> tuple[int, int]:
    """A step's next subject, or NOBODY, and the cursor after it. Start at 0."""
    is_left_out = scene.step != step.place if scene.is_part else is_passed_over(scene, step)
    if is_left_out or (cursor > 0 and (scene.is_part or step.who.kind != a.EACH)):
        return NOBODY, cursor
    if step.who.kind == a.PICKED:
        return scene.picked if scene.is_part else NOBODY, 1
    if scene.is_part:
        return scene.seat if step.is_of_player else scene.subject, 1
    if step.who.kind != a.EACH:
        return named_player(game, scene, step.who) if step.is_of_player else named_animal(game, scene, step.who), 1
    if step.is_of_player:
        for seats_on in range(cursor, game.player_count):
            seat = (game.turn_player + seats_on) % game.player_count
            if means_player(game, scene, step.who, seat):
                return seat, seats_on + 1
        return NOBODY, cursor
    for number in living(game):
        if number >= cursor and means_animal(game, scene, step.who, number):
            return int(number), number + 1
    return NOBODY, cursor


@kernel
def can_happen(game: Game, scene: Task, step: Step) -> bool:
    """With the choices that the scene has. For a step that may yet ask for some, see `asking.is_possible`."""
    subject, cursor = subject_from(game, scene, step, 0)
    while subject != NOBODY and not can_happen_to(game, scene, step, subject):
        subject, cursor = subject_from(game, scene, step, cursor)
    return subject != NOBODY


@kernel
def can_happen_to(game: Game, scene: Task, step: Step, subject: int) -> bool:
    set_subject(game, scene, step, subject)
    if step.has_amount and amount_of(game, scene, step) == 0:
        return False
    if step.is_of_player:
        return _can_happen_to_player(game, scene, step, subject)
    if step.is_of_table:
        return _can_happen_at_table(game, scene, step)
    animal = game.animals[subject]
    if step.which and step.lasts:
        holder, number = holder_of_card(game, scene, step, subject), card_taken(scene, step)
        is_named = holder != NOBODY and number != NOBODY
        return animal.fate == ALIVE and is_named and may_be_taken(game, scene, step, game.animals[holder], number)
    if step.which:
        return _can_take_a_card(game, scene, step, animal)
    if step.kind in (p.RETURN_ANIMAL, p.TAKE_FROM_UNDER, p.HATCH, p.COME_BACK):
        return _can_bring_back(game, scene, step, animal)
    return animal.fate == ALIVE and _can_happen_to_animal(game, scene, step, animal)


@inlined
def _can_happen_to_player(game: Game, scene: Task, step: Step, seat: int) -> bool:
    kind, player = step.kind, game.players[seat]
    if kind == p.DRAW:
        return game.drawn < game.deck_size and player.bans >> p.NO_DRAWS & 1 == 0
    if kind == p.BIRTH:
        return can_give_birth(game, seat)
    if kind in (p.DISCARD_CARD, p.PASS_CARDS):
        return can_lose_a_card(game, scene, seat)
    if kind == p.STEAL_CARD:
        has_loot = False
        for victim in range(game.player_count):
            has_loot |= (
                victim != seat and can_lose_a_card(game, scene, victim) and means_player(game, scene, step.whom, victim)
            )
        return has_loot
    if kind in (p.GAIN_COUNTERS, p.LOSE_COUNTERS):
        return _can_change_counters(game, scene, step, ON_PLAYERS + seat, kind == p.GAIN_COUNTERS)
    if kind == p.ACT_AGAIN:
        return game.in_turns and game.main_action_done and seat == game.turn_player
    if kind == p.PLAY_AGAIN:
        is_in_turn = game.stage == DEVELOPMENT and seat == game.turn_player and not player.passed
        return is_in_turn and (game.took_action or seat != game.mover)
    if kind == p.GO_FIRST:
        return seat != game.first
    return not step.picks_card or _can_move_own_card(game, scene, step, seat)


@inlined
def can_lose_a_card(game: Game, scene: Task, seat: int) -> bool:
    is_guarded = game.players[seat].bans >> p.NO_CARD_LOSS & 1 != 0 and seat != you(game, scene)
    return game.players[seat].hand_size > 0 and not is_guarded


@kernel
def _can_move_own_card(game: Game, scene: Task, step: Step, seat: int) -> bool:
    """Some card, whichever is then chosen."""
    kind, trait = step.kind, row_of(game, scene).trait
    if kind == p.TAKE_DISCARD:
        has_one = False
        for card in range(game.rules.card_count * (game.players[seat].discards > 0)):
            has_one = has_one or find_discard(game, seat, card, False)
        return has_one and has_room_for_a_return(game, trait)
    if not can_lose_a_card(game, scene, seat):
        return False
    if kind == p.GIVE_CARD:
        taker = named_player(game, scene, step.whom)
        return taker != NOBODY and taker != seat
    if kind == p.PUT_BACK:
        return cards_left(game) > 0 and has_room_for_a_return(game, trait)
    return may_add_animal(game, game.players[seat])


@kernel
def _can_change_counters(game: Game, scene: Task, step: Step, holder: int, is_gain: bool) -> bool:
    counters = game.counters[holder].of[step.counter]
    is_cut_short = is_gain and counters + amount_of(game, scene, step) > MAX_NUMBER
    note_cap(game, COUNTER_CAP, row_of(game, scene).trait, is_cut_short)
    return counters < MAX_NUMBER if is_gain else counters > 0


@inlined
def _can_happen_at_table(game: Game, scene: Task, step: Step) -> bool:
    if step.kind in (p.ADD_TO_BANK, p.TAKE_FROM_BANK):
        return game.bank < MAX_BANK if step.kind == p.ADD_TO_BANK else game.bank > 0
    if step.kind == p.END_FEEDING:
        return game.in_turns and not game.is_last_turn
    if step.kind == p.MAKE_LAST_ROUND:
        return not game.last_round
    if step.kind == p.LIE_LOOSE:
        return _is_at_hand(game, scene)
    if step.kind not in (p.STOP_ATTACK, p.REDIRECT):
        return step.kind != p.MILL or cards_left(game) > 0
    is_open = game.open_attack != 0 and game.hunter == scene.attacker and game.prey == scene.target
    if step.kind == p.STOP_ATTACK or not is_open:
        return is_open
    stand_in = named_animal(game, scene, step.whom)
    return stand_in != NOBODY and may_stand_in(game, game.animals[stand_in])


@inlined
def _can_happen_to_animal(game: Game, scene: Task, step: Step, animal: Animal) -> bool:
    kind = step.kind
    if kind == p.GET_BLUE:
        return can_get_blue(game, animal)
    if kind == p.TAKE_RED:
        return can_feed(game, animal)
    if kind in (p.GAIN_FAT, p.LOSE_FAT):
        return animal.fat < animal.stores if kind == p.GAIN_FAT else animal.fat > 0
    if kind == p.LOSE_FOOD:
        return animal.food > 0 and not _is_proof(game, step, animal, p.NO_FOOD_LOSS)
    if kind == p.STEAL_FOOD:
        return tokens_to_steal(game, scene, step, animal) > 0
    if kind == p.FALL_ASLEEP:
        return not (animal.asleep or is_banned(game, animal, p.NO_SLEEP))
    if kind == p.POISON:
        return not (animal.poisoned or is_banned(game, animal, p.NO_POISON))
    if kind == p.KILL:
        return not _is_proof(game, step, animal, p.NO_KILLING)
    if kind == p.SURVIVE:
        return not is_fed(animal)
    if kind == p.TURN_OVER:
        return not game.pieces[SECRETS + animal.id].removed and has_place(game, animal, game.rules.traits[step.trait])
    if kind == p.ATTACK_AGAIN:
        return game.marks[animal.id].attacks > 0
    if kind == p.ATTACK_NOW:
        prey = prey_of(game, scene, step, animal)
        named = scene.chosen_piece if row_of(game, scene).attack_step != NOBODY else NOBODY
        return prey != NOBODY and may_attack_ignoring(game, animal, game.animals[prey], ignored_in(step), named)
    if kind in (p.ADD_COUNTERS, p.REMOVE_COUNTERS):
        return _can_change_counters(game, scene, step, holder_of(scene, step.who, animal.id), kind == p.ADD_COUNTERS)
    if kind == p.CHANGE_SIDES:
        seat = named_player(game, scene, step.whom)
        is_welcome = seat != NOBODY and seat != animal.owner and may_add_animal(game, game.players[seat])
        return is_welcome and has_room_for_a_return(game, row_of(game, scene).trait)
    if kind in (p.CURE, p.WAKE):
        return animal.poisoned if kind == p.CURE else animal.asleep
    if kind == p.MUTATE or (kind == p.PUT_UNDER and step.way == p.FROM_THE_DECK):
        return cards_left(game) > 0
    if kind in (p.PUT_UNDER, p.DISCARD_FROM_UNDER):
        return (game.players[you(game, scene)].hand_size if kind == p.PUT_UNDER else game.marks[animal.id].under) > 0
    return _can_gain_a_trait(game, scene, step, animal) if kind in (p.PLAY_AS_TRAIT, p.GAIN_TRAIT) else True


@rare
def _can_gain_a_trait(game: Game, scene: Task, step: Step, animal: Animal) -> bool:
    """By what all can see: to be asked for a card, or not to be, must not say which cards the player has."""
    seat, trait = you(game, scene), row_of(game, scene).trait
    if step.kind == p.GAIN_TRAIT:
        return can_be_given(game, animal, step.trait, seat) and has_room_for_a_return(game, trait)
    if (scene.is_part and scene.played == NO_TRAIT) or playable_on(game, step, animal, seat) == 0:
        return False
    if step.way == p.FROM_THE_DISCARDS:
        return game.players[seat].discards > 0 and has_room_for_a_return(game, trait)
    return game.players[seat].hand_size > 0


@rare
def playable_on(game: Game, step: Step, animal: Animal, seat: int) -> int:
    """The traits that the step lets this player play there."""
    traits = step.traits & (game.rules.on_own if animal.owner == seat else game.rules.on_opponents)
    traits &= ~(game.rules.links | unplayable_on(game, animal, seat))
    for trait in bits_in(traits):
        traits &= ~((not has_place(game, animal, game.rules.traits[trait])) << trait)
    return traits


@inlined
def _is_proof(game: Game, step: Step, animal: Animal, ban: int) -> bool:
    return is_banned(game, animal, ban) and not step.is_cost


@kernel
def _can_bring_back(game: Game, scene: Task, step: Step, animal: Animal) -> bool:
    """Of an animal that may be dead."""
    marks = game.marks[animal.id]
    if step.kind in (p.TAKE_FROM_UNDER, p.HATCH):
        return marks.under > 0 and (step.kind != p.HATCH or may_add_animal(game, game.players[animal.owner]))
    is_kept = animal.fate == ALIVE and is_banned(game, animal, p.NO_KILLING)
    if step.kind == p.COME_BACK:
        is_kept = animal.fate == ALIVE or not may_add_animal(game, game.players[animal.owner])
    has_a_card = animal.card != NOBODY and not (marks.is_taken or is_kept)
    return has_a_card and has_room_for_a_return(game, row_of(game, scene).trait)


@kernel
def can_pay(game: Game, scene: Task, cost: Step) -> bool:
    """In full."""
    animal, kind = game.animals[scene.animal], cost.kind
    if kind in (p.DISCARD_CARD, p.PAY):
        owner = game.players[animal.owner]
        return (owner.score if kind == p.PAY else owner.hand_size) >= cost.amount
    if kind in (p.LOSE_FOOD, p.LOSE_FAT):
        return animal.fate == ALIVE and (animal.food if kind == p.LOSE_FOOD else animal.fat) >= cost.amount
    if kind == p.LOSE_COUNTERS:
        return game.counters[ON_PLAYERS + animal.owner].of[cost.counter] >= cost.amount
    if kind == p.REMOVE_COUNTERS:
        counters = game.counters[holder_of(scene, cost.who, animal.id)].of[cost.counter]
        return animal.fate == ALIVE and counters >= cost.amount
    if kind == p.DISCARD_FROM_UNDER:
        return animal.fate == ALIVE and game.marks[animal.id].under >= cost.amount
    return can_happen_to(game, scene, cost, scene.animal)


@kernel
def may_stand_in(game: Game, animal: Animal) -> bool:
    """It could become the target of the attack in hand."""
    if animal.id == game.prey or animal.fate != ALIVE:
        return False
    if game.ignored == 0 and game.named == NOBODY:
        return may_attack(game, game.animals[game.hunter], animal)
    return may_attack_ignoring(game, game.animals[game.hunter], animal, game.ignored, game.named)


@kernel
def prey_of(game: Game, scene: Task, step: Step, hunter: Animal) -> int:
    """The animal that the step names, if it lives and the hunter has an attack to make."""
    prey = named_animal(game, scene, step.whom)
    can_hunt = game.in_turns and hunter.fate == ALIVE and is_ready(hunter, KILLS)
    can_hunt = can_hunt and (can_eat(game, hunter) or hunts_when_full(game, hunter))
    return prey if can_hunt and prey != NOBODY and game.animals[prey].fate == ALIVE else NOBODY


@inlined
def ignored_in(step: Step) -> int:
    return 0 if step.trait == NOBODY else 1 << step.trait


@kernel
def tokens_to_steal(game: Game, scene: Task, step: Step, thief: Animal) -> int:
    number = named_animal(game, scene, step.whom)
    if number == NOBODY or game.animals[number].fate != ALIVE or not can_get_blue(game, thief):
        return 0
    victim = game.animals[number]
    if is_banned(game, thief, p.NO_STEALING) or not can_be_robbed(game, victim):
        return 0
    loot = (victim.food - victim.burned) * (victim.id != thief.id)
    return min(step.amount, loot, room_in(thief) if is_fed(thief) else thief.need - thief.food)


@inlined
def card_taken(scene: Task, step: Step) -> int:
    """NOBODY if it takes several, or one that is yet to be chosen."""
    if step.which in (a.THIS_CARD, a.THAT_CARD):
        return scene.piece if step.which == a.THIS_CARD else scene.that_piece
    return NOBODY if takes_all(step) or (step.is_late and not scene.is_part) else scene.chosen_piece


@inlined
def holder_of_card(game: Game, scene: Task, step: Step, subject: int) -> int:
    return named_animal(game, scene, step.whom) if step.kind == p.GRANT else subject


@inlined
def takes_all(step: Step) -> bool:
    """Or one that nobody names or chooses."""
    return step.which in a.UNCHOSEN_CARDS


@kernel
def _can_take_a_card(game: Game, scene: Task, step: Step, holder: Animal) -> bool:
    for number in range(0, game.piece_count * takes_all(step)):  # from 0, so that it is signed
        if can_take_card(game, scene, step, holder, number):
            return True
    return card_taken(scene, step) != NOBODY and can_take_card(game, scene, step, holder, card_taken(scene, step))


@kernel
def can_take_card(game: Game, scene: Task, step: Step, holder: Animal, number: int) -> bool:
    piece = game.pieces[number]
    if step.kind != p.DISCARD_TRAIT and step.which == a.THIS_CARD and holder.id == scene.animal:
        is_there = _is_at_hand(game, scene)
    else:
        is_there = may_be_taken(game, scene, step, holder, number)
    if not is_there or step.kind == p.DISCARD_TRAIT:
        return is_there
    if step.kind in (p.RETURN_TRAIT, p.SHUFFLE_TRAIT):
        has_a_hand = step.whom.kind == 0 or named_player(game, scene, step.whom) != NOBODY
        has_a_place = has_a_hand if step.kind == p.RETURN_TRAIT else cards_left(game) > 0
        has_a_card = number < SECRETS and card_of_piece(game, piece) != NOBODY
        return has_a_place and has_a_card and has_room_for_a_return(game, row_of(game, scene).trait)
    taker = named_animal(game, scene, step.whom)
    is_other = taker != NOBODY and taker != holder.id and game.animals[taker].fate == ALIVE
    return is_other and can_be_given(game, game.animals[taker], piece.trait, you(game, scene))


@kernel
def can_be_given(game: Game, animal: Animal, number: int, seat: int) -> bool:
    """A trait, by that player's ability."""
    trait = game.rules.traits[number]
    return not trait.is_link and has_place(game, animal, trait) and closed_to(game, animal, seat) >> number & 1 == 0


@kernel
def may_be_taken(game: Game, scene: Task, step: Step, holder: Animal, number: int) -> bool:
    """The card is the animal's, and of the kind that the step takes. One that has just gone with it can still move."""
    piece = game.pieces[number]
    if step.which == a.THAT_CARD and step.kind != p.DISCARD_TRAIT:
        is_there = touches(piece, holder.id) and (is_discarded(piece) or not piece.removed)
    elif holder.fate == ALIVE or step.kind == p.DISCARD_TRAIT:
        is_there = lies_on(piece, holder.id)
    else:
        went_with_it = piece.fate != DROPPED and piece.left_in == game.turn
        is_there = touches(piece, holder.id) and is_discarded(piece) and went_with_it
    is_there &= step.traits >> piece.trait & 1 != 0
    if not is_there or step.which == a.THIS_CARD:
        return is_there
    is_guarded = holder.fate == ALIVE and _is_proof(game, step, holder, p.NO_TRAIT_LOSS)
    if not step.lasts and (is_guarded or not game.rules.traits[piece.trait].droppable):
        return False
    if step.which in (a.OTHER_CARD, a.ALL_OTHER_CARDS):
        return number != scene.piece
    if step.which in (a.OWN_CARD, a.FOREIGN_CARD):
        return (piece.played_by == holder.owner) == (step.which == a.OWN_CARD)
    return True


@inlined
def _is_at_hand(game: Game, scene: Task) -> bool:
    """This card is on this animal, or went with it to the discards."""
    piece = game.pieces[scene.piece]
    return touches(piece, scene.animal) and (not piece.removed or (scene.is_posthumous and is_discarded(piece)))
