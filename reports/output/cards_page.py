"""The page to print for the table: sheets of nine cards, and one for the players."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from evobalance.config.rules import Card, Rules
from evobalance.reports.output.templating import templates
from evobalance.reports.tabletop import faces
from evobalance.reports.tabletop.faces import Face
from evobalance.reports.tabletop.players_page import PlayersPage

MARK = '<body class="cards-to-print">'  # by which an earlier print is known


@dataclass(frozen=True)
class _Printed:
    number: int  # of its kind
    faces: Sequence[Face]
    text_size: float


def render_cards(rules: Rules, cards: Sequence[Card], page: PlayersPage, title: str) -> tuple[str, list[str]]:
    """Also returns warnings."""
    traits, printed, warnings = {trait.name: trait for trait in rules.traits}, [], []
    for number, card in enumerate(cards):
        sides = [faces.face_of(traits[name], rules) for name in card.traits]
        printed += [_Printed(number, sides, size := faces.text_size(sides))] * card.copies
        if size < faces.SMALLEST_READABLE - 1:  # the browser finds about a point more
            name = " / ".join(side.name for side in sides)
            warnings.append(f"{name} has so much text that it will be hard to read. Shorten it if you can.")
    labels = sorted((trait.label for trait in rules.traits), key=len, reverse=True)
    marks = re.compile(
        rf"(?<!\w)(?P<trait>{'|'.join(map(re.escape, labels))})(?!\w)"
        r"|(?P<token>\b(?:blue|red)(?= (?:food|tokens?)\b))|(?P<number>[+−]?\b\d+\b\+?)|(?P<reminder>\([^()]*\))"
    )
    html = (
        templates()
        .get_template("cards.html.j2")
        .render(
            cards=printed,
            page=page,
            title=title,
            warnings=warnings,
            body=Markup(MARK),
            faces=faces,
            marked=lambda text: _marked(text, marks),
            seed_of=lambda face: zlib.crc32(face.name.encode(errors="replace")),
        )
    )
    return html, warnings


def _marked(text: str, marks: re.Pattern[str]) -> Markup:
    """A trait's name is set apart, so that one in a right-to-left script does not reorder the words around it."""
    forms = {
        "trait": Markup("<bdi>{0}</bdi>"),
        "token": Markup('<span class="token {0}">{0}</span>'),
        "number": Markup("<b>{0}</b>"),
        "reminder": Markup("<i>{0}</i>"),
    }
    pieces, end = [], 0
    for found in marks.finditer(text):
        pieces += [text[end : found.start()], forms[str(found.lastgroup)].format(found[0])]
        end = found.end()
    return Markup().join([*pieces, text[end:]])
