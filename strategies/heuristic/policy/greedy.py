"""The heuristic bot: it makes the move that is worth most by its weights."""

from evobalance.sim.jit.kernel import kernel
from evobalance.sim.state import Game
from evobalance.strategies.choosing import best_index, is_about_cards, move_at, prune
from evobalance.strategies.heuristic.features.standings import rank_players
from evobalance.strategies.heuristic.features.survey import survey
from evobalance.strategies.heuristic.features.table_embedding import embed_table
from evobalance.strategies.heuristic.policy.development import evaluate_development
from evobalance.strategies.heuristic.policy.feeding import evaluate_feeding_move
from evobalance.strategies.heuristic.policy.state import PolicyState
from evobalance.strategies.heuristic.policy.uses import evaluate_idling, evaluate_use, is_of_text


@kernel
def choose_by_weights(game: Game, policy: PolicyState) -> int:
    """It fills `policy.moves`, and their `worths` if there is a choice to make."""
    if not is_about_cards(game):
        prune(game, policy, policy.reads_signals)
        if policy.move_count == 1:
            return policy.moves[0]
    survey(game, policy)
    if policy.reads_signals:
        rank_players(game, policy)
    table = embed_table(game, policy)
    if is_about_cards(game):
        evaluate_development(game, policy, table)
    else:
        for index in range(policy.move_count):
            move = policy.moves[index]
            if is_of_text(move):
                policy.worths[index] = evaluate_use(game, policy, table, move) + evaluate_idling(
                    game, policy, table, move
                )
            else:
                policy.worths[index] = evaluate_feeding_move(game, policy, table, move)
    return move_at(game, policy, best_index(game, policy))
