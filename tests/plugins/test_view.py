"""The view says what is on the table, and says the same compiled and plain."""

import re
from collections import Counter
from pathlib import Path

import pytest
from case_boards import laid_out
from hypothesis import given
from planted_games import rules_with
from positions_in_play import Table
from random_rules import seeded, tables
from result_checks import simulate

import evobalance
from evobalance.config.rulesets.load import load_rules
from evobalance.sim.state import NO_PLAYER
from evobalance.sim.vocabulary import DEFENCE, NOBODY
from evobalance.stories.notation import Notation
from evobalance.strategies.plugins import view as kinds
from evobalance.strategies.plugins.handles import Handle

ROOT = Path(__file__).parents[2]
PROMISED = {
    "view": "me players opponents first animals hand discards barred loose deck round last_round phase bank food_dice "
    "food_bonus food_roll attacker target",
    "player": "seat score hand discards passed animals links counters",
    "animal": "owner card traits trait_cards used prey points need food burned fat stores fed can_eat asleep slept "
    "poisoned hidden counters card_counters under cards_under",
    "link": "trait animal other",
    "move": "action card trait animal other fat sentence partner player named named_end option",
    "card": "traits",
    "trait": "points extra_food",
}


def looks(table, games, **keywords):
    """(view, moves) at positions of real games."""
    given = []
    decider = table.decider(
        evobalance.strategy(compiled=False)(lambda view, moves, rng: given.append((view, moves)) or 0)
    )
    for _ in table.positions(games, **keywords):
        table.ask(decider)
        yield given.pop()


def check_view(table, view, moves):
    """Against the rules of the game and the case notation, not against the code that fills the view."""
    game, rules, me = table.game, table.rules, view.me
    notation = Notation(rules, game)
    notation.label_newborn(game.animal_count)
    assert [str(move) for move in moves] == [notation.write(int(move)) for move in game.moves[: game.move_count]]
    assert [player.seat for player in view.players] == list(range(1, table.players + 1))
    assert [p.seat - 1 for p in (me, *view.opponents)] == [
        (game.to_move + n) % table.players for n in range(table.players)
    ]
    assert rules.first_player != "left" or view.first.seat - 1 == (view.round - 1) % table.players
    assert list(view.animals) == [animal for player in view.players for animal in player.animals]
    assert (len(view.hand), len(view.discards)) == (me.hand, me.discards)
    assert (view.bank, view.last_round) == (game.bank, view.deck == 0 or view.round == rules.rounds)
    assert (view.target is not None) == (game.phase == DEFENCE) == (view.attacker is not None)
    assert view.target is None or (view.target.owner is me and view.target in view.attacker.prey)
    held = Counter(map(str, view.hand))
    assert held == {card.name: n for card, n in zip(rules.cards, game.players[game.to_move].hand, strict=False) if n}

    cards, played = view.deck, game.animals[: game.animal_count]
    for player in view.players:
        links = list(player.links)
        cards += player.hand + player.discards + sum(1 + len(animal.traits) for animal in player.animals) - len(links)
        on_table = sum(animal.points for animal in player.animals) - sum(link.trait.points for link in links)
        rounds = [(one.died or game.round) - one.born for one in played if one.owner == player.seat - 1]
        assert player.score == on_table + rules.round_points * sum(rounds)
        assert all(link.trait in link.animal.traits and link.trait in link.other.traits for link in links)
    assert cards == game.deck_size
    for animal in view.animals:
        check_animal(rules, animal, view)
    for move in moves:
        check_move(move, view)


def check_animal(rules, animal, view):
    traits = [trait for trait in rules.traits for each in animal.traits if each == trait.name]
    assert animal.need == 1 + sum(trait.extra_food for trait in animal.traits)
    assert animal.points == rules.animal_points + sum(trait.points for trait in traits)
    assert animal.fat <= animal.stores == sum(trait.stores for trait in traits)
    assert animal.fed == (animal.food == animal.need or animal.asleep)
    assert animal.burned <= animal.food
    assert (animal.card is not None) == (animal.owner is view.me)
    assert all(trait in card.traits for trait, card in zip(animal.traits, animal.trait_cards, strict=True))
    assert all(trait in animal.traits for trait in animal.used)
    assert not animal.prey or any(trait.kill_food is not None for trait in traits)


