"""Changes keys in the text of a rules file, and leaves every other line as it was typed.

tomlkit is given one statement at a time. In a whole document it keeps a comment with the table before it, where people
mean the table after it.
"""

import re
import tomllib
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from evobalance.config.files.typed_toml import mended
from evobalance.config.names import card_name, normal
from evobalance.errors import InputError

KeyPath = tuple[str, ...]
Table = MutableMapping[str, Any]

_KEY = re.compile(r""""(?:\\.|[^"\\])*"|'[^']*'|[\w-]+""")  # one part of a dotted key


@dataclass(frozen=True)
class _Statement:
    """A heading, or a key with its value."""

    start: int
    end: int  # the line after it
    typed: KeyPath  # from the top of the file, as the file spells it
    depth: int  # how much of that is its table's heading

    @property
    def path(self) -> KeyPath:
        return tuple(_spelling(self.typed, place)(key) for place, key in enumerate(self.typed))

    @property
    def is_heading(self) -> bool:
        return self.depth == len(self.typed)

    def is_under(self, path: KeyPath) -> bool:
        return self.path[: len(path)] == path

    def spells(self, place: int) -> bool:
        """Whether that key of its path stands in its own line, and not in the heading above."""
        return self.is_heading or place >= self.depth


class TomlEditor:
    """The text must be one that `parse_toml` takes. Paths are in our own spelling, and find the file's."""

    def __init__(self, text: str) -> None:
        self._read(text)

    @property
    def text(self) -> str:
        return "\n".join(self._lines)

    def get(self, path: KeyPath) -> Any:
        """None if the file does not give it."""
        found: Any = tomllib.loads("\n".join(self._valid))
        for place in range(len(path)):
            found = found.get(_key_in(found, path, place)) if isinstance(found, dict) else None
        return found

    def keys(self, path: KeyPath) -> list[str]:
        table = self.get(path)
        return list(map(_spelling(path, len(path)), table)) if isinstance(table, dict) else []

    def set(self, path: KeyPath, value: Any) -> None:
        if holder := self._holder(path):
            self._rewrite(holder, path, value)
            return
        self.unset(path)  # it may be written as a table
        table = path[:-1]
        if kin := [one for one in self._statements if one.is_under(table) and one.depth <= len(table)]:
            last = kin[-1]
            indent = self._lines[last.start].removesuffix(self._lines[last.start].lstrip())
            self._splice(last.end, last.end, [indent + _pair((*last.typed[last.depth : len(table)], path[-1]), value)])
        else:
            section = next((one.typed[0] for one in self._statements if one.is_under(path[:1])), path[0])
            heading = f"[{tomlkit.key([section, *table[1:]]).as_string()}]"
            end = max(one for one, line in enumerate(self._lines, 1) if line.strip())
            self._splice(end, len(self._lines), ["", heading, _pair(path[-1:], value), ""])

    def unset(self, path: KeyPath) -> None:
        """Takes a key out, and keeps every comment."""
        self._take_out(path, self._leave_comments)

    def remove(self, path: KeyPath) -> None:
        """Takes a key or a table out, with the comments that are its own."""
        self._take_out(path, lambda statement: self._cut(*self._with_comments(statement)))

    def rename(self, path: KeyPath, key: str) -> None:
        """Gives the last key of the path another name. All stays in its place."""
        place = len(path) - 1
        while one := next((one for one in self._statements if one.is_under(path) and one.spells(place)), None):
            line = self._valid[one.start]
            typed = list(_KEY.finditer(line))[place - (0 if one.is_heading else one.depth)]
            self._splice(one.start, one.start + 1, [line[: typed.start()] + _key(key) + line[typed.end() :]])
        if (value := self.get(path)) is not None:  # within an inline table
            self.set((*path[:-1], key), value)
            self.unset(path)

    def drop_if_bare(self, path: KeyPath) -> None:
        """Takes out a heading that has neither keys nor comments."""
        for heading in [one for one in self._statements if one.is_heading and one.path == path]:
            if self._with_comments(heading) == (heading.start, heading.end) and not self._comments_in(heading):
                self._cut(heading.start, heading.end)

    def _read(self, text: str) -> None:
        self._lines = text.split("\n")
        self._valid = self._lines if _parsed(text) is not None else mended(text).split("\n")
        self._statements = list(_statements_in(self._valid))

    def _splice(self, start: int, end: int, lines: list[str]) -> None:
        self._read("\n".join([*self._lines[:start], *lines, *self._lines[end:]]))

    def _holder(self, path: KeyPath) -> _Statement | None:
        """The statement that gives this key, or an inline table that it belongs in."""
        return next((one for one in self._statements if not one.is_heading and path[: len(one.path)] == one.path), None)

    def _rewrite(self, statement: _Statement, path: KeyPath, value: Any) -> None:
        """None takes the key out of an inline table."""
        lines = slice(statement.start, statement.end)
        try:
            document = tomlkit.parse("\n".join(self._lines[lines]))
        except TOMLKitError:
            document = tomlkit.parse("\n".join(self._valid[lines]))
        table: Table = document
        for place in range(statement.depth, len(path) - 1):
            key = _key_in(table, path, place)
            if key not in table:
                table[key] = tomlkit.inline_table()
            table = table[key]
            if not isinstance(table, MutableMapping):
                raise InputError(
                    f"This file keeps its {key} in a spreadsheet. Change it there, or start the studio on that."
                )
        key = _key_in(table, path, len(path) - 1)
        if value is None:
            del table[key]
        else:
            table[key] = _item(value)
        text = tomlkit.dumps(document).removesuffix("\n")
        displaced = [comment for comment in self._comments_in(statement) if comment not in text]  # from within a list
        self._splice(statement.start, statement.end, [*displaced, text])

    def _take_out(self, path: KeyPath, cut: Callable[[_Statement], None]) -> None:
        while statement := next((one for one in self._statements if one.is_under(path)), None):
            cut(statement)
        if (holder := self._holder(path)) and self.get(path) is not None:
            self._rewrite(holder, path, None)

    def _leave_comments(self, statement: _Statement) -> None:
        comments = self._comments_in(statement)
        if (comments or self._above(statement) < statement.start) and not self._is_blank(statement.end):
            comments.append("")  # or they would seem to be about what follows
        self._splice(statement.start, statement.end, comments)

    def _cut(self, start: int, end: int) -> None:
        if start and self._is_blank(start - 1) and self._is_blank(end):
            start -= 1
        self._splice(start, end, [])

    def _with_comments(self, statement: _Statement) -> tuple[int, int]:
        """Its lines, or those of its whole table. A comment that may be about anything else is not among them."""
        later = [one for one in self._statements if one.start >= statement.end]
        start, end = self._above(statement) or statement.start, statement.end  # the first lines are about the file
        if not statement.is_heading:
            heads_a_group = later and not later[0].is_heading and later[0].start == end
            return statement.start if heads_a_group else start, end
        while later and not later[0].is_heading:
            end = later.pop(0).end
        while end < (self._above(later[0]) if later else len(self._lines)) and not self._is_blank(end):
            end += 1
        return start, end

    def _above(self, statement: _Statement) -> int:
        """The first of the comment lines that stand right above it."""
        floor = max((one.end for one in self._statements if one.end <= statement.start), default=0)
        start = statement.start
        while start > floor and not self._is_blank(start - 1):
            start -= 1
        return start

    def _is_blank(self, line: int) -> bool:
        return line >= len(self._valid) or not self._valid[line].strip()

    def _comments_in(self, statement: _Statement) -> list[str]:
        lines = self._valid[statement.start : statement.end]
        return [line[column:] for row, line in enumerate(lines) if (column := _comment_column(lines, row)) is not None]


