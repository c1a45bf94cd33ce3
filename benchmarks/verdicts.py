"""Whether [`try`](try.md), [`compare` and `rebalance`](changes.md) give the right answer, and how soon.

The cards are those of `benchmarks/decks/cards.toml`. A model wrote them without sight of the method, and they played no
part in choosing it."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

import pandas as pd
import tomli_w
from pieces import DECKS, Check, Figures, effect, kept

import evobalance
from evobalance.api.change_arguments import all_bots, load_lineups, tuning_settings
from evobalance.api.changes import COMPARE_GAMES, SEARCH_GAMES
from evobalance.api.experiment import run_experiment
from evobalance.api.try_card import TRY_GAMES, USUAL_COPIES
from evobalance.config.rulesets.load import load_rules
from evobalance.experiments.changes.side_by_side import FIRST, Comparison
from evobalance.reports.text.answers import ANSWERS, answer_of
from evobalance.store.saved import Setup

Cards = dict[str, dict[str, Any]]  # the keys of each trait

FRESH_SEED = 1018
TOGETHER = 6  # cards in one deck
CLOSE, MOST_LEAN = 0.4, 0.15  # pp
FIRST_ESTIMATE_SECONDS = 5

SAME_GAME = '[deck]\nrunning = 0\nagile = 4\n[traits.agile]\nlike = "running"'

PLANTED_POINTS = 10
MOVABLE = ("burrowing", "piracy", "running", "swimming")


def designs(alone: int, decks: int) -> list[Cards]:
    """The first cards each alone, and the next ones six to a deck."""
    cards = list(tomllib.loads((DECKS / "cards.toml").read_text(encoding="utf-8"))["traits"].items())
    rest = cards[alone:]
    groups = [rest[place * TOGETHER : (place + 1) * TOGETHER] for place in range(decks)]
    return [dict(group) for group in ([[card] for card in cards[:alone]] + groups) if group]


def timed(folder: Path, *words: object) -> dict[str, float]:
    """The seconds of a whole command, and those to its first estimate. One that was interrupted starts afresh."""
    record = folder.with_suffix(".json")
    if not record.exists():
        shutil.rmtree(folder, ignore_errors=True)
        command = [sys.executable, "-m", "evobalance", *map(str, words), "--out", str(folder)]
        own_cache = os.environ | {"EVOBALANCE_BASELINES": str(folder.parent / "baselines")}
        seconds, said, started = {}, [], time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=own_cache) as process:
            for line in process.stderr:
                said.append(line.decode(errors="replace"))
                if line.startswith(b"First estimate"):
                    seconds.setdefault("first", time.perf_counter() - started)
        if process.returncode:
            raise RuntimeError("".join(said))
        record.write_text(json.dumps(seconds | {"whole": time.perf_counter() - started}))
    return json.loads(record.read_text())


class Tried(NamedTuple):
    design: Path
    result: evobalance.Result
    seconds: dict[str, float]


def tried(work: Path, cards: Cards, games: int) -> Tried:
    """The pieces share these, so each is played once."""
    text = tomli_w.dumps({"extends": "default", "deck": dict.fromkeys(cards, USUAL_COPIES), "traits": cards})
    folder = work.parent / "tries" / hashlib.sha256(f"{games} {text}".encode()).hexdigest()[:12]
    folder.parent.mkdir(exist_ok=True)
    (design := folder.with_suffix(".toml")).write_text(text, encoding="utf-8")
    seconds = timed(folder, "try", design, "--games", games)
    return Tried(design, evobalance.load(folder), seconds)


def judged(row: Any) -> str:
    return f"{effect(row)}, {answer_of(row)}"


def answers_of_a_try(
    work: Path, *, alone: int = 8, decks: int = 2, games: int = TRY_GAMES, classic_games: int = 100_000
) -> Figures:
    """{alone} cards are each tried alone, and others in {decks} decks of six, with four copies and `--games {games}`.
    The time is that of the whole command, against `run --strategy classic --games {classic_games}`. Only the first try
    has to play the game without the card."""
    for words in (("run", "--strategy", "classic"), ("try", "default", "--set", "traits.running.points=2")):
        timed(work / f"compiled-{words[0]}", *words, "--games", min(games, 400))
    usual = timed(work / "classic", "run", "--strategy", "classic", "--games", classic_games)["whole"]
    answers, ratios, firsts = [], [], []
    for cards in designs(alone, decks):
        _, result, seconds = tried(work, cards, games)
        ratios += [seconds["whole"] / usual] if len(cards) == 1 else []
        firsts += [seconds["first"]] if "first" in seconds else []
        fixes = result.tables["fixes"].query("rank == 1").set_index("card")
        for row in result.tables["trial"].to_dict("records"):
            answers.append(answer_of(row) in ANSWERS)
            fix = fixes.loc[row["card"]] if row["card"] in fixes.index else None
            yield {
                **{"card": row["label"], "in a deck of": str(len(cards)), "verdict": judged(row)},
                "first fix": "" if fix is None else f"{fix['change']}: {judged(fix)}",
                "time": f"{seconds['whole'] / usual:.1f} ×",
            }
    yield f"`run` took {usual:.0f} s."
    yield Check("19 cards in 20 get an answer", f"{sum(answers)} of {len(answers)}", mean(answers) >= 19 / 20)
    yield Check("One card takes no longer than `run` (median)", f"{median(ratios):.2f} ×", median(ratios) <= 1)
    first = median(firsts or [float("inf")])
    yield Check(
        "A first estimate shows within five seconds (median)", f"{first:.1f} s", first <= FIRST_ESTIMATE_SECONDS
    )


def compared(folder: Path, files: Sequence[Path], games: int) -> list[pd.DataFrame]:
    """Each file's cards, as `compare` finds them. It leaves out the replays, which only measure the traits."""
    variants = {str(number): load_rules(file) for number, file in enumerate(files)}
    rules = {"default": load_rules("default"), **variants}
    lineups = load_lineups("expert", rules["default"], [4])
    setup = Setup("compare", rules, (4,), all_bots(lineups), tuning_settings(False, None))
    result = run_experiment(
        setup,
        lambda runner: Comparison(runner, setup, lineups).play(FIRST, variants),
        {"games": games, "seed": FRESH_SEED, **kept(folder)},
        default_games=games,
        flags={},
    )
    cards = result.tables["cards"]
    return [cards[cards["variant"] == label].set_index("card") for label in variants]


