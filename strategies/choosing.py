"""What every bot that weighs its moves does alike: which it need not judge, and how it picks among the rest.

Animals without traits that have the same owner and the same hunger are *twins*, and the oldest stands for them all.
One that card text has changed is like no other, nor is one of my own whose face-down card has an ability.
"""

from typing import Protocol

from evobalance.sim.animals import is_fed
from evobalance.sim.development import may_link
from evobalance.sim.hands import kinds_in_hand
from evobalance.sim.jit.head import head
from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.moves import action_of, animal_of, other_of, pack, trait_of, with_card, with_trait
from evobalance.sim.rng import mix
from evobalance.sim.state import Animal, Game
from evobalance.sim.vocabulary import (
    ATTACK,
    BURN,
    DEVELOPMENT,
    DISCARDING,
    FEED,
    GRAZE,
    HIBERNATE,
    NOBODY,
    PLAY_LINK,
    PLAY_TRAIT,
    PROTECTS,
    SAFE_WHEN_FED,
    SHEDS,
)


class Judged(Protocol):
    """A bot's record, once it has weighed its moves."""

    me: int
    move_count: int
    moves: list[int]  # a trait's is without its card
    worths: list[float]
    card_worths: list[float]  # of keeping each that I hold
    prices: list[float]  # by trait: the least such worth of a card with it


@inlined
def is_about_cards(game: Game) -> bool:
    return (game.phase == DEVELOPMENT) | (game.phase == DISCARDING)


@inlined
def twin_bit(game: Game, animal: Animal) -> int:
    """The same bit for twins, and none for an animal that can have no twin."""
    is_bare = (animal.cards == 0) & (not animal.poisoned)
    return (is_bare and not (game.rules.has_abilities and _is_marked(game, animal))) << 2 * animal.owner + is_fed(
        animal
    )


@inlined
def _is_marked(game: Game, animal: Animal) -> bool:
    marks = game.marks[animal.id]
    has_my_secret = marks.has_secret & (animal.owner == game.to_move)
    is_changed = animal.powers | marks.under | marks.granted | marks.bonus | marks.need_shift != 0
    return has_my_secret | is_changed | (game.rules.counter_count > 0)


@kernel
def is_main_end(game: Game, link: int, animal: Animal, other: Animal) -> bool:
    """The end that matters more is looked at closely. Either end can be the one that a link protects."""
    is_greater = (animal.points > other.points) | ((animal.points == other.points) & (animal.id < other.id))
    return is_greater | game.rules.traits[link].is_directed


@inlined
def link_move(game: Game, link: int, animal: Animal, other: Animal, twins: int) -> int:
    """The move that links the two, or NOBODY if it is not legal, or is judged at the other end or for a twin."""
    is_turned = game.rules.traits[link].is_directed | (other.id < animal.id)
    first, second = (other, animal) if is_turned else (animal, other)
    is_new = is_main_end(game, link, animal, other) & (twins & twin_bit(game, other) == 0)
    is_judged = is_new and may_link(game, link, first, second)
    return pack(PLAY_LINK, first.id, second.id) | with_trait(link) if is_judged else NOBODY


@inlined
def prune(game: Game, bot: Judged, is_wary: bool) -> None:
    """Copy the listed moves into `bot.moves`, but for twins', those that can wait, and a wary bot's rash ones."""
    can_wait = _actions_that_can_wait(game)
    count, twins, hunter = 0, 0, NOBODY
    for move in head(game.moves, game.move_count):
        action, animal = action_of(move), game.animals[animal_of(move)]
        if action == ATTACK:
            twins, hunter = twins * (animal.id == hunter), animal.id
            prey = game.animals[other_of(move)]
            if is_wary and prey.owner == animal.owner and _is_rash(game, animal, prey):
                continue
            twin = twin_bit(game, prey)
        else:
            twin = twin_bit(game, animal) * (action == FEED)
        is_urgent = (animal.powers & (SAFE_WHEN_FED | PROTECTS) != 0) & (action != GRAZE)
        bot.moves[count] = move
        count += (twins & twin == 0) & (is_urgent | (can_wait >> action & 1 == 0))
        twins |= twin
    bot.move_count = count


@inlined
def _is_rash(game: Game, hunter: Animal, prey: Animal) -> bool:
    """An attack on a greater animal of my own, which the bank may yet feed."""
    return action_of(game.moves[0]) == FEED and prey.points > hunter.points and prey.powers & SHEDS == 0


@inlined
def _actions_that_can_wait(game: Game) -> int:
    """A bit for each. Free ones can follow a red token in this turn, and a player who acts gets another (5.5)."""
    may_feed = action_of(game.moves[0]) == FEED
    gets_another_turn = (may_feed | game.acted) & (not game.rules.empty_bank_ends_feeding)
    return may_feed << GRAZE | (may_feed | gets_another_turn) << HIBERNATE | (may_feed & gets_another_turn) << BURN


@kernel
def best_index(game: Game, bot: Judged) -> int:
    """An index into `bot.moves`."""
    best, most, is_tied = 0, bot.worths[0], False
    for index in range(1, bot.move_count):
        worth = bot.worths[index]
        is_tied = (worth == most) | (is_tied & (worth < most))
        best, most = (index, worth) if worth > most else (best, most)
    luckiest = -1
    for index in range(bot.move_count if is_tied else 0):
        luck = _tie_break(game, bot.moves[index]) if bot.worths[index] == most else -1
        best, luckiest = (index, luck) if luck > luckiest else (best, luckiest)
    return best


@inlined
def _tie_break(game: Game, choice: int) -> int:
    """Ties go by a hash, which draws no random number: barring one move then changes no other choice."""
    return mix(game.players[game.to_move].stream ^ game.moves_made, choice)


@kernel
def move_at(game: Game, bot: Judged, index: int) -> int:
    """A trait is played from the card that I can best spare."""
    move = bot.moves[index]
    if action_of(move) not in (PLAY_TRAIT, PLAY_LINK):
        return move
    cheapest, luckiest, trait = 0, -1, trait_of(move)
    for card in kinds_in_hand(game.players[bot.me]):
        will_do = (game.rules.cards[card].printed >> trait & 1 != 0) & (bot.card_worths[card] <= bot.prices[trait])
        luck = _tie_break(game, card) * will_do - (not will_do)
        cheapest, luckiest = (int(card), luck) if luck > luckiest else (cheapest, luckiest)
    return move | with_card(cheapest)
