"""A story as a stepper: on a page of its own, or within a report."""

from typing import Any

from markupsafe import Markup

from evobalance.cases.story import Json, Story, changes_between, unfold
from evobalance.reports.output.templating import templates
from evobalance.reports.replay.sentences import Teller, count, outcome
from evobalance.reports.replay.text import story_lines, title
from evobalance.reports.text.words import capital


def stepper(story: Story, element_id: str) -> Markup:
    """A page needs `stepper_assets` once, after its steppers."""
    return _render("stepper.html.j2", story=_for_script(story), id=element_id, title=title(story))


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


def _for_script(story: Story) -> Json:
    """A frame for each step that has something to tell. The tables are given as changes, to keep the page small."""
    shown = story["start"]
    frames = [{"lines": ["The cards are dealt."], "changes": {}}]
    for step, before, after in unfold(story):
        if lines := [line.text for line in Teller(story, step, before, after).lines()]:
            frame = {"lines": lines, "changes": changes_between(shown, after)}
            if before["phase"] == "development" or step["action"] != "pass":
                frame |= {key: step[key] for key in ("seat", "animal", "other") if key in step}
            frames.append(frame)
            shown = after
    return {key: story[key] for key in ("labels", "strategies", "start", "wins")} | {"frames": frames}
