"""The keys of a rules file, and the values that each takes."""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields
from functools import cached_property
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, TypeAdapter, ValidationError

from evobalance.config import limits
from evobalance.config.dice import FACES, parse_dice
from evobalance.config.names import card_name, nearest, normal, printable
from evobalance.config.rules import ByPlayers, FirstPlayer, Link, PlayedOn, ProtectedWhen, Rules, Switches


@dataclass(frozen=True)
class Kind:
    """A kind of value: its type for pydantic, and its description for people."""

    annotation: Any
    wanted: str
    choices: tuple[str, ...] = ()

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.annotation)

    def validate(self, value: object) -> Any:
        """The value in its one form, or a ValueError that says what is wanted."""
        try:
            return self._adapter.validate_python(value)
        except ValidationError as error:
            first = error.errors()[0]
            demand = first["ctx"]["error"] if first["type"] == "value_error" else f"must be {self.wanted}"
            match = nearest(first["input"], self.choices) if isinstance(first["input"], str) else None
            hint = f' Did you mean "{match}"?' if match else ""
            raise ValueError(f"{demand}, not {shown(value)}.{hint}") from None


def shown(value: object) -> str:
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, str):
        return f'"{printable(value)}"'
    if isinstance(value, int) and value.bit_length() > 64:
        return "so long a number"
    return str(value).lower() if isinstance(value, bool) else printable(str(value))


def is_false(value: object) -> bool:
    return value is False or (isinstance(value, str) and normal(value) == "false")


def number(least: int, most: int = limits.MAX_NUMBER) -> Kind:
    # Python takes true for 1; a rules file must not.
    no_flag = BeforeValidator(lambda value: None if isinstance(value, bool) else value)
    return Kind(Annotated[int, Field(ge=least, le=most), no_flag], f"a whole number from {least} to {most}")


def _on_text(change: Callable[[str], object]) -> BeforeValidator:
    return BeforeValidator(lambda value: change(value) if isinstance(value, str) else value)


def choice(literal: Any) -> Kind:
    choices = get_args(literal)
    return Kind(Annotated[literal, _on_text(normal)], "one of " + ", ".join(choices), choices)


def _several(kind: Kind) -> Kind:
    """One value or a list of them, kept as a sorted tuple."""
    in_order = AfterValidator(lambda values: tuple(sorted(set(values))))
    annotation = Annotated[list[kind.annotation], _on_text(lambda text: text.split(",")), in_order]  # type: ignore[name-defined]
    return Kind(annotation, f"{kind.wanted}, or a list of them", kind.choices)


def _trait_name(typed: str) -> str:
    name = normal(typed)
    spelled = all(letter == "_" or unicodedata.category(letter)[0] in "LMN" for letter in name)
    if not (spelled and 0 < len(name) <= limits.MAX_NAME_LENGTH) or name == "false":
        raise ValueError(f"must be a trait's name: up to {limits.MAX_NAME_LENGTH} letters, digits and spaces")
    return name


def _card_name(typed: str) -> str:
    traits = card_name(typed).split("/")
    if not all(traits) or len(set(traits)) < len(traits) or len(traits) > limits.MAX_CARD_TRAITS:
        raise ValueError(f'a card must be 1 to {limits.MAX_CARD_TRAITS} different traits with "/" between them')
    return "/".join(traits)


def _one_line(label: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in label):
        raise ValueError("must be one line of text")
    return " ".join(unicodedata.normalize("NFC", label).split())


def _joined(text: object) -> object:
    """A list of sentences is one text."""
    is_list = isinstance(text, list) and all(isinstance(sentence, str) for sentence in text)
    return ". ".join(text) if is_list else text  # type: ignore[arg-type]


def _dice_text(value: object) -> object:
    is_number = isinstance(value, int | float) and abs(value) < 1e9
    return str(value) if is_number else value


FLAG = Kind(Annotated[bool, _on_text(str.strip)], "true or false")
COUNT = number(0)
POSITIVE = number(1)  # with 0, a game might never end
TRAIT = Kind(Annotated[str, AfterValidator(_trait_name)], "a trait's name")
TRAITS = _several(TRAIT)
CARD = Kind(Annotated[str, AfterValidator(_card_name)], "a card's name")
DICE = Kind(Annotated[str, BeforeValidator(_dice_text), AfterValidator(parse_dice)], 'dice, as "2d6+3", or a constant')
LABEL = Kind(
    Annotated[
        str,
        StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.MAX_LABEL_LENGTH),
        AfterValidator(_one_line),
    ],
    f"text in quotes, of 1 to {limits.MAX_LABEL_LENGTH} characters",
)
TEXT = Kind(
    Annotated[str, BeforeValidator(_joined), StringConstraints(max_length=limits.MAX_TEXT_LENGTH)],
    f"sentences in quotes, of up to {limits.MAX_TEXT_LENGTH:,} characters",
)

