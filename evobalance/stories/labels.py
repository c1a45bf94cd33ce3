"""The labels of animals: A to Z, then AA, in the order played."""

import itertools
import re
import string
from collections.abc import Iterator

from evobalance.config.names import normal, printable
from evobalance.errors import InputError


def all_labels() -> Iterator[str]:
    for length in itertools.count(1):
        yield from map("".join, itertools.product(string.ascii_uppercase, repeat=length))


def read_label(typed: str) -> str:
    label = normal(typed).upper()
    if not re.fullmatch("[A-Z]+", label):
        raise InputError(f'an animal\'s label is capital letters, as A or AB, not "{printable(typed)}".')
    return label
