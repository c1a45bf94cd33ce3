"""Rules 5.12 and 5.13: an attack, its defences and the kill."""

from evobalance.config.card_text.parts import (
    AS_DEFENCE,
    ATTACK_ENDS,
    ATTACK_OFTEN,
    ATTACKS,
    DIES,
    EATS,
    ESCAPE_SHIFT,
    HUNT_WHEN_FULL,
    IGNORE,
    IS_ATTACKED,
    IS_DEFENCELESS,
    IS_EATEN,
    KILL_FOOD,
    LURE,
    MUST_ATTACK,
    NO_CARRION,
    NO_POISON,
    OUTWIT,
    SURVIVES_ATTACK,
    USES_TRAIT,
)
from evobalance.sim.abilities.choices import list_uses
from evobalance.sim.abilities.holding import is_switched_on, listens
from evobalance.sim.abilities.possible import may_stand_in
from evobalance.sim.abilities.standing import credit_standing, ignored_by, is_ignored_now, standing_total, stands
from evobalance.sim.abilities.triggers import notice, notice_loss, notice_use
from evobalance.sim.agenda import add_task, ask_player, drop_task, next_task
from evobalance.sim.animals import (
    animals_of,
    bury,
    clear_away_dead,
    drop_piece,
    has_room,
    is_banned,
    lies_on,
    link_between,
    links_of,
    living,
    other_end,
    spend,
    touches,
)
from evobalance.sim.dice import roll_die
from evobalance.sim.events import add_uses, credit, credit_target, credit_traits, givers, meet, tell
from evobalance.sim.jit.head import bits_in
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.links import give_blue
from evobalance.sim.moves import action_of, offer, other_of, pack, trait_of, with_trait
from evobalance.sim.scavenging import call_scavengers, may_go_first
from evobalance.sim.shelter import credit_lure
from evobalance.sim.state import Animal, Game, Piece, Task
from evobalance.sim.vocabulary import (
    ACTED,
    ALIVE,
    ANSWERED_BY,
    ATTACKS_MADE,
    ATTACKS_STOPPED,
    DEATHS,
    DECLINE,
    DEFENCE,
    DEFENCES,
    DEFEND,
    DEVOUR,
    DROP,
    DROP_LINK,
    EATEN,
    EVADE,
    EVADES,
    FOR_ESCAPE,
    GOT_POISONED,
    KILLS,
    MEAL,
    MIMIC,
    MIMICS,
    NOBODY,
    POISONS,
    RESUME_ATTACK,
    RUN,
    RUNS,
    SCAVENGING,
    SHEDS,
    TARGETED,
    TOKENS_GAINED,
    TOOK,
)

_ENDINGS = 1 << SURVIVES_ATTACK | 1 << ATTACK_ENDS


@kernel
def begin_attack(game: Game, hunter: Animal, prey: Animal, named: int) -> None:
    """`named` is the piece that the hunter will ignore for the rest of the round (9.11), or NOBODY."""
    game.attacks_begun += 1
    game.hunter, game.prey, game.open_attack = hunter.id, prey.id, game.attacks_begun
    game.ignored, game.spared, game.named = 0, NOBODY, NOBODY
    spend(hunter, KILLS)
    if game.rules.has_abilities:
        _count_attack(game, hunter, prey, named)
    if game.counting:
        _credit_attack(game, hunter, prey)
    add_task(game, DEFEND)


@inlined
def strike(game: Game) -> None:
    """Once `begin_attack` has been told all that the attack ignores."""
    notice(game, 1 << ATTACKS, game.hunter, game.prey)
    aim_at(game, game.animals[game.prey])


@rare
def _count_attack(game: Game, hunter: Animal, prey: Animal, named: int) -> None:
    """Text may leave it another."""
    marks = game.marks[hunter.id]
    marks.attacks += 1
    marks.hunts += 1
    if marks.attacks <= standing_total(game, ATTACK_OFTEN, hunter.id, NOBODY, NOBODY):
        hunter.spent &= ~KILLS
    if marks.attacks > 1:
        credit_standing(game, ATTACK_OFTEN, hunter.id, NOBODY, NOBODY)
    if named != NOBODY:
        marks.outwitted = named
        credit_standing(game, OUTWIT, hunter.id, NOBODY, NOBODY)
    credit_standing(game, IGNORE, hunter.id, hunter.id, prey.id)
    credit_standing(game, MUST_ATTACK, hunter.id, NOBODY, NOBODY)
    if not has_room(hunter):
        credit_standing(game, HUNT_WHEN_FULL, hunter.id, NOBODY, NOBODY)
    if stands(game, LURE):
        credit_lure(game, prey)


