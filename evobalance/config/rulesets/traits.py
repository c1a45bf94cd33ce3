"""From a draft's trait tables to traits: `text`, `like`, `counts_as`, and the combinations that have no meaning."""

from collections.abc import Iterator
from dataclasses import replace

from evobalance.config import schema
from evobalance.config.card_text.ability import Ability
from evobalance.config.card_text.card_checks import check_on_card, idle_sentences, problems_on_card
from evobalance.config.card_text.game_text import read_game_text
from evobalance.config.card_text.keys import BARE_LINKS, CARD_KEYS, SEVERAL, SPOKEN_KEYS
from evobalance.config.card_text.own_words import in_own_words
from evobalance.config.card_text.trait_text import as_keys, read_text, sentences_of, typed_for_each, with_number
from evobalance.config.card_text.words import Names, TextError
from evobalance.config.names import default_label, suggest_trait
from evobalance.config.rules import Switches, Trait, as_trait
from evobalance.config.rulesets.draft import Draft, Given

Keys = dict[str, Given]

# What a new text replaces.
_ABILITY_KEYS = {*SPOKEN_KEYS, *schema.NUMBER_KEYS, "abilities", "wording"} - {*CARD_KEYS}

_NOT_ON_A_LINK = {
    "give an action": ("kill_food", "scavenges", "steals", "grazes", "sleeps", "forages"),
    "give a defence": ("escape_on", "mimics", "shed_food", "evades"),
    "store fat": ("stores",),
    "be stackable": ("stackable",),
}


def resolve_game_text(draft: Draft, *, is_printed: bool) -> tuple[Ability, ...]:
    given = draft.sections["game"].get("text")
    if not (given and given.value):
        return ()
    try:
        return read_game_text(given.value, Names(draft.labels()), is_printed=is_printed)
    except TextError as error:
        draft.mistakes.add(given.where, str(error))
        return ()


def resolve_traits(
    draft: Draft, switches: Switches, game_text: tuple[Ability, ...], *, is_printed: bool
) -> tuple[Trait, ...]:
    """Text that we printed for games that were played keeps its meaning, and is never refused."""
    for keys in draft.traits.values():
        for name, where in traits_named(keys):
            check_known(draft, name, where)
    reader = _TextReader(draft, switches, is_printed)
    final = {name: _final_keys(draft, name, reader) for name in sorted(draft.traits)}
    traits = tuple(_trait(name, keys, _stands_for(name, final)) for name, keys in final.items())
    in_deck = {name for card, copies in draft.deck.items() if copies.value for name in card.split("/")}
    speakers, names = traits + as_trait(game_text), Names(draft.labels())
    for game in () if is_printed else as_trait(game_text):
        for what in idle_sentences(game, speakers, switches, names):
            draft.mistakes.add(draft.sections["game"]["text"].where, what)
    for trait in traits:
        for where, what in _without_meaning(trait.name, final[trait.name]):
            draft.mistakes.add(where, what)
        is_checked = trait.abilities and trait.name in in_deck and not is_printed
        idle = idle_sentences(trait, speakers, switches, names) if is_checked else ()
        for what in (*problems_on_card(trait), *idle):
            draft.mistakes.add(final[trait.name]["abilities"].where, what)
    return traits if is_printed or draft.mistakes else tuple(map(reader.with_true_wording, traits))


