"""How many of a designer's ideas card text can say."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from pieces import Check, Figures, with_cards

from evobalance.config.rulesets.load import load_rules

IDEAS = Path(__file__).with_name("ideas.txt")
CARDS, HOUSE_RULES = "cards", "house rules"
GOAL = 17 / 20


def outcomes(file: Path) -> Iterator[tuple[str, bool]]:
    """The kind of each idea, and whether it can be said. A wording that does not load raises `InputError`."""
    for line in file.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            idea, text, *keys = line.split("|")
            kind = HOUSE_RULES if idea.startswith("House rule:") else CARDS
            if text != "-":
                changes = with_cards({"new": text}) if kind == CARDS else {"game.text": text} if text else {}
                load_rules("default", changes | _keys("".join(keys)))
            yield kind, text != "-"


def _keys(written: str) -> dict[str, object]:
    pairs = (pair.split(" = ") for pair in written.split("; ") if pair)
    return {key: tomllib.loads(f"value = {value}")["value"] for key, value in pairs}


def ideas(work: Path, *, most: int = 60) -> Figures:
    """A model wrote the ideas of `benchmarks/ideas.txt` without sight of card text, and they played no part in making
    it. The model that added the latest parts of the language then wrote up to {most} of them in the manual's wording.
    It counted one only if it judged that it plays exactly as described, beside the base cards. Each wording is loaded,
    but not played."""
    counts = Counter(islice(outcomes(IDEAS), most))
    for row, kinds in {CARDS: [CARDS], HOUSE_RULES: [HOUSE_RULES], "all": [CARDS, HOUSE_RULES]}.items():
        said, unsaid = (sum(counts[kind, is_said] for kind in kinds) for is_said in (True, False))
        measured = f"{said} of {said + unsaid}"
        yield {"ideas": row, "can be written exactly": measured, "share": f"{said / max(said + unsaid, 1):.0%}"}
    yield Check("17 ideas in 20 can be written exactly", measured, said >= GOAL * (said + unsaid))
