"""A story as one seat may know it (rule 2.3). A card that the seat cannot see is an empty name."""

from collections.abc import Collection, Sequence

from evobalance.stories.story import Json, Story, changed

UNSEEN = ""
_SHOWN_OF_A_STEP = ("action", "seat", "animal", "other", "trait", "amount", "ignoring", "by", "option", "named")


def table_seen_by(seat: int, table: Json) -> Json:
    """Or the changes of a table. Whose move it is would give away who is asked about a face-down card."""
    seen = {key: value for key, value in table.items() if key != "to_move"}
    if "players" in table:
        seen["players"] = {
            number: player if int(number) == seat else player | {"hand": [UNSEEN] * len(player["hand"])}
            for number, player in table["players"].items()
        }
    return seen


def start_seen_by(seat: int, story: Story) -> Json:
    """The story's start, and its opening if it has one."""
    seen = {"start": table_seen_by(seat, story["start"])}
    if "opening" in story:
        events = [_event_seen_by(seat, event, story["start"]) for event in story["opening"]["events"]]
        seen["opening"] = {"events": events}
    return seen


def steps_seen_by(seat: int, steps: Sequence[Json], table: Json, secrets: Collection[str]) -> list[Json]:
    """`table` is the one before them, and `secrets` are the traits that work face down.

    To decline one of those is no step that the others can know of, so what follows belongs to the step before.
    """
    seen: list[Json] = []
    for step in steps:
        table = changed(table, step["changes"])
        own = {key: step[key] for key in _SHOWN_OF_A_STEP if key in step}
        own |= {"events": [_event_seen_by(seat, event, table) for event in step["events"]]}
        own |= {"changes": table_seen_by(seat, step["changes"])}
        if "card" in step:
            own["card"] = step["card"] if step["seat"] == seat else UNSEEN
        if "declined" in step:
            own["declined"] = [trait for trait in step["declined"] if step["seat"] == seat or trait not in secrets]
        if seen and step.get("declined") and not own["declined"]:
            seen[-1]["events"] += own["events"]
            seen[-1]["changes"] = changed({"players": {}, "animals": {}} | seen[-1]["changes"], own["changes"])
        else:
            seen.append(own)
    return seen


def _event_seen_by(seat: int, event: Json, table: Json) -> Json:
    if "card" not in event:
        return event
    owner = table["animals"][event["animal"]]["owner"] if event["kind"] == "born" else event.get("seat")
    is_mine = owner == seat or f"Player {seat}" in (event.get("who"), event.get("whom"))
    return event if is_mine else event | {"card": UNSEEN}
