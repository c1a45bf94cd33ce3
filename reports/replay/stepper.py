"""A story as a stepper: on a page of its own, or within a report."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from evobalance.reports.output.templating import templates
from evobalance.reports.replay.moments import Example
from evobalance.reports.replay.phrases import count, outcome, score_in_words
from evobalance.reports.replay.sentences import Line, Teller, opening_lines
from evobalance.reports.replay.text import story_lines, title
from evobalance.reports.text.words import capital
from evobalance.stories.story import Json, Story, changes_between, unfold

TURNING_POINTS, LEAST_SWING = 4, 10  # percentage points


def stepper(story: Story, element_id: str, examples: Iterable[Example] = ()) -> Markup:
    """A page needs `stepper_assets` once, after its steppers. `examples` are the steps that it links to."""
    glossary = [(story["labels"][trait], text) for trait, text in story["texts"].items()]
    shown = for_script(story)
    for example in examples:
        if example.remark and example.game == story["game"]:
            frame = next(frame for frame in shown["frames"] if frame["step"] == example.step)
            frame["lines"] = [example.remark.text, *frame["lines"]]
            frame["cast"] = list(dict.fromkeys([*example.remark.animals, *frame.get("cast", ())]))
            frame["extras"] = [label for label in frame.get("extras", ()) if label not in frame["cast"]]
    return _render("stepper.html.j2", story=shown, id=element_id, title=title(story), glossary=glossary)


def stepper_assets() -> Markup:
    return _render("stepper_assets.html.j2")


def replay_page(story: Story, rules_name: str) -> str:
    *_, (_, _, end) = unfold(story)
    return _render(
        "replay.html.j2",
        title=title(story),
        outcome=outcome(story, end),
        facts=[capital(rules_name), count(len(story["wins"]), "player"), count(end["round"], "round")],
        stepper=stepper(story, "game"),
        assets=stepper_assets(),
        text="\n".join(story_lines(story)),
    )


def _render(template: str, **context: Any) -> Markup:
    return Markup(templates().get_template(template).render(context))


def for_script(story: Story) -> Json:
    """The tables are given as changes, to keep the page small."""
    frames = [first_frame(story), *frames_of(story, story["start"])[0]]
    facts = {key: story[key] for key in ("labels", "strategies", "start", "wins")}
    facts |= {"frames": frames, "texts": story["texts"]}
    if story["wins"]:
        facts["sums"] = [score_in_words(story, parts) for parts in story["scores"]]
    if "chances" in story:
        chances = [story["chances"][frame["step"]] for frame in frames]
        facts |= {"chances": chances, "turns": turning_points(chances)}
    return facts


def first_frame(story: Story) -> Json:
    is_laid_out = story["start"]["animals"] and "opening" not in story
    lines = ["The table at the start." if is_laid_out else "The cards are dealt."]
    return {"lines": lines + [line.text for line in opening_lines(story)], "changes": {}, "step": 0}


def frames_of(story: Story, shown: Json, first_step: int = 1) -> tuple[list[Json], Json]:
    """They follow a frame that showed the table `shown`. Also returns the table that the last of them shows."""
    frames = []
    for frame, table in _frames(story, first_step):
        frames.append(frame | {"changes": changes_between(shown, table)})
        shown = table
    return frames, shown


def turning_points(chances: Sequence[Sequence[int]]) -> list[tuple[int, int, int]]:
    """The frames at which most chance changed hands, each with the seat whose chance moved most, and by how much."""
    swings = []
    for place, (old, new) in enumerate(pairwise(chances), 1):
        moves = [after - before for before, after in zip(old, new, strict=True)]
        swings.append((place, 1 + moves.index(most := max(moves, key=abs)), most))
    largest = sorted(swings, key=lambda swing: -abs(swing[2]))[:TURNING_POINTS]
    return sorted(swing for swing in largest if abs(swing[2]) >= LEAST_SWING)


def _frames(story: Story, first_step: int) -> Iterator[tuple[Json, Json]]:
    """One for each step that has something to tell, with its table. Extinction has its own, in the round that ends."""
    for number, (step, before, after) in enumerate(unfold(story), first_step):
        lines = Teller(story, step, before, after).lines()
        touched = [event["animal"] for event in step["events"] if "animal" in event]
        if end := max((place for place, line in enumerate(lines, 1) if line.part == "Extinction"), default=0):
            yield _frame(lines[:end], [], touched) | {"step": number}, _after_extinction(before, after)
            yield _frame(lines[end:], [], []) | {"step": number}, after
        elif lines:
            hunter = (before["attack"] or [])[:1]
            mover = {key: step[key] for key in ("seat", "animal", "other") if key in step}
            cast = [*hunter, *(step[key] for key in ("animal", "other") if key in step)]
            yield _frame(lines, cast, touched) | mover | {"step": number}, after


def _frame(lines: Sequence[Line], cast: Sequence[str], touched: Sequence[str]) -> Json:
    """Beside the words, the `cast` is drawn in full, and the other animals that are `touched` without their traits."""
    extras = [label for label in dict.fromkeys(touched) if label not in cast]
    frame = {"lines": [line.text for line in lines], "cast": list(dict.fromkeys(cast)), "extras": extras}
    return {key: value for key, value in frame.items() if value}


def _after_extinction(before: Json, after: Json) -> Json:
    """The dead are gone from the scores, but no food is cleared and no card is dealt yet."""
    dead = {label: animal for label, animal in after["animals"].items() if animal["fate"] != "alive"}
    players = {seat: player | {"hand": before["players"][seat]["hand"]} for seat, player in after["players"].items()}
    return before | {"phase": "extinction", "animals": before["animals"] | dead, "players": players}