def try_against_compare(
    work: Path, *, decks: int = 2, games: int = TRY_GAMES, compare_games: int = 10 * TRY_GAMES
) -> Figures:
    """Of the same tries, the {decks} decks of six play in a `compare` with
    `--games {compare_games}`, on other seeds. So does each `rules.toml`, with the first fixes."""
    gaps: dict[str, list[float]] = {"cards": [], "offers": []}
    every = designs(answers_of_a_try.__kwdefaults__["alone"], decks)
    for cards in [one for one in every if len(one) > 1]:
        design, result, _ = tried(work, cards, games)
        fixes = result.tables["fixes"].query("rank == 1").set_index("card")
        given, *fixed = compared(
            work / design.stem, [design, *[result.files["rules.toml"]][: len(fixes)]], compare_games
        )
        for card, row in result.tables["trial"].set_index("card").iterrows():
            gaps["cards"].append(given.draw_effect[card] - row.draw_effect)
            cells = {"card": row.label, "`try`": judged(row)}
            cells["`compare`"] = judged(given.loc[card])
            if card in fixes.index:
                gaps["offers"].append(fixed[0].draw_effect[card] - fixes.draw_effect[card])
                cells |= {"its fix in `try`": judged(fixes.loc[card]), "in `compare`": judged(fixed[0].loc[card])}
            yield cells
    for what, found in gaps.items():
        if found:
            close, lean = sum(abs(gap) <= CLOSE for gap in found), mean(found)
            yield Check(
                f"9 {what} in 10 agree within {CLOSE} pp", f"{close} of {len(found)}", close >= 0.9 * len(found)
            )
            measured = f"`compare` less `try`: {lean:+.2f} pp".replace("-", "−")
            yield Check(f"The {what} lean by at most {MOST_LEAN} pp", measured, abs(lean) <= MOST_LEAN)


def changes(folder: Path, variant: str, seed: int, **options: Any) -> pd.DataFrame:
    file = folder.with_suffix(".toml")
    file.write_text(f'extends = "default"\n{variant}\n', encoding="utf-8")
    table = evobalance.compare("default", file, seed=seed, **options, **kept(folder)).tables["changes"]
    return table.dropna(subset="change").assign(seed=seed)


