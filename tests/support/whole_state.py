"""Checks all that must be true of any game at any moment, working from the rules and not from the engine's sums."""

from collections import Counter, namedtuple
from functools import cache

import numpy as np

from evobalance.config.card_text import parts
from evobalance.config.limits import MAX_BANK, MAX_LEGAL_MOVES
from evobalance.sim import vocabulary as v
from evobalance.sim.state import ON_PLAYERS
from evobalance.sim.step import list_moves

_MAY_SLEEP_ON = {parts.FALL_ASLEEP, parts.MUTE, parts.SWITCH_OFF, parts.GRANT, parts.BAN}
_FEEDS_EARLY = {parts.GET_BLUE, parts.TAKE_RED, parts.BIRTH, parts.PLAY_AS_ANIMAL, parts.KEEP_FOOD}
_PLAYS_CARDS = {parts.PLAY_AS_ANIMAL, parts.HATCH, parts.MUTATE, parts.COME_BACK, parts.PLAY_AS_TRAIT}
_FILLS_HANDS = {parts.DRAW, parts.STEAL_CARD, parts.GIVE_CARD, parts.TAKE_DISCARD, parts.TAKE_FROM_UNDER}
_FILLS_HANDS |= {parts.RETURN_TRAIT, parts.RETURN_ANIMAL, parts.PASS_CARDS}


@cache
def _row_type(names):
    return namedtuple("Row", names)


def _rows(records):
    """Plain tuples, which are far quicker to read than records."""
    return [_row_type(records.dtype.names)(*row) for row in records.tolist()]


def position_of(game):
    """All that play can depend on or leave behind, in a form to compare."""
    scalars = game.dtype.names[: game.dtype.names.index("players")]
    players = [
        [np.asarray(value).tolist() for value in (*player[:-5], player.hand)]
        + [player.kinds[: player.kind_count].tolist(), player.animals[: player.animal_count].tolist()]
        + [player.links[: player.link_count].tolist()]
        for player in _rows(game.players[: game.player_count])
    ]
    lists = game.animals[: game.animal_count], game.pieces[: game.piece_count], game.deck[: game.drawn]
    lists += game.deck["card"][game.drawn : game.deck_size + game.set_aside], game.discarded[: game.discard_count]
    lists += game.held[: game.held_count], game.marks[: game.animal_count * game.rules.has_abilities]
    lists += game.tasks["kind"][: game.task_count], game.lasting[: game.lasting_count]
    if game.rules.counter_count:
        lists += game.counters["of"][: game.animal_count], game.counters["of"][ON_PLAYERS:][: game.player_count]
    return [game[name] for name in scalars], players, [records.tolist() for records in lists]


@cache
def _effects_in(rules):
    """What the text of these rules can do, and so which of the checks below it may rightly break."""
    return {step.kind for trait in rules.traits_and_game for ability in trait.abilities for step in ability.steps}


