"""How many of a designer's ideas card text can say."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from pieces import Check, Figures, with_cards

from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import load_rules
from evobalance.errors import WorkError
from evobalance.experiments.replay import MOST_MOVES
from evobalance.reports.replay.stepper import replay_page
from evobalance.running.retelling import retell
from evobalance.store.job import Job
from evobalance.strategies.files.loading import load_strategy

IDEAS = Path(__file__).with_name("ideas.txt")
CARDS, HOUSE_RULES = "cards", "house rules"
GOAL = 17 / 20


def outcomes(file: Path) -> Iterator[tuple[str, bool]]:
    """The kind of each idea, and whether it can be said. A wording that cannot be loaded or played raises."""
    for line in file.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            idea, text, *keys = line.split("|")
            kind = HOUSE_RULES if idea.startswith("House rule:") else CARDS
            if text != "-":
                changes = with_cards({"new": text}) if kind == CARDS else {"game.text": text} if text else {}
                play(load_rules("default", changes | _keys("".join(keys))))
            yield kind, text != "-"


def play(rules: Rules) -> None:
    """A game of two and one of four, each recorded and told as text and as a page. A random bot tries most moves."""
    for players in (2, 4):
        job = Job(rules, players, (load_strategy("random", rules, players),), seed=0)
        retold = retell(job, 0, np.zeros(1, np.uint8), MOST_MOVES)
        if retold is None:
            raise WorkError(f"A game has more than {MOST_MOVES:,} moves.")
        replay_page(retold.story, "")


def _keys(written: str) -> dict[str, object]:
    pairs = (pair.split(" = ") for pair in written.split("; ") if pair)
    return {key: tomllib.loads(f"value = {value}")["value"] for key, value in pairs}


def ideas(work: Path, *, most: int = 60) -> Figures:
    """One model wrote the ideas of `benchmarks/ideas.txt` without sight of card text. Another, with the manual alone,
    wrote up to {most} of them in its wording, and counted one only if it judged that it plays exactly as described.
    Each wording is played in two recorded games. That shows that it runs, and does not check the judgement."""
    counts = Counter(islice(outcomes(IDEAS), most))
    for row, kinds in {CARDS: [CARDS], HOUSE_RULES: [HOUSE_RULES], "all": [CARDS, HOUSE_RULES]}.items():
        said, unsaid = (sum(counts[kind, is_said] for kind in kinds) for is_said in (True, False))
        measured = f"{said} of {said + unsaid}"
        yield {"ideas": row, "can be written exactly": measured, "share": f"{said / max(said + unsaid, 1):.0%}"}
    yield Check("17 ideas in 20 can be written exactly", measured, said >= GOAL * (said + unsaid))
