"""A story's sentences as they are told to one of its players."""

import re

from evobalance.stories.story import Json

_VERBS = {"has": "have", "does": "do", "passes": "pass", "is": "are"}


def told_to(seat: int, frames: list[Json]) -> list[Json]:
    return [frame | {"lines": [_addressed(seat, line) for line in frame["lines"]]} for frame in frames]


def _addressed(seat: int, line: str) -> str:
    def you(found: re.Match[str]) -> str:
        verb = found["verb"] and _VERBS.get(found["verb"], found["verb"].removesuffix("s"))
        words = "your" if found["owns"] else f"you {verb}" if verb else "you"
        return words.capitalize() if line[: found.start()].rstrip()[-1:] in ("", ".") else words

    return re.sub(rf"Player {seat}\b(?:(?P<owns>'s)| (?P<verb>[a-z]+s)\b)?", you, line)
