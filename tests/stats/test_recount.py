"""The compiled tally and its sums, against a plain count of the same games."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from planted_games import NO_STOP, OneByOne, error_of, job_of, rules_with, tables_of

from evobalance.running.worker import play_block
from evobalance.sim import vocabulary as v
from evobalance.sim.tally.counters import DEEDS
from evobalance.sim.vocabulary import LAST_DEAL, MIDDLE, OPENING

GAMES = 240
FATES = {"survived": v.ALIVE, "starved": v.STARVED, "eaten": v.EATEN, "poisoned": v.POISONED, "killed": v.KILLED}


class Recount:
    def __init__(self, players):
        self.job = job_of(players=players, seed=5)
        self.tables = tables_of(self.job, GAMES, block_games=100)
        table, parts = OneByOne(self.job), {name: [] for name in ("animals", "pieces", "deck", "starts")}
        table.game.counting = True
        self.wins, self.scores, self.rounds, self.moves = [], [], [], []
        for number in range(GAMES):
            table.start(number)
            game = table.finish()
            for name, count in (("animals", game.animal_count), ("pieces", game.piece_count), ("deck", game.deck_size)):
                parts[name].append(pd.DataFrame(np.array(game[name][:count])).astype(int).assign(game=number))
            starts = np.array(game.rounds[1 : game.round + 1])
            index = pd.MultiIndex.from_product([range(1, game.round + 1), range(players)], names=["round", "seat"])
            columns = {name: starts[name][:, :players].ravel() for name in ("scores", "hands", "animals")}
            parts["starts"].append(pd.DataFrame(columns, index).reset_index().assign(game=number))
            self.wins.append(table.wins())
            self.scores.append([player.score for player in game.players[:players]])
            self.rounds.append(game.round)
            self.moves.append(game.moves_made)
        self.uses = np.array(table.game.uses[: len(self.job.rules.traits)])
        self.wins, self.scores, self.rounds = np.array(self.wins), np.array(self.scores), np.array(self.rounds)
        self.animals, self.pieces, self.deck, self.starts = (
            pd.concat(part, ignore_index=True) for part in parts.values()
        )
        for rows, seat in ((self.animals, "owner"), (self.pieces, "played_by"), (self.starts, "seat")):
            rows["win"], rows["rounds"] = 100 * self.wins[rows.game, rows[seat]], self.rounds[rows.game]
        self.starts["left"] = self.starts.rounds - self.starts["round"] + 1
        self.starts["lead"] = leads(self.starts.scores.to_numpy().reshape(-1, players)).ravel()


def leads(scores):
    return np.array([[score - np.delete(row, seat).max() for seat, score in enumerate(row)] for row in scores])


def assert_same(found, expected):
    np.testing.assert_allclose(np.asarray(found, float), np.asarray(expected, float), atol=1e-5)


@pytest.fixture(scope="module", params=[2, 5])
def count(request):
    return Recount(request.param)


def test_surprise_is_copies_drawn_less_the_share_of_the_deck_before_each_draw(count):
    _, tally = play_block(count.job, range(20), NO_STOP)
    surprise, opening = np.zeros(tally.surprise.shape), np.zeros(tally.opening.shape)
    received = np.zeros_like(tally.received)
    traits = [trait.name for trait in count.job.rules.traits]
    for game, deck in count.deck[count.deck.game < 20].groupby("game"):
        left = count.job.setting.card_copies.astype(float)
        for draw in deck.itertuples():
            news = np.eye(len(left))[draw.card] - left / left.sum()
            stage = {1: OPENING, count.rounds[game]: LAST_DEAL}.get(draw.round, MIDDLE)
            surprise[stage, game, draw.player] += news
            opening[game, draw.player, draw.card] += draw.round == 1
            left[draw.card] -= 1
            received[game, draw.player] |= sum(1 << traits.index(t) for t in count.job.rules.cards[draw.card].traits)
    assert_same(tally.surprise, surprise)
    assert_same(tally.opening, opening)
    assert (tally.received == received).all()


def test_game_metrics(count):
    starts, ranked = count.starts, np.sort(count.scores)
    late = starts[(starts.left == 1) & (starts.lead > 0)]
    first_animal = count.animals.groupby(["game", "owner"]).born.min().rename_axis(["game", "seat"])
    wiped = starts.join(first_animal, on=["game", "seat"]).query("animals == 0 and born < round")
    changes = []
    for game, rows in starts[starts.lead > 0].groupby("game"):
        leaders = [*rows.seat, *np.flatnonzero(leads(count.scores[[game]])[0] > 0)]
        changes.append(sum(one != other for one, other in pairwise(leaders)))
    played_late = [*(count.animals.born == count.animals.rounds), *(count.pieces.played_in == count.pieces.rounds)]
    expected = {
        "seat_gap": 100 * np.ptp(count.wins.mean(axis=0)),
        "rounds": count.rounds.mean(),
        "moves": np.mean(count.moves),
        "score": count.scores.mean(),
        "winning_score": ranked[:, -1].mean(),
        "margin": (ranked[:, -1] - ranked[:, -2]).mean(),
        "tie_rate": 100 * (ranked[:, -1] == ranked[:, -2]).mean(),
        "shared_win_rate": 100 * (count.wins.max(axis=1) < 1).mean(),
        "lead_changes": sum(changes) / GAMES,
        "late_upset_rate": 100 * (late.win == 0).mean(),
        "comeback_rate": wiped.drop_duplicates(["game", "seat"]).win.sum() / GAMES,
        "wipe_out_rate": 100 * wiped.game.nunique() / GAMES,
        "deficit_overcome": -starts[starts.win > 0].groupby("game").lead.min().mean(),
        "last_round_play_rate": 100 * np.mean(played_late),
        "animals": len(count.animals) / count.scores.size,
        **{f"{name}_rate": 100 * (count.animals.fate == fate).mean() for name, fate in FATES.items()},
    }
    assert count.tables["game"].value.drop("imbalance").to_dict() == pytest.approx(expected, abs=1e-5)
    assert_same(count.tables["seats"].score, count.scores.mean(axis=0))


def test_an_animal_that_a_card_kills_is_not_counted_as_poisoned():
    fragile = {"fragile": {"text": "When the food is rolled, this animal dies."}}
    tables = tables_of(job_of(rules_with({"fragile": 8, "poisonous/carnivorous": 0}, fragile)), 60)
    game, trait = tables["game"].value, tables["traits"].loc["fragile"]
    assert (trait.killed_rate, trait.poisoned_rate, game.poisoned_rate) == (100, 0, 0)
    assert game.killed_rate > 0
    assert sum(game[f"{fate}_rate"] for fate in FATES) == pytest.approx(100)


def test_traits(count):
    table, pieces = count.tables["traits"], count.pieces
    players = pieces.drop_duplicates(["game", "played_by", "trait"]).groupby("trait")
    played = pieces.groupby("trait").size().to_numpy()
    assert_same(table.play_rate, 100 * played / GAMES / table.copies)
    assert_same(table.player_rate, 100 * players.size() / count.scores.size)
    assert_same(table.win_rate_when_played, players.win.mean())
    assert_same(table.round_played, pieces.groupby("trait").played_in.mean())
    assert_same(table.last_round_rate, 100 * (pieces.played_in == pieces.rounds).groupby(pieces.trait).mean())
    for name, fate in (FATES | {"dropped": v.DROPPED}).items():
        assert_same(table[f"{name}_rate"], 100 * (pieces.fate == fate).groupby(pieces.trait).mean())
    assert_same(table[list(DEEDS)], count.uses / played[:, None])
    survivors = (count.animals.fate == v.ALIVE).sum()
    assert table.points_at_end @ played + 2 * survivors == pytest.approx(count.scores.sum(), abs=0.1)
    assert table.dropped_rate.idxmax() == "tail_loss"
    assert table.partners["parasite"] in ("Carnivorous, Fat Tissue", "Carnivorous, Fat tissue")


def test_cards(count):
    cards, uses, rules = count.tables["cards"], count.tables["card_uses"], count.job.rules
    players = count.pieces.drop_duplicates(["game", "played_by", "card"])
    assert_same(cards.win_rate_when_played, players.groupby("card").win.mean())
    assert_same(cards.animal_rate, 100 * count.animals.groupby("card").size().to_numpy() / GAMES / cards.copies)
    rates = uses.set_index("use", append=True).rate
    for (card, trait), played in count.pieces.groupby(["card", "trait"]).size().items():
        assert_same(
            rates[rules.cards[card].name, rules.traits[trait].name], 100 * played / GAMES / cards.copies.iloc[card]
        )
    assert_same(uses.groupby("card").rate.sum(), 100)


def test_rounds_and_timing(count):
    starts = count.starts
    names = ["10+ behind", "5 to 9 behind", "1 to 4 behind", "level", "1 to 4 ahead", "5 to 9 ahead", "10+ ahead"]
    lead = pd.cut(starts.lead, [-999, -10, -5, -1, 0, 4, 9, 999], labels=names)
    hand = pd.cut(starts.hands, [-1, 2, 5, 8, 11, 999], labels=["0 to 2", "3 to 5", "6 to 8", "9 to 11", "12+"])
    for row in count.tables["rounds"].reset_index().itertuples():
        then = starts.left == row.rounds_left
        alike = then & ((lead == row.lead) | (row.lead == "any")) & ((hand == row.hand) | (row.hand == "any"))
        assert_same([row.share, row.win_rate], [100 * alike.sum() / then.sum(), starts.win[alike].mean()])

    timing, left = count.tables["timing"], starts.left.clip(upper=10)
    plays = pd.concat([count.animals.rounds - count.animals.born, count.pieces.rounds - count.pieces.played_in]) + 1
    assert_same(
        timing.play_share, 100 * plays.clip(upper=10).value_counts(normalize=True).reindex(timing.index).fillna(0)
    )
    assert_same(timing[["hand", "score"]], starts.groupby(left)[["hands", "scores"]].mean())
    assert_same(timing.leader_win_rate, starts.win.where(starts.lead > 0).groupby(left).mean())


def test_builds_and_giants(count):
    builds, animals = count.tables["builds"], count.animals.assign(alive=count.animals.fate == v.ALIVE)
    bits = {"(none)": 0} | {trait.name: 1 << bit for bit, trait in enumerate(count.job.rules.traits)}
    for name, row in builds.iterrows():  # rare builds may have been cut from a block: the interval allows for that
        alike = animals[animals.traits == sum(bits[trait] for trait in name.split("+"))]
        assert row.per_100_games - 1e-5 <= 100 * len(alike) / GAMES <= row.per_100_games_high
    for name in builds.index[:3]:
        alike, row = animals[animals.traits == bits[name]], builds.loc[name]
        expected = [100 * len(alike) / GAMES, 100 * alike.alive.mean(), (alike.alive * alike.points).mean()]
        assert_same([row.per_100_games, row.survived_rate, row.points, row.win_rate], [*expected, alike.win.mean()])
        scatter = ((alike.win - alike.win.mean()).groupby(alike.game).sum() ** 2).sum()
        assert error_of(row, "win_rate") == pytest.approx(np.sqrt(scatter) / len(alike), rel=0.05)

    biggest = np.zeros(count.scores.shape, int)
    np.maximum.at(biggest, (animals.game, animals.owner), animals.cards * animals.alive)
    sizes = pd.Series(100 * count.wins.ravel()).groupby(biggest.ravel().clip(max=10))
    assert_same(count.tables["giants"].win_rate, sizes.mean())
    assert_same(count.tables["giants"].share, 100 * sizes.size() / biggest.size)

    deficits = -count.starts[count.starts.win > 0].groupby("game").lead.min().to_numpy()
    records = [count.scores.max(axis=1), deficits, biggest.max(axis=1)]
    assert_same(count.tables["striking"], [(values.argmax(), values.max()) for values in records])