@kernel
def give_attack_back(game: Game, hunter: Animal) -> None:
    hunter.spent &= ~KILLS
    if game.rules.has_abilities:
        game.marks[hunter.id].attacks -= game.marks[hunter.id].attacks > 0


@kernel
def suspend_attack(game: Game) -> None:
    """Keep the attack in hand, open or not, for when another that is about to begin is over."""
    task = add_task(game, RESUME_ATTACK)
    task.attacker, task.target, task.attack = game.hunter, game.prey, game.open_attack
    task.ignored, task.spared, task.piece = game.ignored, game.spared, game.named


@rare
def resume_attack(game: Game, task: Task) -> None:
    game.hunter, game.prey, game.open_attack = task.attacker, task.target, task.attack
    game.ignored, game.spared, game.named = task.ignored, task.spared, task.piece
    drop_task(game)


@kernel
def _credit_attack(game: Game, hunter: Animal, prey: Animal) -> None:
    """Also to the hunter's traits without which it could not attack this prey."""
    needed = 0
    for trait in bits_in(hunter.traits if prey.protected_unless else 0):
        needed |= (game.rules.traits[trait].counts_as & prey.protected_unless != 0) << trait
    credit_traits(game, givers(game, hunter, KILLS) | needed, ATTACKS_MADE, 1)
    credit_target(game, givers(game, hunter, KILLS), hunter, prey)
    for trait in bits_in(prey.traits if needed else 0):
        for answer in bits_in(needed):
            is_overcome = game.rules.traits[trait].protected_unless & game.rules.traits[answer].counts_as != 0
            game.meetings[ANSWERED_BY, trait, answer] += is_overcome


@kernel
def credit_defence(game: Game, traits: int) -> None:
    add_uses(game, traits, ATTACKS_STOPPED, 1)
    meet(game, givers(game, game.animals[game.hunter], KILLS), ANSWERED_BY, traits)


@kernel
def credit_taking(game: Game, traits: int, piece: Piece) -> None:
    """To shed a card is an answer to it only if an opponent put it there."""
    meet(game, traits, TOOK, 1 << piece.trait)
    meet(game, (piece.played_by != game.animals[piece.animal].owner) << piece.trait, ANSWERED_BY, traits)


@inlined
def _credit_answer(game: Game, prey: Animal, power: int) -> None:
    add_uses(game, givers(game, prey, power), ACTED, 1)
    credit_defence(game, givers(game, prey, power))


@kernel
def aim_at(game: Game, prey: Animal) -> None:
    game.prey, prey.targeted_in = prey.id, game.open_attack
    tell(game, TARGETED, prey.id, game.hunter, 0)
    notice(game, 1 << IS_ATTACKED, prey.id, game.hunter)


@kernel
def stop_attack(game: Game) -> None:
    """With no food."""
    number, game.open_attack = game.open_attack, 0
    _notice_survivors(game, number)


@inlined
def _notice_survivors(game: Game, attack: int) -> None:
    if game.listening & _ENDINGS:
        for number in living(game):
            if game.animals[number].targeted_in == attack:
                notice(game, _ENDINGS, number, game.hunter)


@kernel
def ask_for_defence(game: Game) -> None:
    hunter, prey = game.animals[game.hunter], game.animals[game.prey]
    if game.open_attack == 0 or hunter.fate != ALIVE or prey.fate != ALIVE:
        drop_task(game)
        if game.open_attack != 0:
            stop_attack(game)
    elif (prey.powers & DEFENCES or listens(game, AS_DEFENCE)) and list_defences(game) > 0:
        ask_player(game, prey.owner, DEFENCE)
    else:
        _overpower(game, hunter, prey)


