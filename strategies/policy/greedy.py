"""The heuristic bot: it makes the move that is worth most by its weights."""

from evobalance.sim.hands import kinds_in_hand
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.moves import action_of, trait_of, with_card
from evobalance.sim.rng import mix
from evobalance.sim.state import Game
from evobalance.sim.vocabulary import PLAY_LINK, PLAY_TRAIT
from evobalance.strategies.features.lending import lend, take_back
from evobalance.strategies.features.standings import rank_players
from evobalance.strategies.features.survey import survey
from evobalance.strategies.features.table_embedding import embed_table, is_about_cards
from evobalance.strategies.policy.development import evaluate_development
from evobalance.strategies.policy.feeding import evaluate_feeding_move
from evobalance.strategies.policy.pruning import prune_feeding
from evobalance.strategies.policy.state import PolicyState
from evobalance.strategies.policy.uses import evaluate_idling, evaluate_use, is_of_text


@kernel
def choose_by_weights(game: Game, policy: PolicyState) -> int:
    if not evaluate_moves(game, policy):
        return policy.moves[0]
    take_back(game, policy)
    return move_at(game, policy, best_index(game, policy))


@inlined
def evaluate_moves(game: Game, policy: PolicyState) -> bool:
    """Fill `policy.moves`, and their `worths` if there is a choice to make. If there is, call `take_back`."""
    if not is_about_cards(game):
        prune_feeding(game, policy)
        if policy.move_count == 1:
            return False
    look_round(game, policy)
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
    return True


@inlined
def look_round(game: Game, policy: PolicyState) -> None:
    lend(game, policy)
    survey(game, policy)
    if policy.reads_signals:
        rank_players(game, policy)


@kernel
def best_index(game: Game, policy: PolicyState) -> int:
    """An index into `policy.moves`."""
    best, most, is_tied = 0, policy.worths[0], False
    for index in range(1, policy.move_count):
        worth = policy.worths[index]
        is_tied = (worth == most) | (is_tied & (worth < most))
        best, most = (index, worth) if worth > most else (best, most)
    luckiest = -1
    for index in range(policy.move_count if is_tied else 0):
        luck = _tie_break(game, policy.moves[index]) if policy.worths[index] == most else -1
        best, luckiest = (index, luck) if luck > luckiest else (best, luckiest)
    return best


@inlined
def _tie_break(game: Game, choice: int) -> int:
    """Ties go by a hash, which draws no random number: barring one move then changes no other choice."""
    return mix(game.players[game.to_move].stream ^ game.moves_made, choice)


@kernel
def move_at(game: Game, policy: PolicyState, index: int) -> int:
    """A trait is played from the card that I can best spare."""
    move = policy.moves[index]
    if action_of(move) not in (PLAY_TRAIT, PLAY_LINK):
        return move
    cheapest, luckiest, trait = 0, -1, trait_of(move)
    for card in kinds_in_hand(game.players[policy.me]):
        will_do = (game.rules.cards[card].printed >> trait & 1 != 0) & (
            policy.card_worths[card] <= policy.prices[trait]
        )
        luck = _tie_break(game, card) * will_do - (not will_do)
        cheapest, luckiest = (int(card), luck) if luck > luckiest else (cheapest, luckiest)
    return move | with_card(cheapest)