def check_move(move, view):
    assert (view.phase == "development") == (move.action in ("animal", "trait", "discard")) or move.action == "pass"
    assert move.card is None or move.card in view.hand
    assert move.action != "feed" or move.animal.can_eat
    assert move.action != "attack" or move.other in move.animal.prey
    assert move.action != "hibernate" or not move.animal.slept
    assert move.action != "pirate" or move.other.food > move.other.burned
    assert move.action not in ("run", "mimic", "drop", "evade") or move.animal is view.target


@pytest.mark.parametrize(("source", "players"), [("default", 3), (ROOT / "examples" / "expansion.toml", 6)])
def test_the_view_shows_the_table(source, players):
    table = Table(load_rules(source), players)
    for view, moves in looks(table, games=2, every=4):
        check_view(table, view, moves)


@seeded(10)
@given(tables(texts=0))
def test_the_view_shows_the_table_under_any_rules(drawn):
    table = Table(*drawn)
    for _, (view, moves) in zip(range(6), looks(table, games=1, every=25), strict=False):
        check_view(table, view, moves)


@seeded(8)
@given(tables())
def test_the_view_tells_abilities_as_cases_do(drawn):
    table = Table(*drawn)
    for _, (view, moves) in zip(range(40), looks(table, games=1, every=50), strict=False):
        game, notation = table.game, Notation(table.rules, table.game)
        notation.label_newborn(game.animal_count)
        written = [notation.write(int(move)) for move in game.moves[: game.move_count]]
        assert all(str(move) == text or move.action == "claim" for move, text in zip(moves, written, strict=True))
        assert all(move.text in move.trait.text and move.text for move in moves if move.action == "use")
        spares = sum(
            piece.is_spare and (piece.is_loose or not piece.removed) for piece in game.pieces[: game.piece_count]
        )
        on_table = sum(len(animal.traits) + 1 + animal.under for animal in view.animals) + len(view.loose) - spares
        held = sum(player.hand + player.discards - len(player.links) for player in view.players)
        assert len(view.discards) == view.me.discards
        milled = game.discarded["player"][: game.discard_count].tolist().count(NO_PLAYER)
        passed = (game.discarded["taker"][: game.discard_count] != NOBODY).sum()
        assert view.deck + on_table + held + milled + passed == game.deck_size - game.put_back
        assert all(len(animal.cards_under) == animal.under * (animal.owner is view.me) for animal in view.animals)


@pytest.mark.slow
def test_counters_and_answers_are_shown():
    text = (
        "Once a round, as a free action, put 2 age counters on this animal "
        "and either collect 1 prize counter or put 1 mark counter on this card."
    )
    mine = {"animals": {"A": {"traits": ["x"], "card_counters": {"mark": 1}}}, "counters": {"prize": 3}}
    _, board = laid_out({"set": {"deck.x": 4, "traits.x.text": text}, "phase": "feeding", "player": [mine, {}]})
    board.make(board.by_reading()["use x A"])
    table, given = Table(board.rules, 2), []
    table.game = board.game
    table.list_moves()
    table.ask(
        table.decider(evobalance.strategy(compiled=False)(lambda view, moves, rng: given.extend((view, moves)) or 0))
    )
    view, moves = given
    shown = (view.animals[0].counters, view.animals[0].card_counters, view.me.counters)
    assert [list(map(str, counters)) for counters in shown] == [["age"] * 2, ["mark"], ["prize"] * 3]
    assert [(str(move), move.action == "choose", move.option) for move in moves] == [
        ("choose 1", True, 1),
        ("choose 2", True, 2),
    ]


