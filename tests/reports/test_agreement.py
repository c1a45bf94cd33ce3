"""On every kind of page, the headline, the sentences, the marks and the tables say the same of each card."""

import re
from dataclasses import replace

import pytest
from changed_rules import QUICK, rules_file
from report_pages import report_of

import evobalance
from evobalance.config.rulesets.load import load_rules
from evobalance.reports.figures import look
from evobalance.reports.kinds import KINDS, kind_of
from evobalance.reports.parts.blocks import Profiles, Table
from evobalance.reports.parts.charts import Chart, Curves, HeatMap, Intervals

pytestmark = pytest.mark.slow

# Each word of a page, and the verdict of the tables that it stands for.
WORDS = {"too strong": "strong", "too weak": "weak", "fair": "fair", "depends": "depends"}
WORDS |= dict.fromkeys(("on the strong edge", "on the weak edge", "not settled", "no verdict"), "unclear")
VERDICT = re.compile(
    r"too (strong|weak)|(?:is|are|still|now|^) ?(fair)\b|(depends) on the bot"
    r"|(no verdict(?! yet that holds throughout)|on the \w+ edge|not settled)",
    re.IGNORECASE,
)
# Few cards, far apart, so that few games give every verdict. A label names one card and one trait.
POINTS = {"gem": 9, "pearl": 5, "stone": 3, "clay": 2, "dud": 0}
OTHERS = "running/swimming"


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("agreement")
    deck = "".join(f'"{card.name}" = 0\n' for card in load_rules("default").cards)
    deck += "".join(f"{name} = 8\n" for name in POINTS) + f'"{OTHERS}" = 8\n'
    traits = "".join(f"[traits.{name}]\npoints = {points}\n" for name, points in POINTS.items())
    rules = rules_file(folder, "gems.toml", f"[food]\n2 = 9\n4 = 14\n[deck]\n{deck}{traits}")
    variant = folder / "variant.toml"
    variant.write_text('extends = "gems.toml"\n[traits.gem]\npoints = 0\n')
    size = {"games": 1500, "tolerance": 2.5, **QUICK}
    results = {
        "run": evobalance.simulate(rules=rules, **size),
        "balance": evobalance.balance(rules=rules, **size | {"games": 500, "strategies": ["expert"]}),
    }
    for suffix, players in (("", 4), (" at sizes", "2,4")):
        results |= {
            f"compare{suffix}": evobalance.compare(rules, variant, players=players, **size),
            f"sweep{suffix}": evobalance.sweep({"traits.gem.points": [3]}, rules=rules, players=players, **size),
            f"rebalance{suffix}": evobalance.rebalance(
                {"traits.gem.points": [3]}, rules=rules, players=players, **size
            ),
        }
    results["try"] = evobalance.try_card(variant, **size)
    results["balance at sizes"] = evobalance.balance(rules=rules, players="2,4", **size)
    return {name: report_of(result) for name, result in results.items()}


def truth_of(report):
    """For each card and table size, its verdict and the number that was judged."""
    if "changes" in report.tables:
        table = report.tables["changes"].query("metric.str.startswith('draw_effect:')").assign(effect=lambda t: t.value)
    else:
        table = report.tables["cards"].assign(effect=lambda t: t.draw_effect)
    if report.kind == "try":  # its claims are about the card as it was given
        table = table[table["variant"] == table["variant"].iloc[0]]
    return {
        (row["label"], row.get("players", report.players[0])): (
            row.get("finding", row["verdict"]).split()[0],
            row["effect"],
        )
        for row in table.to_dict("records")
    }


def sizes_in(text, otherwise):
    named = re.search(r"((?:\d(?:, | and ))*\d) players", text)
    return list(map(int, re.findall(r"\d", named[1]))) if named else otherwise


def claims_in_text(text, labels, sizes):
    """(label, players, verdict, None) for each card that a sentence judges."""
    for sentence in re.split(r"(?<=\.) (?=[A-Z])", text):
        sizes = sizes_in(sentence.partition(":")[0], sizes) if sentence.startswith("With ") else sizes
        if sentence.startswith("As a trait"):  # which has a verdict of its own
            continue
        named = [label for label in labels if re.search(rf"(?<!/ ){label}(?! /|’s)", sentence)]
        for clause in re.split(r", and (?=too|fair|unclear)", sentence):
            if word := VERDICT.search(clause):
                verdict = "unclear" if word[4] else word[word.lastindex]
                yield from ((label, players, verdict, None) for label in named for players in sizes_in(clause, sizes))