@inlined
def _answers_of(game: Game, prey: Animal) -> tuple[int, int, int]:
    """Its powers, `escape_faces` and `shed_food`, but for the cards that the attacker ignores."""
    if game.rules.has_abilities and prey.powers & (DEFENCES | POISONS):
        hunter = game.animals[game.hunter]
        is_named = (game.named != NOBODY) | (game.spared != NOBODY) | (game.marks[hunter.id].outwitted != NOBODY)
        if is_named or game.ignored | ignored_by(game, hunter, prey):
            return _answers_left(game, prey)
    return int(prey.powers), int(prey.escape_faces), int(prey.shed_food)


@rare
def _answers_left(game: Game, prey: Animal) -> tuple[int, int, int]:
    heeded = defending = 0  # traits
    for number in range(game.piece_count):
        if lies_on(game.pieces[number], prey.id):
            heeded |= (not is_ignored_now(game, number, False)) << game.pieces[number].trait
            defending |= (not is_ignored_now(game, number, True)) << game.pieces[number].trait
    granted = game.marks[prey.id].granted & ~(game.ignored | ignored_by(game, game.animals[game.hunter], prey))
    heeded, defending = heeded | granted, defending | granted & ~(0 if game.spared == NOBODY else 1 << game.spared)
    powers = escape_faces = shed_food = 0
    for number in bits_in(heeded):
        trait = game.rules.traits[number]
        if not is_switched_on(game, number, prey):
            continue
        if defending >> number & 1:
            is_cheaper = trait.powers & SHEDS and (not powers & SHEDS or trait.shed_food < shed_food)
            shed_food, escape_faces = (
                trait.shed_food if is_cheaper else shed_food,
                max(escape_faces, trait.escape_faces),
            )
            powers |= trait.powers
        powers |= trait.powers & POISONS
    return powers & prey.powers, escape_faces, shed_food


@kernel
def list_defences(game: Game) -> int:
    prey = game.animals[game.prey]
    owner, ready = game.players[prey.owner], _answers_of(game, prey)[0] & ~prey.spent
    count = offer(game, 0, pack(RUN, prey.id, 0), ready & RUNS != 0 and prey.ran_in != game.open_attack)
    count = offer(game, count, pack(EVADE, prey.id, 0), ready & EVADES != 0)
    if ready & MIMICS and prey.mimicked_in != game.open_attack:
        for number in animals_of(owner):
            count = offer(game, count, pack(MIMIC, prey.id, number), may_stand_in(game, game.animals[number]))
    if ready & SHEDS:
        for number in bits_in(prey.traits):
            trait = game.rules.traits[number]
            move = pack(DROP, prey.id, prey.id) | with_trait(number)
            count = offer(game, count, move, trait.droppable and not trait.is_link)
        for number in links_of(owner):
            link = game.pieces[number]
            if touches(link, prey.id) and game.rules.traits[link.trait].droppable:
                move = pack(DROP_LINK, prey.id, other_end(link, prey.id)) | with_trait(link.trait)
                count = offer(game, count, move, True)
    if not listens(game, AS_DEFENCE):
        return count
    total, is_optional = list_uses(game, count, 1 << AS_DEFENCE, prey.owner)
    return offer(game, total, DECLINE, count == 0 < total and is_optional)  # rule 9.6


@kernel
def apply_defence(game: Game, move: int) -> None:
    hunter, prey = game.animals[game.hunter], game.animals[game.prey]
    action, (_, escape_faces, shed_food) = action_of(move), _answers_of(game, prey)
    if listens(game, USES_TRAIT) and action != DECLINE:
        power = RUNS if action == RUN else MIMICS if action == MIMIC else EVADES if action == EVADE else SHEDS
        notice_use(game, prey.id, givers(game, prey, power))
    if action == RUN:
        prey.ran_in = game.open_attack
        credit_standing(game, ESCAPE_SHIFT, prey.id, hunter.id, prey.id)
        shift = standing_total(game, ESCAPE_SHIFT, prey.id, hunter.id, prey.id)
        if roll_die(game, FOR_ESCAPE) + shift > 6 - escape_faces:
            _credit_answer(game, prey, RUNS)
            stop_attack(game)
    elif action == MIMIC:
        prey.mimicked_in = game.open_attack
        if game.rules.mimicry_once_per_round:
            spend(prey, MIMICS)
        _credit_answer(game, prey, MIMICS)
        credit_target(game, givers(game, prey, MIMICS), prey, game.animals[other_of(move)])
        aim_at(game, game.animals[other_of(move)])
    elif action == EVADE:
        spend(prey, EVADES)
        give_attack_back(game, hunter)
        _credit_answer(game, prey, EVADES)
        stop_attack(game)
    elif action in (DROP, DROP_LINK):
        dropped = _piece_to_drop(game, prey, trait_of(move), game.animals[other_of(move)])
        _credit_answer(game, prey, SHEDS)
        credit_taking(game, givers(game, prey, SHEDS), game.pieces[dropped])
        drop_piece(game, dropped)
        notice_loss(game, dropped)
        drop_task(game)
        _serve_meal(game, shed_food, False)
    elif action == DECLINE:
        _overpower(game, hunter, prey)
    else:
        raise NotImplementedError("an attack has no rule for this answer")


