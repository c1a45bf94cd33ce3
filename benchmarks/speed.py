"""Speed and memory, as ratios within one run: `make bench`, or `speed.py moves threads` for some parts.

The peer is OpenSpiel. Our figures go through the public `simulate`, and so include tallies, sums and Parquet.
"""

import io
import os
import platform
import random
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from subprocess import PIPE
from typing import NamedTuple

import click
import numpy as np
import pyspiel

import evobalance
from evobalance.config.load import load_rules
from evobalance.config.text.trait_text import text_of
from evobalance.running.worker import Worker
from evobalance.store.job import Job
from evobalance.strategies.files.loading import load_strategy

REPEATS = 3
GAMES = {"random": 400_000, "classic": 40_000, "expert": 24_000}  # enough that the end of a run weighs little
MOVE_TARGETS = {"random": 6.5, "classic": 1.2, "expert": 1.0}
MILLION = 1_000_000
GALLERY = Path(__file__).parents[1] / "examples/gallery/first_cards.toml"
GO_ON = np.zeros(1, np.uint8)
FIRST_RELEASE = "4caf128"
PLAYER = """
import sys, tempfile, time, evobalance
for strategy, games in map(str.split, sys.stdin):
    with tempfile.TemporaryDirectory() as folder:
        started = time.process_time()
        evobalance.simulate(strategies=[strategy], games=int(games), jobs=1, out=folder, no_report=True, progress=False)
        print(time.process_time() - started, flush=True)
"""
# A child's peak memory starts from its parent's, so a small process must stand between the command and this one.
MEASURER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Timing(NamedTuple):
    moves: float
    cpu: float
    wall: float


def crazy_eights(games: int = 10_000) -> float:
    """Player moves per CPU second. Counting the moves is left out of the time."""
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


def spades(rollouts: int = 40_000) -> float:
    """The peer's fastest loop: rollouts from a finished deal, each of 4 bids and 52 cards.

    Python reaches the evaluator only through a search, whose two steps roll out from the deal and from one bid later.
    """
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


def ours(strategy: str, games: int, jobs: int) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        cpu, wall = time.process_time(), time.perf_counter()
        options = {"games": games, "jobs": jobs, "out": folder, "no_report": True, "progress": False}
        result = evobalance.simulate(strategies=[strategy], **options)
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        return Timing(result.tables["game"].set_index("metric").value["moves"] * games, cpu, wall)


def command(*words: object, cache_folder: str | None = None) -> tuple[float, float]:
    """Seconds, and the most memory in MB, of one whole command."""
    environment = os.environ | ({"EVOBALANCE_CACHE": cache_folder} if cache_folder else {})
    started = time.perf_counter()
    program = [sys.executable, "-c", MEASURER, sys.executable, "-m", "evobalance", *map(str, words)]
    memory = int(subprocess.check_output(program, env=environment))
    return time.perf_counter() - started, memory / (2**20 if sys.platform == "darwin" else 2**10)


def show(what: str, figure: str, ratio: float | None = None, target: str = "") -> None:
    print(f"{what:46} {figure:>34} {'' if ratio is None else f'{ratio:6.2f} x':>9}  {target}", flush=True)


def moves() -> None:
    peers, rollouts, timings = [], [], {strategy: [] for strategy in GAMES}
    for _ in range(REPEATS):  # in turn, so that a slow minute slows all alike
        peers.append(crazy_eights())
        rollouts.append(spades())
        for strategy, games in GAMES.items():
            timings[strategy].append(ours(strategy, games, jobs=1))
    peer, fastest = statistics.median(peers), statistics.median(rollouts)
    show("OpenSpiel crazy_eights, random", f"{peer / MILLION:.2f}M moves/s", 1)
    show("OpenSpiel spades rollouts", f"{fastest / MILLION:.2f}M moves/s", fastest / peer)
    for strategy, runs in timings.items():
        cpu = statistics.median(run.cpu for run in runs)
        figure = f"{GAMES[strategy] / cpu:,.0f} games/s, {runs[0].moves / cpu / MILLION:.2f}M moves/s"
        show(f"four {strategy}", figure, runs[0].moves / cpu / peer, f"target {MOVE_TARGETS[strategy]} or more")


