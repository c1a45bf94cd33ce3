"""The templates of every page. They escape all text."""

from functools import cache
from pathlib import Path

import jinja2

from evobalance.reports.figures import look
from evobalance.reports.text import words


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[1] / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(look=look, words=words)
    environment.filters.update(themed=look.themed)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}  # keys keep their order
    return environment