def check_state(game, rules, cards):
    """`cards` is how many the game began with."""
    players = _rows(game.players[: game.player_count])
    animals, pieces = _rows(game.animals[: game.animal_count]), _rows(game.pieces[: game.piece_count])
    living = {animal.id: animal for animal in animals if animal.fate == v.ALIVE}
    on_table = {number: piece for number, piece in enumerate(pieces) if not piece.removed}

    _check_cards(game, players, animals, pieces, cards)
    carried = {number: [] for number in living}
    for piece in on_table.values():
        assert (piece.animal != piece.partner) == (rules.traits[piece.trait].link is not None)
        assert living[piece.animal].owner == living[piece.partner].owner
        assert game.chain_count or not (piece.offers_animal or piece.offers_partner)
        for end in {piece.animal, piece.partner}:
            carried[end].append(piece)
    for animal in living.values():
        _check_animal(game, rules, animal, carried[animal.id])
    for seat, player in enumerate(players):
        _check_player(game, rules, seat, player, animals, pieces)

    assert (game.task_count > 0) == (game.phase not in (v.DEVELOPMENT, v.FEEDING, v.OVER))
    assert game.chain_count == game.tasks["kind"][: game.task_count].tolist().count(v.OFFERS)
    assert game.triggered_count == 0
    assert game.task_count or not game.open_attack
    assert game.loose_count == sum(piece.is_loose for piece in pieces)
    assert 0 <= game.bank <= MAX_BANK
    assert game.added_food == sum(rules.traits[piece.trait].adds_food for piece in on_table.values())
    is_last = game.drawn == game.deck_size or game.round == rules.rounds
    assert game.last_round == is_last or (game.last_round and parts.MAKE_LAST_ROUND in _effects_in(rules))
    assert game.task_count or (game.discarded["taker"][: game.discard_count] == v.NOBODY).all()
    count = list_moves(game)
    assert (count == 0) == (game.phase == v.OVER)
    assert count <= MAX_LEGAL_MOVES
    assert len(np.unique(game.moves[:count])) == count
    assert game.living[: game.living_count].tolist() == list(living)
    _check_shortcuts(game, game.moves[:count].tolist())


def _check_shortcuts(game, moves):
    """What the engine has noted in order to list less must hide no move."""
    player, nothing_to_steal = game.players[game.to_move], game.nothing_to_steal
    usable, player.usable, game.nothing_to_steal = player.usable, player.powers, False
    assert game.moves[: list_moves(game)].tolist() == moves
    player.usable, game.nothing_to_steal = usable, nothing_to_steal


def _check_cards(game, players, animals, pieces, cards):
    held, cards = sum(player.hand_size for player in players), cards - game.put_back * (cards == game.deck_size)
    pieces = [piece for piece in pieces if not (piece.is_spare or piece.is_taken)]
    animals = [animal for animal in animals if not _is_taken(game, animal)]
    assert game.deck_size - game.drawn + held + len(animals) + len(pieces) + game.discard_count == cards
    played = [thing.card for thing in (*animals, *pieces, *game.discarded[: game.discard_count])]
    if v.NOBODY not in played and game.deck_size - game.put_back == cards:  # dealt, and not laid out
        in_hands = sum(player.hand for player in players)
        found = Counter(played) + Counter(dict(enumerate(in_hands.tolist())))
        deck = game.deck["card"][: game.deck_size]
        put_back = deck[(np.asarray(game.is_put_back[: game.deck_size]) > 0) & bool(game.put_back)]
        assert found + Counter(put_back.tolist()) == Counter(deck[: game.drawn].tolist())


def _is_taken(game, animal):
    return game.rules.has_abilities and game.marks[animal.id].is_taken


