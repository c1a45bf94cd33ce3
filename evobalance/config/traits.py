"""From a draft's trait tables to traits: `like`, `counts_as`, and the combinations that have no meaning."""

from collections.abc import Iterator

from evobalance.config import schema
from evobalance.config.draft import Draft, Given
from evobalance.config.names import default_label, suggest
from evobalance.config.rules import Trait

_NOT_ON_A_LINK = {
    "give an action": ("kill_food", "scavenges", "steals", "grazes", "sleeps", "forages"),
    "give a defence": ("escape_on", "mimics", "shed_food", "evades"),
    "store fat": ("stores",),
    "be stackable": ("stackable",),
}


def resolve_traits(draft: Draft) -> tuple[Trait, ...]:
    for keys in draft.traits.values():
        for name, where in traits_named(keys):
            check_known(draft, name, where)
    final = {name: _final_keys(draft, name) for name in sorted(draft.traits)}
    for name, keys in final.items():
        for where, what in _without_meaning(name, keys):
            draft.mistakes.add(where, what)
    return tuple(_trait(name, keys, _stands_for(name, final)) for name, keys in final.items())


def traits_named(keys: dict[str, Given]) -> Iterator[tuple[str, str]]:
    """Each trait that these keys name, and where."""
    for key, setting in keys.items():
        if setting.value and schema.TRAIT_KEYS[key] in (schema.TRAIT, schema.TRAITS):
            names = (setting.value,) if key == "like" else setting.value
            yield from ((name, setting.where) for name in names)


def check_known(draft: Draft, name: str, where: str) -> None:
    if name not in draft.traits:
        draft.mistakes.add(where, f"unknown trait {schema.shown(name)}. {suggest(name, sorted(draft.traits))}")


def _lineage(draft: Draft, name: str) -> list[str]:
    """The trait, the one that it is like, and so on."""
    line = [name]
    while (like := draft.traits[line[-1]].get("like")) and like.value in draft.traits:
        if like.value in line:
            if like.value == name == min(line):  # each loop is named once
                loop = " -> ".join([*line, name])
                draft.mistakes.add(draft.traits[name]["like"].where, f"a loop of like: {loop}. Remove one of them.")
            break
        line.append(like.value)
    return line


def _final_keys(draft: Draft, name: str) -> dict[str, Given]:
    keys: dict[str, Given] = {}
    line = _lineage(draft, name)
    for ancestor in reversed(line[1:]):
        keys |= draft.traits[ancestor]
    keys.pop("label", None)
    keys.pop("counts_as", None)
    if len(line) > 1:
        keys["counts_as"] = Given((line[1],), draft.traits[name]["like"].where)
    keys |= draft.traits[name]
    keys.pop("like", None)
    # Only for droppable is false a value: it removes any other key.
    return {key: setting for key, setting in keys.items() if setting.value is not False or key == "droppable"}


def _stands_for(name: str, final: dict[str, dict[str, Given]]) -> tuple[str, ...]:
    reached = [name]
    for trait in reached:
        if counts_as := final[trait].get("counts_as"):
            reached += [other for other in counts_as.value if other in final and other not in reached]
    return tuple(sorted(reached[1:]))


def _without_meaning(name: str, keys: dict[str, Given]) -> Iterator[tuple[str, str]]:
    def latest(*clashing: str) -> str:
        """The place of the key that made the clash: the other may stand in a preset."""
        return max((keys[key] for key in clashing), key=lambda setting: setting.layer).where

    for ability, givers in _NOT_ON_A_LINK.items():
        for key in givers:
            if "link" in keys and key in keys:
                yield latest(key, "link"), f"{name} has link and {key}, but a link cannot {ability}. Set one to false."
    if "forages_alone" in keys and "forages" not in keys:
        yield keys["forages_alone"].where, f"{name} has forages_alone without forages. Add forages = 1."
    if "stackable" in keys and "excludes" in keys and name in keys["excludes"].value:
        yield latest("excludes", "stackable"), f"{name} is stackable, yet excludes itself. Set one to false."
    if "counts_as" in keys and name in keys["counts_as"].value:
        yield keys["counts_as"].where, f"{name} always counts as itself. Name another trait."


def _trait(name: str, keys: dict[str, Given], counts_as: tuple[str, ...]) -> Trait:
    values = {key: setting.value for key, setting in keys.items()}
    values.setdefault("label", default_label(name))
    values.setdefault("points", 1 + values.get("extra_food", 0))
    values["counts_as"] = counts_as
    return Trait(name=name, **values)