@kernel
def _piece_to_drop(game: Game, prey: Animal, trait: int, partner: Animal) -> int:
    if game.rules.traits[trait].is_link:
        return link_between(game, trait, prey, partner)
    number = prey.newest_piece
    while game.pieces[number].removed or game.pieces[number].trait != trait:
        number = game.pieces[number].previous
    return number


@inlined
def _overpower(game: Game, hunter: Animal, prey: Animal) -> None:
    if listens(game, IS_DEFENCELESS):
        task = next_task(game)
        task.kind, task.target = DEVOUR, prey.id
        notice(game, 1 << IS_DEFENCELESS, prey.id, hunter.id)
    else:
        _kill(game, hunter, prey)


@rare
def devour(game: Game, task: Task) -> None:
    """Unless text has ended or turned the attack at the last moment."""
    hunter, prey = game.animals[game.hunter], game.animals[game.prey]
    task.kind = DEFEND
    if game.open_attack != 0 and prey.id == task.target and hunter.fate == prey.fate == ALIVE:
        _kill(game, hunter, prey)


@kernel
def _kill(game: Game, hunter: Animal, prey: Animal) -> None:
    tokens = max(hunter.kill_food + standing_total(game, KILL_FOOD, hunter.id, hunter.id, prey.id), 0)
    credit_standing(game, KILL_FOOD, hunter.id, hunter.id, prey.id)
    is_poisonous = _answers_of(game, prey)[0] & POISONS != 0 and not is_banned(game, hunter, NO_POISON)
    if game.rules.has_abilities:
        game.marks[hunter.id].kills += 1
    add_uses(game, givers(game, hunter, KILLS), DEATHS, 1)
    bury(game, prey, EATEN)
    clear_away_dead(game)
    if is_poisonous:
        hunter.poisoned = True
        credit(game, prey, POISONS, DEATHS, 1)
        meet(game, givers(game, hunter, KILLS), ANSWERED_BY, givers(game, prey, POISONS))
        tell(game, GOT_POISONED, hunter.id, prey.id, 0)
    drop_task(game)
    if not is_banned(game, prey, NO_CARRION):
        call_scavengers(game, hunter.owner)
    _serve_meal(game, tokens, True)
    notice(game, 1 << IS_EATEN | 1 << DIES, prey.id, hunter.id)


@inlined
def _serve_meal(game: Game, tokens: int, is_kill: bool) -> None:
    """The attack is over. What its last step has triggered comes before the food (9.21)."""
    task = add_task(game, MEAL)
    task.count, task.attack, task.step, task.is_kill = tokens, game.open_attack, NOBODY, is_kill
    game.open_attack = 0


@kernel
def eat_meal(game: Game, task: Task) -> None:
    hunter, tokens, attack, is_kill = game.animals[game.hunter], task.count, task.attack, task.is_kill
    if game.rules.owner_orders_tokens and is_kill and task.step == NOBODY and may_go_first(game, hunter):
        ask_player(game, hunter.owner, SCAVENGING)
        return
    drop_task(game)
    if hunter.fate == ALIVE:
        add_uses(game, givers(game, hunter, KILLS), TOKENS_GAINED, give_blue(game, hunter, tokens))
    if is_kill:
        notice(game, 1 << EATS, hunter.id, game.prey)
        notice(game, 1 << ATTACK_ENDS, game.prey, hunter.id)
    _notice_survivors(game, attack)