def null_checks(work: Path, seeds: int, **options: Any) -> list[Check]:
    rows = pd.concat(changes(work / str(seed), SAME_GAME, seed, **options) for seed in range(1, seeds + 1))
    claims = rows[rows.change_verdict.isin(["higher", "lower"])].seed.nunique()
    checks = [Check("At most one comparison in twenty claims a change", f"{claims} of {seeds}", claims <= seeds / 20)]
    covers = (rows.change_low <= 0) & (rows.change_high >= 0)
    kinds = {"cards": rows.metric.str.startswith("draw_effect:"), "game's metrics": ~rows.metric.str.contains(":")}
    for kind, chosen in kinds.items():
        share = covers[chosen].mean()
        checks.append(Check(f"The 95% intervals cover zero for 90% of the {kind}", f"{share:.0%}", share >= 0.9))
    return checks


def false_changes(work: Path, *, seeds: int = 20, games: int = 4000) -> Figures:
    """`compare --games {games}` is given the same game twice, once with Running under another name, on {seeds} seeds.
    Any change that it claims is false."""
    yield from null_checks(work, seeds, games=games)


def real_changes(work: Path, *, try_games: int = TRY_GAMES, compare_games: int = COMPARE_GAMES) -> Figures:
    """Tail loss is set to 0 points, which must lower its effect. `try --games {try_games}` and
    `compare --games {compare_games}` must each find that."""
    points = {"traits.tail_loss.points": 0}
    tables = {
        "try": evobalance.try_card("default", set=points, games=try_games, **kept(work / "try")).tables["changes"],
        "compare": changes(work / "compare", "[traits.tail_loss]\npoints = 0", 0, games=compare_games),
    }
    for command, table in tables.items():
        row = table[table.metric == "draw_effect:tail_loss"].iloc[0]
        interval = f"judged on {row.change_verdict_low:+.2f} to {row.change_verdict_high:+.2f}"
        measured = f"{row.change_verdict}: {row.change:+.2f}, {interval}".replace("-", "−")
        yield Check(f"`{command}` finds it lower", measured, row.change_verdict == "lower")


class Repair(NamedTuple):
    points: int  # of the planted trait, under the proposal
    squared: dict[str, float]  # imbalance

    @property
    def removed(self) -> float:
        return (self.squared["planted"] - self.squared["proposal"]) / (self.squared["planted"] - self.squared["base"])


def repair(work: Path, games: int, **options: Any) -> Repair:
    planted = work / "planted.toml"
    planted.write_text(f'extends = "default"\n[traits.running]\npoints = {PLANTED_POINTS}\n', encoding="utf-8")
    allow = {f"traits.{name}.points": (0, PLANTED_POINTS) for name in MOVABLE}
    proposal = evobalance.rebalance(allow, rules=planted, games=games, **kept(work / "fix") | options).files[
        "rules.toml"
    ]
    check = evobalance.compare(planted, "default", proposal, games=games, seed=1, **kept(work / "check") | options)
    base, fixed = check.tables["changes"].query("metric == 'imbalance_squared'").to_dict("records")
    running = tomllib.loads(proposal.read_text(encoding="utf-8")).get("traits", {}).get("running", {})
    squared = {"base": base["value"], "planted": base["baseline"], "proposal": fixed["value"]}
    return Repair(running.get("points", PLANTED_POINTS), squared)


def a_planted_fault(work: Path, *, games: int = SEARCH_GAMES) -> Figures:
    """Running is raised to 10 points, and `rebalance --games {games}` may set the points of that trait and three
    others. Its proposal is then measured in a `compare` on other seeds."""
    done = repair(work, games)
    for rules, value in done.squared.items():
        yield {"rules": rules, "squared imbalance, pp²": f"{value:.2f}"}
    yield Check("The proposal lowers Running's points", f"to {done.points}", done.points < PLANTED_POINTS)
    yield Check("It removes 75% of the squared imbalance that was added", f"{done.removed:.0%}", done.removed >= 0.75)


PIECES = (answers_of_a_try, try_against_compare, false_changes, real_changes, a_planted_fault)