class _TextReader:
    def __init__(self, draft: Draft, switches: Switches, is_printed: bool) -> None:
        self._mistakes, self._switches, self._names = draft.mistakes, switches, Names(draft.labels())
        self._is_printed, self._our_layers = is_printed, draft.our_layers

    def lay_over(self, inherited: Keys, own: Keys) -> Keys:
        """A text replaces the abilities from before it, adds to the keys beside it, and yields to later keys."""
        own = dict(own)
        text = own.pop("text", None)
        if text is None or text.value is False:
            return inherited | own
        before = inherited | {key: given for key, given in own.items() if given.layer < text.layer}
        keys = {key: given for key, given in before.items() if key not in _ABILITY_KEYS}
        if "link" in keys:
            keys["link"] = replace(keys["link"], value=BARE_LINKS.get(keys["link"].value, keys["link"].value))
        beside = {key: given for key, given in own.items() if given.layer == text.layer}
        link = (keys | beside).get("link", Given(False, "")).value
        try:
            abilities = read_text(text.value, self._names, is_printed=self._is_printed)
            said = as_keys(abilities, None if link in BARE_LINKS else link, self._switches, self._names)
            if not self._is_printed:
                values = {key: one.value for key, one in (keys | own).items()} | said
                check_on_card(typed_for_each(text.value, self._names), abilities, values, self._names)
        except TextError as error:
            self._mistakes.add(text.where, str(error))
            said = {}
        for key in said.keys() & beside.keys():
            given = beside.pop(key)
            if key in SEVERAL and given.value:
                said[key] = tuple(sorted({*said[key], *given.value}))
            elif given.value not in (said[key], BARE_LINKS.get(said[key])):
                self._mistakes.add(given.where, f"the text gives {key} another value. Keep the key or the sentence.")
        if text.layer not in self._our_layers:
            beside["wording"] = text
        later = {key: given for key, given in own.items() if given.layer > text.layer}
        return keys | beside | {key: replace(text, value=value) for key, value in said.items()} | later

    def with_true_wording(self, trait: Trait) -> Trait:
        """Keys and numbers may have changed what its text said."""
        if not trait.wording:
            return trait
        sentences = sentences_of(trait, self._switches, self._names)
        return replace(trait, wording=in_own_words(trait.wording, sentences, self._names))

    def with_numbers(self, name: str, keys: Keys) -> Keys:
        numbers = {place: keys[key] for place, key in enumerate(schema.NUMBER_KEYS, 1) if key in keys}
        keys = {key: given for key, given in keys.items() if key not in schema.NUMBER_KEYS}
        for place, number in numbers.items():
            text = " ".join(sentences_of(_trait(name, keys, ()), self._switches, self._names))
            try:
                abilities = with_number(read_text(text, self._names, is_printed=True), place, number.value)
                said = as_keys(abilities, None, self._switches, self._names)
            except TextError as error:
                self._mistakes.add(number.where, str(error))
            else:
                keys = {key: given for key, given in keys.items() if key not in SPOKEN_KEYS}
                keys |= {key: replace(number, value=value) for key, value in said.items()}
        return keys


def traits_named(keys: dict[str, Given]) -> Iterator[tuple[str, str]]:
    """Each trait that these keys name, and where."""
    for key, setting in keys.items():
        if setting.value and schema.TRAIT_KEYS.get(key) in (schema.TRAIT, schema.TRAITS):
            names = (setting.value,) if key == "like" else setting.value
            yield from ((name, setting.where) for name in names)


def check_known(draft: Draft, name: str, where: str) -> None:
    if name not in draft.traits:
        draft.mistakes.add(where, f"unknown trait {schema.shown(name)}. {suggest_trait(name, sorted(draft.traits))}")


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


def _final_keys(draft: Draft, name: str, reader: _TextReader) -> Keys:
    keys: Keys = {}
    line = _lineage(draft, name)
    for ancestor in reversed(line[1:]):
        keys = reader.lay_over(keys, draft.traits[ancestor])
    keys.pop("label", None)
    keys.pop("counts_as", None)
    if len(line) > 1:
        keys["counts_as"] = Given((line[1],), draft.traits[name]["like"].where)
    keys = reader.lay_over(keys, draft.traits[name])
    keys.pop("like", None)
    # Only for droppable is false a value: it removes any other key.
    keys = {key: setting for key, setting in keys.items() if setting.value is not False or key == "droppable"}
    return reader.with_numbers(name, keys)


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
    if "played_on" in keys and keys["played_on"].value == "animal":
        for key in sorted(keys.keys() & {*SPOKEN_KEYS, "extra_food"} - {"played_on"}):
            yield latest(key, "played_on"), f"{name} is played only as an animal, so it cannot have {key}. Remove it."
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
