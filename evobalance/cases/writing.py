"""A whole game's story as a case that `check` passes."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace

import tomli_w

from evobalance.config.rules import Rules
from evobalance.config.rulesets.document import rules_document
from evobalance.config.rulesets.load import PRESETS, load_rules, preset_name
from evobalance.stories.story import Json, Story, dealt_hands, unfold


def case_text(story: Story, rules: Rules) -> str:
    """Where a preset and switches cannot say what the rules are, it holds them itself."""
    source, switches = _as_preset(rules) or ("", [])
    opening = [story["opening"]] if "opening" in story else []
    dice = [
        event["face"] for step in (*opening, *story["steps"]) for event in step["events"] if event["kind"] == "rolled"
    ]
    name = f"game {story['game']} of seed {story['seed']}: {', '.join(story['strategies'])}"
    lines = ["[[case]]", tomli_w.dumps({"name": name} | ({"rules": source} if source else {})).rstrip()]
    if switches:
        lines.append(f"switches = {{ {', '.join(switches)} }}")
    if opening:
        lines.append('phase = "deal"')
    elif story["start"]["bank"]:
        lines.append(f"bank = {story['start']['bank']}")
    lines += [f"deck = {_array(story['deck'])}", f"dice = {_array(dice)}", "steps = [", *_steps(story), "]"]
    for hand in dealt_hands(story):
        lines += ["", "[[case.player]]", f"hand = {_array(hand)}"]
    if not source:
        lines += ["", tomli_w.dumps({"case": {"rules": rules_document(rules)}}).rstrip()]
    return "\n".join(lines) + "\n"


def _as_preset(rules: Rules) -> tuple[str, list[str]] | None:
    if name := preset_name(rules):
        return name, []
    default = load_rules(PRESETS[0])
    if replace(rules, switches=default.switches) != default:
        return None
    differing = [(name, on) for name, on in asdict(rules.switches).items() if on != getattr(default.switches, name)]
    return PRESETS[0], [f"{name} = {str(on).lower()}" for name, on in differing]


def _steps(story: Story) -> Iterator[str]:
    yield "  # Round 1"
    for step, before, after in unfold(story):
        yield f'  "{step["move"]}",'  # names hold letters, digits and _ alone
        if after["phase"] == "over":
            winners = [seat for seat, win in enumerate(story["wins"], 1) if win > 0]
            yield f'  {{ phase = "over", {_scores(after)}, winners = {winners} }},'
        elif after["round"] != before["round"]:
            yield f"  {{ {_scores(after)}, deck = {after['deck']} }},"
            yield f"  # Round {after['round']}"
        elif after["phase"] != before["phase"]:
            yield f'  {{ phase = "feeding", bank = {after["bank"]} }},'


def _scores(table: Json) -> str:
    return ", ".join(f"P{seat}.score = {player['score']}" for seat, player in table["players"].items())


def _array(items: Iterable[str | int]) -> str:
    text = ", ".join(f'"{item}"' if isinstance(item, str) else str(item) for item in items)
    lines = textwrap.wrap(text, 110, break_long_words=False)
    return f"[{text}]" if len(lines) <= 1 else "\n  ".join(["[", *lines]) + ",\n]"
