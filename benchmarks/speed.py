"""Times vary from run to run, on a virtual machine most of all. A ratio within one table is steadier than its times.
[Performance](performance.md) explains what they mean for you."""

import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
from pieces import GALLERY, Figures, with_cards

import evobalance
from evobalance.config.card_text.trait_text import text_of
from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import load_rules
from evobalance.running.worker import Worker
from evobalance.store.job import Job
from evobalance.strategies.files.loading import load_strategy

MILLION = 1_000_000
CARD = "When this animal dies, draw 2 cards."
PROGRAM = (sys.executable, "-P", "-m", "evobalance")
# A child's peak memory starts from its parent's, so a small process must stand between the command and this one.
MEASURER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Timing(NamedTuple):
    moves: float
    cpu: float
    wall: float


class Usage(NamedTuple):
    seconds: float
    megabytes: float


@contextmanager
def scratch() -> Iterator[Path]:
    """What is timed must start afresh, so it is not kept."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def command(*words: object, **environment: str) -> Usage:
    started = time.perf_counter()
    program = [sys.executable, "-c", MEASURER, *PROGRAM, *map(str, words)]
    memory = int(subprocess.check_output(program, env=os.environ | environment))
    return Usage(time.perf_counter() - started, memory / (2**20 if sys.platform == "darwin" else 2**10))


def simulate(bot: str, games: int, jobs: int = 1) -> Timing:
    options = {"strategies": [bot], "jobs": jobs, "no_report": True, "progress": False}
    with scratch() as folder:
        evobalance.simulate(games=8, out=folder / "start-up", **options)
        cpu, wall = time.process_time(), time.perf_counter()
        result = evobalance.simulate(games=games, out=folder / "timed", **options)
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        return Timing(result.tables["game"].set_index("metric").value["moves"] * games, cpu, wall)


def timed_in_turn(tables: Sequence[tuple[Rules, str, int]], turns: int) -> list[list[Timing]]:
    """For each turn, the games and tallies of each (rules, bot, games). So a slow minute slows all alike."""
    stop = np.zeros(1, np.uint8)
    workers = [(Worker(Job(one, 4, (load_strategy(bot, one, 4),), 0), stop), games) for one, bot, games in tables]

    def timed(worker: Worker, games: int) -> Timing:
        cpu, wall = time.process_time(), time.perf_counter()
        _, sheet = worker.play(range(games))
        return Timing(sheet.games["moves"].sum(), time.process_time() - cpu, time.perf_counter() - wall)

    return [[timed(*one) for one in workers] for _ in range(1 + turns)][1:]  # the first turn only warms up


class Studio:
    def __init__(self, address: str) -> None:
        self._root, _, self._token = address.partition("?token=")

    def ask(self, route: str, **body: object) -> Any:
        content = json.dumps(body).encode() if body else None
        request = Request(f"{self._root}api/{route}", content, {"x-studio-token": self._token})
        with build_opener(ProxyHandler({})).open(request) as answer:
            return json.load(answer)

    def time_moves(self, games: int) -> dict[str, str]:
        lots, times = random.Random(0), []
        for seed in range(games):
            game = self.ask("deal", bots=["expert"] * 3, seed=seed)["game"]
            while not game["is_over"]:
                started = time.perf_counter()
                game = self.ask("move", position=game["position"], move=lots.choice(game["moves"])["move"])["game"]
                times.append(1000 * (time.perf_counter() - started))
        return {"moves": str(len(times)), "median": f"{median(times):.0f} ms", "slowest": f"{max(times):.0f} ms"}


def a_move_in_the_studio(_: Path, *, games: int = 4) -> Figures:
    """The time until the server answers a move, in {games} games of random moves against three `expert` bots."""
    program = [*PROGRAM, "studio", "--no-browser"]
    with scratch() as folder, subprocess.Popen(program, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            studio = Studio(server.stdout.readline().strip())
            while "master" not in studio.ask("status")["ready"]:
                time.sleep(0.5)
            card = {"kind": "card", "label": "Legacy", "text": CARD, "copies": "4"}
            studio.ask("save", edit=card)
            yield {"when": "at rest", **studio.time_moves(games)}
            studio.ask("try", effort="thorough")
            while not studio.ask("status")["tries"]["running"]["share"]:
                time.sleep(0.5)
            yield {"when": "during a try", **studio.time_moves(games)}
        finally:
            server.send_signal(signal.SIGINT)


def crazy_eights(games: int) -> float:
    """Player moves per CPU second. Counting the moves is left out of the time."""
    import pyspiel  # here, so that the page can be written without it

    game = pyspiel.load_game("crazy_eights(players=4,use_special_cards=true,reshuffle=true)")
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(4)]
    seconds = moves = 0.0
    for seed in range(games):  # one at a time: many live states would slow it
        state = game.new_initial_state()
        started = time.process_time()
        pyspiel.evaluate_bots(state, bots, seed)
        seconds += time.process_time() - started
        moves += sum(step.player >= 0 for step in state.full_history())
    return moves / seconds


def spades(rollouts: int) -> float:
    """The peer's fastest loop: rollouts from a finished deal, each of 4 bids and 52 cards.

    Python reaches the evaluator only through a search, whose two steps roll out from the deal and from one bid later.
    """
    import pyspiel

    game, rng = pyspiel.load_game("spades"), random.Random(0)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, 1)
    bot = pyspiel.MCTSBot(
        game, evaluator, 1.0, max_simulations=2, max_memory_mb=100, solve=False, seed=1, verbose=False
    )
    started = time.process_time()
    assert bot.mcts_search(state).explore_count == 2
    return rollouts * (56 + 55) / (time.process_time() - started)


def moves_a_second(
    _: Path,
    *,
    games: int = 150_000,
    random_games: int = 600_000,
    peer_games: int = 6000,
    rollouts: int = 20_000,
    repeats: int = 3,
) -> Figures:
    """Per CPU second on one thread, as medians of {repeats}. Ours go through `evobalance.simulate`, for
    {random_games:,} games of `random` and {games:,} of `expert`. They include the tallies, the sums, writing Parquet
    and storing the games that the report tells. They leave out start-up.

    The peer is [OpenSpiel](https://github.com/google-deepmind/open_spiel), whose games are C++. For `crazy_eights` it
    counts the players' moves in {peer_games:,} games of `evaluate_bots` with uniform random bots, played one at a time.
    For `spades` it is `RandomRolloutEvaluator` from a finished deal, so it has no shuffle, no deal and no bots.

    OpenSpiel does not have this game, and a move is not a fixed amount of work. Ours include the forced ones, which are
    cheap, and a move that ends a round also does the extinction and the deal. In development our `random` draws a legal
    move without listing them all, and the peer's lists them. So the table does not show which would be faster at the
    same game."""
    bots = {"random": random_games, "expert": games}
    turns = [
        (crazy_eights(peer_games), spades(rollouts), *(simulate(*one) for one in bots.items())) for _ in range(repeats)
    ]
    peers, fastest, *ours = zip(*turns, strict=True)

    def row(name: str, moves: float, games: str = "") -> dict[str, str]:
        speeds = {
            "million moves a second": f"{moves / MILLION:.2f}",
            "× `crazy_eights`": f"{moves / median(peers):.2f}",
        }
        return {"four of": name, "games a second": games, **speeds}

    yield row("OpenSpiel `crazy_eights`, random", median(peers))
    yield row("OpenSpiel `spades`, rollouts", median(fastest))
    for (bot, played), runs in zip(bots.items(), ours, strict=True):
        cpu = median(run.cpu for run in runs)
        yield row(f"`{bot}`", runs[0].moves / cpu, f"{round(played / cpu, -2):,.0f}")


def cost_of_card_text(_: Path, *, games: int = 200, random_games: int = 600, turns: int = 11) -> Figures:
    """The CPU time of a move, against that under the same rules without the cards. Only games and tallies are timed, as
    the median of several short turns. The new cards are those of `examples/gallery/first_cards.toml`. `random` shows
    the engine's share most, since it spends least on choosing."""
    gallery, default = load_rules(GALLERY / "first_cards.toml"), load_rules("default")
    decks = {
        f"four of {one.label}": (default, load_rules("default", with_cards({one.name: text_of(one, gallery)})))
        for one in gallery.traits
        if one not in default.traits
    }
    decks["`time_to_fly`, against `publisher`"] = load_rules("publisher"), load_rules("time_to_fly")
    large = load_rules("default", {f"deck.{card.name}": card.copies * 500 // 84 for card in default.cards})
    decks[f"{sum(card.copies for card in large.cards)} cards of the base game, against 84"] = default, large
    for name, pair in decks.items():
        row = {"deck": name}
        for bot, played in (("expert", games), ("random", random_games)):
            tables = [(rules, bot, played // 10 if rules is large else played) for rules in pair]
            ratios = [(new.cpu / new.moves) / (old.cpu / old.moves) for old, new in timed_in_turn(tables, turns)]
            row[f"`{bot}`"] = f"{median(ratios):.2f} ×"
        yield row


def two_threads(_: Path, *, games: int = 250_000, random_games: int = 1_000_000) -> Figures:
    """The time of `evobalance.simulate` by the clock. The games that the report tells are
    stored on one thread, in about a second."""
    for name, bot, played, scale in (
        (f"a million of `expert`, scaled up from {games:,}", "expert", games, MILLION / games),
        (f"{random_games:,} of `random`", "random", random_games, 1),
    ):
        one, two = (scale * simulate(bot, played, jobs).wall for jobs in (1, 2))
        yield {"games": name, "one thread": f"{one:.1f} s", "two": f"{two:.1f} s", "ratio": f"{one / two:.2f} ×"}


def long_runs(_: Path, *, games: int = MILLION, repeats: int = 3) -> Figures:
    """Whole commands on all cores. `random` plays, since its games are quickest and so the rest weighs most."""
    with scratch() as folder:
        for played in (games, 10 * games):
            used = command(
                "run", "--strategy", "random", "--games", played, "--no-report", "--out", folder / str(played)
            )
            name = f"`run --no-report`, {played:,} games"
            yield {"command": name, "time": f"{used.seconds:.0f} s", "most memory": f"{used.megabytes:.0f} MB"}
        seconds = median(command("report", folder / str(games)).seconds for _ in range(repeats))
        yield {"command": f"`report`, {games:,} games", "time": f"{seconds:.1f} s"}


def compiling(_: Path, *, games: int = 4) -> Figures:
    """A new user's first command, on all cores with an empty cache, and the same with nothing to compile. The try is a
    default one of "When this animal dies, draw 2 cards.", and neither has a known baseline."""
    for name, words in {"run": ("--games", games), "try": ("--text", CARD)}.items():
        with scratch() as folder:
            cold, warm = (
                command(
                    *(name, *words, "--out", folder / turn),
                    EVOBALANCE_CACHE=str(folder / "cache"),
                    EVOBALANCE_BASELINES=str(folder / f"{turn}-baselines"),
                ).seconds
                for turn in ("cold", "warm")
            )
        times = {"the first time": cold, "later": warm, "compiling": cold - warm}
        yield {"command": f"`{name}`"} | {heading: f"{seconds:.0f} s" for heading, seconds in times.items()}


PIECES = (a_move_in_the_studio, moves_a_second, cost_of_card_text, two_threads, long_runs, compiling)