def _statements_in(lines: list[str]) -> Iterator[_Statement]:
    table: KeyPath = ()
    start = 0
    while start < len(lines):
        first, end = lines[start].strip(), start + 1
        if first and not first.startswith("#"):
            end = next(end for end in range(end, len(lines) + 1) if _parsed("\n".join(lines[start:end])))
            # A comment goes on in the lines that begin right under it.
            column = _comment_column(lines[start:end], end - start - 1)
            while column and end < len(lines) and lines[end].startswith(" " * column + "#"):
                end += 1
            if first.startswith("["):
                typed = table = _only_path(first)
            else:
                keys = (_only_path(f"{first[:place]} = 0") for place, letter in enumerate(first) if letter == "=")
                typed = table + next(filter(None, keys))
            yield _Statement(start, end, typed, len(table))
        start = end


def _comment_column(statement: list[str], row: int) -> int | None:
    """A comment begins at the first # from which the line can be cut off with no change of meaning."""
    line = statement[row]
    for column in (column for column, letter in enumerate(line) if letter == "#"):
        cut = [*statement[:row], line[:column], *statement[row + 1 :]]
        if repr(_parsed("\n".join(cut))) == repr(_parsed("\n".join(statement))):
            return column
    return None


def _parsed(text: str) -> dict[str, Any] | None:
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text)
    return None


def _only_path(line: str) -> KeyPath:
    path, found = [], _parsed(line)
    while isinstance(found, dict) and found:
        [(key, found)] = found.items()
        path.append(key)
    return tuple(path)


def _spelling(path: KeyPath, place: int) -> Callable[[str], str]:
    return card_name if place == 1 and normal(path[0]) == "deck" else normal


def _key_in(table: Table, path: KeyPath, place: int) -> str:
    """As the file spells it."""
    return next((typed for typed in table if _spelling(path, place)(typed) == path[place]), path[place])


def _item(value: Any) -> Any:
    if not isinstance(value, dict):
        return tomlkit.item(value)
    table = tomlkit.inline_table()
    table.update(value)
    return table


def _key(key: str) -> str:
    return tomlkit.key(key).as_string()


def _pair(key: KeyPath, value: Any) -> str:
    return f"{tomlkit.key(key).as_string()} = {_item(value).as_string()}"