def test_the_largest_table_is_not_cut_off():
    cards = dict.fromkeys(("symbiosis", "carnivorous", "fat_tissue", "running", "grazing"), 99)
    rules = rules_with(cards | {"piracy": 5}, alone=True, **{"game.hand_size": 99})
    table = Table(rules, 4)

    @evobalance.strategy
    def breeder(view, moves, rng):
        """Plays animals, and keeps its links for last."""
        for index, move in enumerate(moves):
            if move.action == "animal" and "symbiosis" not in move.card.traits:
                return index
        return 0

    view, moves = next(looks(table, games=1, every=380, bots=[breeder]))
    assert len(view.animals) == 379
    assert len(moves) > 90 * 89
    check_view(table, view, moves)


def test_what_has_happened_in_the_round_is_shown():
    table, slept, seen = Table(load_rules("default"), 4), {}, set()
    for view, moves in looks(table, games=12, bots=["predator", "provider", "random"]):
        if view.attacker:
            assert "carnivorous" in view.attacker.used
        for move in moves:
            assert move.action != "attack" or "carnivorous" not in move.animal.used
        for animal in view.animals:
            if animal.asleep:
                slept[table.game.number, str(animal)] = view.round
                assert not animal.slept
            elif slept.get((table.game.number, str(animal))) == view.round - 1:
                assert animal.slept
            seen |= {name for name in ("slept", "poisoned", "used", "burned") if getattr(animal, name)}
        passed = [player.passed for player in view.players]
        assert not view.me.passed
        assert sum(passed) == (table.game.passes if view.phase == "development" or not table.game.acted else 0)
        assert (view.food_dice, view.food_bonus) == (2, 2)
    assert seen == {"slept", "poisoned", "used", "burned"}


def test_every_promised_name_is_there_and_in_the_docs():
    docs = set(re.findall(r"`(\w+\.\w+)", (ROOT / "docs" / "plugins.md").read_text(encoding="utf-8")))
    for kind, names in PROMISED.items():
        assert list(getattr(kinds, kind.capitalize())._fields) == names.split()
        assert {f"{kind}.{name}" for name in names.split()} <= docs


def _reading(kind):
    """A helper that folds every field of this kind into one number."""
    lines = [f"@helper\ndef read_{kind}(it):\n    total = 0"]
    for name, field in getattr(kinds, kind.capitalize())._fields.items():
        if field.several:
            lines.append(f"for each in it.{name}: total = (total * 31 + {_number('each', field.holds)}) % 1000003")
        else:
            lines.append(f"total = (total * 31 + {_number(f'it.{name}', field.holds)}) % 1000003")
    return "\n    ".join([*lines, "return total\n"])


def _number(value, holds):
    told = {"Player": "{}.seat", "Animal": "{}.points", "Card": "len({}.traits)", "Link": "read_link({})"}
    told |= {"Trait": "({0}.points + ({0} == 'Fat Tissue'))", "Phase": "int({} != 'feeding')"}
    told |= {"Action": "int({} in ('feed', 'trait'))", "Counter": "1"}
    return f"(-1 if {value} is None else {told[holds.__name__].format(value)})" if issubclass(holds, Handle) else value


@pytest.mark.slow
def test_compiled_and_plain_read_every_name_alike(bot):
    body = """total = read_view(view) + rng.randrange(1000) + int(1000 * rng.random())
for player in view.players: total += read_player(player)
for animal in view.animals: total += read_animal(animal) + ("swimming" in animal.traits)
for card in view.hand: total += read_card(card) + read_trait(card.traits[-1])
for index, move in enumerate(moves): total += index * read_move(move) + (move.animal in view.me.animals)
return total % len(moves)"""
    above = "".join(map(_reading, PROMISED))
    compiled, plain = (
        simulate(games=6, strategies=[bot(body, above=above, compiled=mode), "predator"]) for mode in (True, False)
    )
    assert compiled.games.equals(plain.games)
