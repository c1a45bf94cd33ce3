"""Reports for the tests of pages, and a page's text as a reader sees it."""

import re
from dataclasses import replace
from html.parser import HTMLParser

import pandas as pd

from evobalance.reports.kinds import kind_of

RAW_BLANK = re.compile(r"\b(nan|inf|None|NaN|<NA>)\b")


def report_of(result, **changes):
    return replace(result._contents(), **changes)


def said(report):
    """The findings by topic, with plain spaces."""
    return {found.topic: found.text.replace("\N{NO-BREAK SPACE}", " ") for found in kind_of(report).findings(report)}


def with_cells(report, table, key, rows, **others):
    """The report with some cells overwritten: `rows` by the value in column `key`, and `others` in every other row."""
    frame = report.tables[table].copy().assign(**others)
    for name, cells in rows.items():
        for column, value in cells.items():
            frame.loc[frame[key] == name, column] = value
    return replace(report, tables={**report.tables, table: frame})


def tune_tables(changes):
    """Tables in the shape of a tuning's, with this change against each opponent, give or take 1 pp."""

    def estimate(name, values):
        return {name + end: [value + step for value in values] for end, step in (("", 0), ("_low", -1), ("_high", 1))}

    gain = estimate("before", [25.0] * len(changes)) | estimate("after", [25.0 + step for step in changes.values()])
    return {
        "learning": pd.DataFrame({"games": [1000, 2000, 3000], **estimate("win_rate", [25.0, 29.0, 31.0])}),
        "gain": pd.DataFrame(
            {"opponent": list(changes), "games": 4000, **gain, **estimate("change", changes.values())}
        ),
        "weights": pd.DataFrame({"weight": ["card"], "meaning": ["A card in hand"], "before": [1.0], "after": [1.5]}),
    }


class PageText(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self._parts, self._hidden = [], [], [], False
        self.feed(html)
        self.text = " ".join("".join(self._parts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self._hidden = tag in ("script", "style")
        self._parts.append("" if tag == "a" else " ")  # a link inside a sentence parts no words
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_endtag(self, tag):
        self._parts.append("" if tag == "a" else " ")
        self._hidden = False

    def handle_data(self, data):
        if not self._hidden:
            self._parts.append(data)
