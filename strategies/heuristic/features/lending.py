"""Lets a bot see card text as it sees keys.

During a decision, each animal is lent the powers that come nearest to its sentences. All that reads an animal
then takes its text into account, for its owner and for its enemies, and rules without text pay nothing.
"""

from evobalance.config.limits import MAX_ABILITIES
from evobalance.sim.abilities.conditions import could_hold, means_animal
from evobalance.sim.abilities.holding import in_play, is_used_up, works
from evobalance.sim.abilities.naming import row_of, set_scene
from evobalance.sim.animals import living
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.state import SECRETS, Animal, Game, Held
from evobalance.sim.vocabulary import KILLS, NOBODY, SAFE_ALWAYS, SHEDS
from evobalance.strategies.heuristic.layout import IDLE
from evobalance.strategies.heuristic.policy.state import Loan, PolicyState


@inlined
def lend(game: Game, policy: PolicyState) -> None:
    """Call `take_back` before the game goes on."""
    if game.held_count > 0:
        _lend(game, policy)


@rare
def _lend(game: Game, policy: PolicyState) -> None:
    for seat in range(game.player_count):
        policy.original_powers[seat] = game.players[seat].powers
        policy.original_links[seat] = game.players[seat].blue_links
    for held in in_play(game):
        loan = policy.loans[held.row]
        if (loan.is_lent or loan.shelter_step != NOBODY) and _is_at_work(game, loan, held):
            if loan.is_lent:
                animal = _borrower(game, policy, held.animal)
                if loan.powers & ~animal.powers & SHEDS:
                    animal.shed_food = loan.shed_food
                animal.powers |= loan.powers
                animal.counts_as |= loan.counts_as
                animal.protected_unless |= loan.protected_unless
                animal.escape_faces = max(animal.escape_faces, loan.escape_faces)
                game.players[animal.owner].powers |= loan.powers
                game.players[animal.owner].blue_links += loan.spared_tokens
            if loan.shelter_step != NOBODY and could_hold(game, game.scene):
                _shelter_others(game, policy, loan)


@inlined
def _is_at_work(game: Game, loan: Loan, held: Held) -> bool:
    """As far as the player to move may know. It leaves `game.scene` set."""
    is_hidden = held.piece >= SECRETS and game.animals[held.animal].owner != game.to_move
    if is_hidden or (loan.is_early and game.in_turns) or not works(game, held.piece, held.animal):
        return False
    set_scene(game.scene, held, NOBODY, NOBODY)
    is_spent = is_used_up(game, row_of(game, game.scene), held.piece)
    return not is_spent and (not loan.is_tested or could_hold(game, game.scene))


@kernel
def _shelter_others(game: Game, policy: PolicyState, loan: Loan) -> None:
    who = row_of(game, game.scene).steps[loan.shelter_step].who
    for number in living(game):
        if means_animal(game, game.scene, who, number):
            _borrower(game, policy, number).powers |= SAFE_ALWAYS


@kernel
def _borrower(game: Game, policy: PolicyState, number: int) -> Animal:
    if not policy.has_borrowed[number]:
        policy.has_borrowed[number], policy.borrowers[policy.borrower_count] = True, number
        policy.originals[number] = game.animals[number]
        policy.borrower_count += 1
    return game.animals[number]


@inlined
def take_back(game: Game, policy: PolicyState) -> None:
    if policy.borrower_count > 0:
        _take_back(game, policy)


@rare
def _take_back(game: Game, policy: PolicyState) -> None:
    for number in head(policy.borrowers, policy.borrower_count):
        game.animals[number] = policy.originals[number]
        policy.has_borrowed[number] = False
    for seat in range(game.player_count):
        game.players[seat].powers = policy.original_powers[seat]
        game.players[seat].blue_links = policy.original_links[seat]
    policy.borrower_count = 0


@inlined
def variant_on(game: Game, policy: PolicyState, trait: int, animal: Animal) -> int:
    """The trait's number, plus IDLE if its text would not work on this animal as things stand."""
    return trait + IDLE if policy.conditional >> trait & 1 and _is_idle(game, policy, trait, animal) else trait


@rare
def _is_idle(game: Game, policy: PolicyState, trait: int, animal: Animal) -> bool:
    scene = game.scene
    scene.animal, scene.die = animal.id, 0
    scene.attacker = scene.target = scene.that = scene.chosen = NOBODY
    for row in range(trait * MAX_ABILITIES, trait * MAX_ABILITIES + game.rules.traits[trait].ability_count):
        loan, scene.row = policy.loans[row], row
        lacks_teeth = loan.needs_a_hunter and animal.powers & KILLS == 0
        is_lonely = loan.needs_company and game.players[animal.owner].animal_count == 1
        if lacks_teeth or is_lonely or (loan.is_tested and not could_hold(game, scene)):
            return True
    return False
