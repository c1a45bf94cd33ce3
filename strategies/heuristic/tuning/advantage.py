"""Plays practice games. After each, gives the actor's decisions their advantage (GAE), and the critic its errors."""

from evobalance.sim.jit.kernel import kernel
from evobalance.sim.loop import MOVE_CAP, Seats, play_on
from evobalance.sim.state import Game
from evobalance.sim.table import start_game
from evobalance.sim.vocabulary import ALIVE
from evobalance.strategies.heuristic.tuning.actor import Actor, Sample
from evobalance.strategies.matches import move_round
from evobalance.strategies.network.backprop import backpropagate
from evobalance.strategies.reward import softened_win


@kernel
def play_rollouts(game: Game, seats: Seats, actor: Actor, seed: int, first: int, end: int) -> None:
    """The deciders move round the table from game to game."""
    for number in range(first, end):
        actor.sample_count = actor.decisions = 0
        actor.policy.traced = actor.policy.term_count = actor.critic.traced = actor.critic.term_count = 0
        start_game(game, seed, number)
        if not play_on(game, seats, MOVE_CAP):
            return
        _learn(game, actor)
        move_round(game, seats)


@kernel
def _learn(game: Game, actor: Actor) -> None:
    """Backwards through the game, with the lambda-return of each seat as its target."""
    for seat in range(game.player_count):
        actor.targets[seat] = actor.critic_targets[seat] = softened_win(game, seat, actor.softness)
    for index in range(actor.sample_count - 1, -1, -1):
        sample = actor.samples[index]
        advantage = actor.targets[sample.seat] - sample.estimates[sample.seat] + actor.entropy_bonus * sample.surprisal
        for number in range(sample.first_term, sample.last_term):
            term = actor.policy.terms[number]
            term.weight = term.estimate * sample.weight * advantage
        if sample.last_critic_term > sample.first_critic_term:
            _weigh_errors(game, actor, sample)
        if sample.is_anchor:
            _bootstrap(game, actor.targets, sample, actor.gae_lambda)
            _bootstrap(game, actor.critic_targets, sample, actor.critic_lambda)
    backpropagate(actor.policy, 0, actor.policy.term_count)
    backpropagate(actor.critic, 0, actor.critic.term_count)


@kernel
def _bootstrap(game: Game, targets: list[float], sample: Sample, waiting: float) -> None:
    share = 1 - waiting**sample.decisions
    for seat in range(game.player_count):
        targets[seat] += share * (sample.estimates[seat] - targets[seat])


@kernel
def _weigh_errors(game: Game, actor: Actor, sample: Sample) -> None:
    """Both of the critic's losses are cross-entropies, whose gradient is the plain error."""
    strengths = sample.last_critic_term - game.player_count
    for number in range(sample.first_critic_term, strengths):
        term = actor.critic.terms[number]
        animal = game.animals[term.subject]
        term.weight = (animal.fate == ALIVE or animal.died > sample.round) - term.estimate
    for seat in range(game.player_count):
        actor.critic.terms[strengths + seat].weight = actor.critic_targets[seat] - sample.estimates[seat]
