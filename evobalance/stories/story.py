"""A game as JSON, from which its text, its page and its case are all made.

Results store these, so a change of their shape needs a step in `store/upgrade.py`.

story    game, seed, strategies (by seat), labels and texts (of traits), deck (after the deal), start (a table), steps,
         wins, scores (see `Board.score_parts`), chances (percent by seat, at the start and after each step)
         (of a case: no game, seed or strategies, but legal, the moves that are open at its end, as text)
opening  only with the game's own text: hands (by seat, as dealt), and the events that lead from the deal to start
table    round, phase, last_round, first, to_move, bank, deck, attack, loose, at_extinction, players (by seat),
         animals (by label)
player   score, discards, hand; and if it has any, counters (by name) and tie_points
animal   owner, fate, points, food, need, fat, stores, fed, asleep, poisoned, states, traits,
         links (trait, other, role); and if it has any, counters, card_counters and under (the number of cards)
step     move, action, seat, those of animal, other, card, trait, amount, ignoring, by, declined, option
         and named that it has, events, changes, acted (traits)
event    kind, and its own facts: see `recording`

`changes` holds the keys of the table, the players and the animals that the step changed. Seats count from 1.
"""

from collections.abc import Iterator, Mapping
from typing import Any

Json = dict[str, Any]
Story = Mapping[str, Any]

_KEYED = ("players", "animals")


def changes_between(old: Json, new: Json) -> Json:
    changes = {key: value for key, value in new.items() if key not in _KEYED and value != old[key]}
    for key in _KEYED:
        if changed := {name: value for name, value in new[key].items() if value != old[key].get(name)}:
            changes[key] = changed
    return changes


def changed(table: Json, changes: Json) -> Json:
    return table | changes | {key: table[key] | changes[key] for key in _KEYED if key in changes}


def dealt_hands(story: Story) -> list[list[str]]:
    if "opening" in story:
        return list(story["opening"]["hands"])
    return [player["hand"] for player in story["start"]["players"].values()]


def unfold(story: Story) -> Iterator[tuple[Json, Json, Json]]:
    """Each step, with the table before and after it."""
    before = story["start"]
    for step in story["steps"]:
        after = changed(before, step["changes"])
        yield step, before, after
        before = after