def claims_in_block(block, sizes):
    here = sizes_in(block.title, sizes[:1])[0] if isinstance(block, Chart | Table) else sizes[0]
    if isinstance(block, Intervals) and block.verdicts and "trait" not in block.title:
        for label, word, found in zip(block.rows, block.verdicts, block.plots[-1].series[0].estimates, strict=True):
            yield label, here, word, found.value
    elif isinstance(block, HeatMap):
        for label, cells in zip(block.rows, block.cells, strict=True):
            for column, cell in zip(block.columns, cells, strict=True):
                if "before" not in column:
                    yield label, sizes_in(column, [here])[0], cell.verdict, cell.value
    elif isinstance(block, Curves) and block.name.startswith("cards"):
        for series in block.plot.series:
            [found] = series.estimates
            yield block.title.partition(":")[0], sizes_in(series.name, [here])[0], found.verdict, found.value
    elif isinstance(block, Table) and block.headers[0].text == "Card":
        for row in block.rows:
            for header, cell in zip(block.headers, row, strict=True):
                if not re.search("before|alone", header.text):
                    yield row[0].text, sizes_in(header.text, [here])[0], cell.verdict, None
    elif isinstance(block, Profiles):
        for name, cell in (fact for profile in block.profiles for fact in profile.facts):
            if name.startswith("Card: "):
                yield name.removeprefix("Card: "), here, cell.verdict, float(cell.text[:-3].replace("−", "-"))


def blocks_of(page):
    return [page.lead, *(block for section in page.sections for block in section.blocks)]


def disagreements(report, page, findings):
    truth, sizes = truth_of(report), list(report.players)
    labels = {label for label, _ in truth}
    told = [
        claim for text in (page.title, *(one.text for one in findings)) for claim in claims_in_text(text, labels, sizes)
    ]
    shown = [
        (label.removeprefix("• "), *rest) for block in blocks_of(page) for label, *rest in claims_in_block(block, sizes)
    ]
    shown = [(label, at, WORDS[word], value) for label, at, word, value in shown if label in labels and word in WORDS]
    assert told
    assert shown
    return [
        (label, players, word, number)
        for label, players, word, number in told + shown
        if word != truth[label, players][0]
        or abs((number or truth[label, players][1]) - truth[label, players][1]) > 0.006
    ]


def misplaced_marks(page):
    """Those whose line does not lie where their colour says."""
    for chart in blocks_of(page):
        for plot in chart.plots if isinstance(chart, Intervals) else [chart.plot] if isinstance(chart, Curves) else []:
            low, high = plot.band or (plot.reference, plot.reference)
            for found in (found for series in plot.series for found in series.estimates if found.has_interval):
                if found.verdict in ("higher", "lower", "no clear change", *WORDS) and (plot.band or plot.signed):
                    inside = "fair" if low < found.low and found.high < high else "unclear"
                    place = (
                        ("strong", "higher")
                        if found.low > high
                        else ("weak", "lower")
                        if found.high < low
                        else [inside]
                    )
                    if WORDS.get(found.verdict, found.verdict.replace("no clear change", "unclear")) not in place:
                        yield chart.name, found


NAMES = [
    "run",
    "try",
    *(kind + suffix for kind in ("balance", "compare", "sweep", "rebalance") for suffix in ("", " at sizes")),
]


def test_every_kind_that_judges_cards_is_looked_at():
    assert set(KINDS) - set(NAMES) == {"tournament", "tune"}


@pytest.mark.parametrize("name", NAMES)
def test_a_page_agrees_with_itself(reports, name):
    report = reports[name]
    page = kind_of(report).page(report)
    assert disagreements(report, page, kind_of(report).findings(report)) == []
    assert list(misplaced_marks(page)) == []


def test_only_a_line_that_was_judged_unclear_is_drawn_hollow(reports):
    [plot] = kind_of(reports["compare"]).page(reports["compare"]).lead.plots
    low, high = plot.band
    assert any(found.low > high for found in plot.series[1].estimates), "the baseline has a strong card"
    for place, series in enumerate(plot.series):
        outside = [found for found in series.estimates if found.low > high or found.high < low]
        assert look.PAPER not in [look.mark(place, found.verdict).fill for found in outside]
    assert look.legend(plot)[1][1] == look.mark(1, plot.series[1].estimates[0].verdict)


def test_a_headline_or_a_mark_that_disagrees_is_found(reports):
    report = reports["compare"]
    page, findings = kind_of(report).page(report), kind_of(report).findings(report)
    assert disagreements(report, replace(page, title="Gem is too strong"), findings) == [("Gem", 4, "strong", None)]
    flipped = replace(page.lead, verdicts=["fair", *page.lead.verdicts[1:]])
    assert [claim[:3] for claim in disagreements(report, replace(page, lead=flipped), findings)] == [("Gem", 4, "fair")]
    assert list(
        misplaced_marks(replace(page, lead=replace(page.lead, plots=[replace(page.lead.plots[0], tolerance=40)])))
    )