def release() -> None:
    """The base game, here and in the first release, which had no card text. The two play in turn."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        old = Path(folder, "evobalance")
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=Path(__file__).parents[1])
        stack.enter_context(tarfile.open(fileobj=io.BytesIO(archive))).extractall(folder, filter="data")
        for package in ("sim", "strategies", "reports"):
            Path(folder, package).rename(old / package)
        start = partial(subprocess.Popen, [sys.executable, "-P", "-c", PLAYER], stdin=PIPE, stdout=PIPE, text=True)
        players = [stack.enter_context(start(env=os.environ | extra)) for extra in ({"PYTHONPATH": folder}, {})]

        def seconds(player: subprocess.Popen[str], strategy: str, games: int) -> float:
            print(strategy, games, file=player.stdin, flush=True)
            return float(player.stdout.readline())

        def parts_of(player: subprocess.Popen[str], strategy: str, games: int) -> tuple[float, float]:
            """The seconds that any run takes, and those that its games add."""
            short, long = seconds(player, strategy, games // 10), seconds(player, strategy, games)
            playing = (long - short) / 0.9
            return long - playing, playing

        for names, games in ((("random",) * 2, 80_000), (("expert", "classic"), 10_000)):
            turns = list(zip(players, names, strict=True))
            _, *timings = [[parts_of(*turn, games) for turn in turns] for _ in range(2 * REPEATS + 2)]
            ratio = statistics.median(now[1] / then[1] for then, now in timings)
            extra = statistics.median(now[0] - then[0] for then, now in timings)
            show(f"{names[1]}, against the first release", f"{extra:+.1f} s a run; each game", ratio, "at most 1.05")


def text() -> None:
    """The cost of a move with card text. Only games and tallies are timed, in turn with the base game."""
    gallery, default = load_rules(GALLERY), load_rules("default")
    texts = {trait.name: text_of(trait, gallery) for trait in gallery.traits if trait not in default.traits}
    decks = {"time_to_fly": (load_rules("time_to_fly"), load_rules("publisher"), 1.5)}
    for name, sentence in {"blank": "This card has no ability.", **texts}.items():
        decks[name] = load_rules("default", {f"deck.{name}": 4, f"traits.{name}.text": sentence}), default, 1.25
    for strategy, games in (("random", 1500), ("expert", 200)):
        for name, (rules, base, target) in decks.items():
            workers = [Worker(Job(one, 4, (load_strategy(strategy, one, 4),), 0), GO_ON) for one in (base, rules)]
            _, *costs = [[cost_of_a_move(worker, games) for worker in workers] for _ in range(7 * REPEATS + 1)]
            ratio, figure = statistics.median(new / old for old, new in costs), min(new for _, new in costs)
            show(f"a move of {strategy} with {name}", f"{figure * 1e9:.0f} ns", ratio, f"at most {target}")


def large_deck() -> None:
    """Each player's side grows with the deck, and so does what a bot must look at."""
    default = load_rules("default")
    large = load_rules("default", {f"deck.{card.name}": card.copies * 500 // 84 for card in default.cards})
    workers = [Worker(Job(one, 4, (load_strategy("expert", one, 4),), 0), GO_ON) for one in (default, large)]
    _, *costs = [[cost_of_a_move(*one) for one in zip(workers, (300, 20), strict=True)] for _ in range(2 * REPEATS)]
    cards = sum(card.copies for card in large.cards)
    ratio = statistics.median(new / old for old, new in costs)
    show(f"a move of expert with {cards} cards, against 84", "CPU time", ratio, "at most 2.5")


def trying() -> None:
    """Whole commands, with their reports. The second try finds its baseline in the cache."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["EVOBALANCE_BASELINES"] = folder
        card = ("--text", "When this animal dies, draw 2 cards.")
        command("try", *card, "--games", 1200, "--out", Path(folder, "compiling"))
        run, _ = command("run", "--strategy", "classic", "--games", "500k", "--out", Path(folder, "run"))
        for name in ("first", "second"):
            seconds, _ = command("try", *card, "--out", Path(folder, name))
            show(
                f"a {name} try, against 500k of classic", f"{seconds:.0f} s and {run:.0f} s", seconds / run, "at most 1"
            )


def cost_of_a_move(worker: Worker, games: int) -> float:
    started = time.process_time()
    _, sheet = worker.play(range(MILLION, MILLION + games))
    return (time.process_time() - started) / sheet.games["moves"].sum()


@cache
def expert_seconds(jobs: int) -> float:
    """For a million games, scaled up from 80,000."""
    return statistics.median(ours("expert", 80_000, jobs).wall for _ in range(3)) * MILLION / 80_000


def threads() -> None:
    one, two = expert_seconds(1), expert_seconds(2)
    show(
        "two threads against one, expert", f"a million in {one:.0f} s and {two:.0f} s", one / two, "target 1.9 or more"
    )
    one, two = (statistics.median(ours("random", 600_000, jobs).wall for _ in range(3)) for jobs in (1, 2))
    show("two threads against one, random", f"{one:.1f} s and {two:.1f} s", one / two, "target 1.9 or more")


def scale() -> None:
    """With `random`, whose games are quickest, so that the rest weighs most."""
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small"), Path(folder, "large")
        seconds, memory = command("run", "--strategy", "random", "--games", "1M", "--no-report", "--out", small)
        report = statistics.median(command("report", small)[0] for _ in range(3))
        show(
            "report of a million, against playing expert", f"{report:.1f} s", report / expert_seconds(2), "at most 0.1"
        )
        longer, more = command("run", "--strategy", "random", "--games", "10M", "--no-report", "--out", large)
    show("ten million against one, time", f"{longer:.0f} s and {seconds:.0f} s", longer / seconds, "at most 11")
    show("ten million against one, memory", f"{more:.0f} MB and {memory:.0f} MB", more / memory, "at most 1.25")


def compiling() -> None:
    with tempfile.TemporaryDirectory() as folder:
        cold, warm = (
            command("run", "--games", 4, "--no-report", "--out", Path(folder, name), cache_folder=folder)[0]
            for name in ("cold", "warm")
        )
    figure = f"{cold - warm:.0f} s; a warm start {warm:.1f} s"
    show("compiling, against a million expert games", figure, (cold - warm) / expert_seconds(2), "at most 1")


PARTS: dict[str, Callable[[], None]] = {
    part.__name__: part for part in (moves, release, text, large_deck, trying, threads, scale, compiling)
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for strategy in GAMES:
        ours(strategy, 100, jobs=1)  # start-up is not what is measured
    for part in parts or PARTS:
        PARTS[part]()


if __name__ == "__main__":
    main()