def _check_animal(game, rules, animal, pieces):
    traits = [rules.traits[piece.trait] for piece in pieces]
    assert animal.traits == sum({1 << piece.trait for piece in pieces})
    assert animal.cards == len(traits) <= game.rules.traits_per_animal
    marks, effects = game.marks[animal.id], _effects_in(rules)
    works = not animal.powers & v.MUTED
    assert works or parts.MUTE in effects
    need = max(1 + sum(trait.extra_food for trait in traits) + marks.need_shift * (parts.NEED in effects), 1)
    need = 0 if parts.BE_FED in effects and marks.bans >> parts.NO_NEED & 1 else need
    assert animal.need == need + marks.beyond
    assert 0 <= marks.beyond <= marks.appetite * (parts.OVEREAT in effects)
    assert not marks.beyond or animal.food >= need
    points = rules.animal_points + sum(trait.points for trait in traits)
    assert animal.points == max(points + marks.points_shift * (parts.POINTS in effects), 0)
    off, granted = (marks.off, marks.granted) if effects else (0, 0)
    extra = [trait for bit, trait in enumerate(rules.traits) if (granted & ~off & ~animal.traits) >> bit & 1]
    working = extra + [rules.traits[piece.trait] for piece in pieces if not off >> piece.trait & 1]
    may_store = not (effects and marks.bans >> parts.NO_FAT & 1)
    assert animal.stores == sum(trait.stores for trait in traits + extra) * may_store
    assert not effects or marks.under == game.discarded["under"][: game.discard_count].tolist().count(animal.id)
    assert 0 <= animal.burned <= animal.food <= animal.need
    assert 0 <= animal.fat <= animal.stores
    assert bool(animal.powers & v.KILLS) == (works and any(trait.kill_food is not None for trait in working))
    assert not animal.asleep or any(trait.sleeps for trait in traits) or effects & _MAY_SLEEP_ON
    guards = [piece for piece in pieces if rules.traits[piece.trait].link == "protects" and piece.partner == animal.id]
    assert animal.symbionts == len(guards) * works * any(trait.link == "protects" for trait in working)
    if game.phase in (v.DEVELOPMENT, v.OVER):
        assert not animal.food or effects & _FEEDS_EARLY
        assert not animal.asleep or parts.FALL_ASLEEP in effects
        assert not animal.poisoned or parts.POISON in effects

    repeats = Counter((piece.trait, frozenset((piece.animal, piece.partner))) for piece in pieces)
    assert all(copies == 1 or rules.traits[trait].stackable for (trait, _), copies in repeats.items())
    for trait in {trait.name: trait for trait in traits if trait.excludes}.values():
        others = {name for other in traits if other is not trait for name in (other.name, *other.counts_as)}
        assert others.isdisjoint(trait.excludes)


def _check_player(game, rules, seat, player, animals, pieces):
    own_animals = [animal for animal in animals if animal.owner == seat]
    own_pieces = {number: piece for number, piece in enumerate(pieces) if animals[piece.animal].owner == seat}
    living = [animal.id for animal in own_animals if animal.fate == v.ALIVE]
    kept = {number: rules.traits[piece.trait] for number, piece in own_pieces.items() if not piece.removed}
    assert player.animals[: player.animal_count].tolist() == living
    assert player.links[: player.link_count].tolist() == [number for number, trait in kept.items() if trait.link]
    assert player.blue_links == sum(trait.link == "blue" for trait in kept.values())
    effects, is_over = _effects_in(rules), game.phase == v.OVER
    banked = rules.round_points * sum((one.died or game.round + is_over) - one.born for one in own_animals)
    bonus = sum(game.marks[number].bonus for number in living) * (parts.POINTS in effects)
    on_table = rules.animal_points * len(living) + sum(trait.points for trait in kept.values()) + bonus
    is_banking_known = not (rules.round_points and effects)  # text can stop play in the middle of an extinction
    if not effects & {parts.SCORE, parts.PAY} and is_banking_known:
        assert player.score == (max(banked + on_table, 0) if is_over else banked + on_table)
    unplayed = sum(
        one.player == seat and one.under not in living and one.taker == v.NOBODY
        for one in _rows(game.discarded[: game.discard_count])
    )
    lost = sum(
        piece.removed and not (piece.is_loose or piece.is_spare or piece.is_taken) for piece in own_pieces.values()
    )
    dead = sum(animal.fate != v.ALIVE and not _is_taken(game, animal) for animal in own_animals)
    assert player.discards == unplayed + dead + lost
    assert len(living) <= game.rules.animal_limit
    may_hold_more = game.task_count or effects & _FILLS_HANDS
    assert may_hold_more or player.hand_size <= game.rules.hand_limit
    plays = [one.born for one in own_animals if not (effects and game.marks[one.id].is_born)]
    plays += [piece.played_in for piece in pieces if piece.played_by == seat and not piece.is_spare]
    assert plays.count(game.round) <= game.rules.cards_per_round or effects & _PLAYS_CARDS
    assert all(animals[number].powers & ~player.powers & (1 << v.POWERS) - 1 == 0 for number in living)
    assert player.hand.min() >= 0
    assert player.hand_size == player.hand.sum()
    assert sorted(player.kinds[: player.kind_count].tolist()) == player.hand.nonzero()[0].tolist()
