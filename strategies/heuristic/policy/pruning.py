"""The legal moves that a heuristic bot does not bother to judge: repeats, follies, and those that can wait."""

from evobalance.config.card_text.parts import AS_DEFENCE, ATTACK_NOW
from evobalance.sim.abilities.holding import in_play
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.moves import action_of, animal_of, other_of
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import ATTACK, FEED, GRAZE, NOBODY, PROTECTS, SAFE_WHEN_FED, SHEDS
from evobalance.strategies.choosing import actions_that_can_wait, twin_bit
from evobalance.strategies.heuristic.policy.state import PolicyState


@inlined
def prune_feeding(game: Game, policy: PolicyState) -> None:
    """Copy the listed moves that are worth judging into `policy.moves`."""
    can_wait = actions_that_can_wait(game)
    count, twins, hunter = 0, 0, NOBODY
    for move in head(game.moves, game.move_count):
        action, animal = action_of(move), game.animals[animal_of(move)]
        if action == ATTACK:
            twins, hunter = twins * (animal.id == hunter), animal.id
            prey = game.animals[other_of(move)]
            if policy.reads_signals and prey.owner == animal.owner and _is_rash(game, policy, animal, prey):
                continue
            twin = twin_bit(game, prey)
        else:
            twin = twin_bit(game, animal) * (action == FEED)
        is_urgent = (animal.powers & (SAFE_WHEN_FED | PROTECTS) != 0) & (action != GRAZE)
        policy.moves[count] = move
        count += (twins & twin == 0) & (is_urgent | (can_wait >> action & 1 == 0))
        twins |= twin
    policy.move_count = count


@kernel
def _is_rash(game: Game, policy: PolicyState, hunter: Animal, prey: Animal) -> bool:
    """An attack on my own animal: one that must fight back, or a greater one that the bank may yet feed."""
    powers = prey.powers
    for held in in_play(game):
        if held.animal == prey.id and held.trigger == AS_DEFENCE:
            row = game.rules.rows[held.row]
            powers |= policy.loans[held.row].powers
            for step in head(row.steps, row.step_count):
                if step.kind == ATTACK_NOW and not row.is_optional:
                    return True
    return action_of(game.moves[0]) == FEED and prey.points > hunter.points and powers & SHEDS == 0