TABLE_SIZES = range(limits.MIN_PLAYERS, limits.MAX_PLAYERS + 1)


def _by_seat(kind: Kind) -> Kind:
    """One value for all, or a list whose last serves the later seats. Kept in its shortest form."""

    def read(given: object) -> object:
        given = given.split(",") if isinstance(given, str) else given
        if not isinstance(given, list | tuple):
            return _part(kind, given, wanted)
        if not 0 < len(given) <= limits.MAX_PLAYERS:
            raise ValueError(f"must be {wanted}")
        values = [_part(kind, value, wanted) for value in given]
        while values[-2:] == values[-1:] * 2:
            values.pop()
        return tuple(values) if len(values) > 1 else values[0]

    wanted = f"{kind.wanted}, or a list of up to {limits.MAX_PLAYERS}, one for each seat"
    return Kind(Annotated[Any, AfterValidator(read)], wanted)


def _by_players(kind: Kind) -> Kind:
    def read(given: object) -> ByPlayers:
        sizes = [str(players) for players in TABLE_SIZES]
        table = given if isinstance(given, Mapping) else dict.fromkeys(sizes, given)
        values = {
            normal(str(size)): 0 if is_false(value) else _part(kind, value, wanted) for size, value in table.items()
        }
        if values.keys() - sizes or len(values) < len(table):
            raise ValueError(f"must name numbers of players from {sizes[0]} to {sizes[-1]}, each once")
        return ByPlayers(tuple(map(values.get, sizes)))

    wanted = f"{kind.wanted}, or a table of them by players"
    return Kind(Annotated[Any, AfterValidator(read)], wanted)


def _part(kind: Kind, value: object, whole: str) -> Any:
    try:
        return kind.validate(value)
    except ValueError:
        raise ValueError(f"must be {whole}") from None


# The sections whose keys are fixed.
SECTIONS: dict[str, dict[str, Kind]] = {
    "switches": {switch.name: FLAG for switch in fields(Switches)},
    "game": {
        "hand_size": _by_seat(POSITIVE),
        "refill": POSITIVE,
        "extra_draw": POSITIVE,
        "animal_points": COUNT,
        "hand_limit": POSITIVE,
        "cards_per_round": POSITIVE,
        "traits_per_animal": COUNT,
        "animal_limit": POSITIVE,
        "round_points": COUNT,
        "rounds": POSITIVE,
        "decks": _by_players(POSITIVE),
        "cards_in_play": _by_players(number(1, limits.MAX_CARDS)),
        "first_player": choice(FirstPlayer),
        "text": TEXT,
    },
    "food": {str(players): DICE for players in TABLE_SIZES},
}
# The keys that a rule set may leave out, each with the value that it then has.
HOUSE_RULES = {key.name: key.default for key in (*fields(Switches), *fields(Rules)) if key.default is not MISSING}
REQUIRED = {section: [key for key in keys if key not in HOUSE_RULES] for section, keys in SECTIONS.items()}
TOP_KEYS = ("extends", *SECTIONS, "deck", "traits")

NUMBER_KEYS = tuple(f"number_{place}" for place in range(1, 10))  # each replaces a number in a trait's text

# In the order in which they are written.
TRAIT_KEYS: dict[str, Kind] = {
    "label": LABEL,
    "text": TEXT,
    "like": TRAIT,
    "counts_as": TRAITS,
    "extra_food": COUNT,
    "points": COUNT,
    "played_on": choice(PlayedOn),
    "link": choice(Link),
    "stackable": FLAG,
    "droppable": FLAG,
    "excludes": TRAITS,
    "kill_food": COUNT,
    "protected_unless": TRAITS,
    "hunts_only": TRAITS,
    "protected_when": _several(choice(ProtectedWhen)),
    "escape_on": number(1, FACES),
    "mimics": FLAG,
    "shed_food": COUNT,
    "evades": FLAG,
    "poisons": FLAG,
    "scavenges": POSITIVE,
    "steals": POSITIVE,
    "grazes": POSITIVE,
    "stores": COUNT,
    "sleeps": FLAG,
    "forages": POSITIVE,
    "forages_alone": FLAG,
    "adds_food": COUNT,
    **dict.fromkeys(NUMBER_KEYS, COUNT),
}
# Stored rules keep the designer's own words beside our text.
STORED_TRAIT_KEYS = TRAIT_KEYS | {"wording": TEXT}
