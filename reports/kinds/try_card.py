"""Is this card fair, and at what price would it be?"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from evobalance.reports.changes import figures, sections
from evobalance.reports.changes import sentences as say
from evobalance.reports.changes.handout import handout_of
from evobalance.reports.changes.variants import Sizes, after, variants_of
from evobalance.reports.figures.look import EARLIER
from evobalance.reports.parts.blocks import Cell, Finding, Header, Page, Section
from evobalance.reports.parts.charts import Estimate, Intervals, Plot, Series
from evobalance.reports.parts.tables import (
    Column,
    Row,
    effect_column,
    essential,
    estimate,
    judged_estimate,
    ranked,
    rows_of,
    table,
    verdict_column,
    why_unclear,
)
from evobalance.reports.replay.phrases import count
from evobalance.reports.report import Report
from evobalance.reports.text import deeds, words
from evobalance.reports.text.labels import trait_in_words
from evobalance.stats.changes.doubts import UNLEARNT
from evobalance.stats.changes.rows import CARD
from evobalance.stats.inference.verdicts import FAIR
from evobalance.stats.tables.traits import UNUSED

MOST_TOLD = 3  # cards, or table sizes of one card, on the first screen
MOST_DRAWN = 16
_DOUBTS = {
    UNUSED: "the bots never use its ability. It may be useless or out of reach, or they may have missed its point",
    UNLEARNT: "the bots had not finished learning it. Try it again with four times the --tune-games",
}


def _rows(report: Report) -> list[Row]:
    """Those of trial.csv, the furthest from even first, each with its `name` on the page and its `where`."""
    rows = rows_of(report.tables["trial"].astype(object).where(report.tables["trial"].notna(), float("nan")))
    named: list[Row] = [
        {**row, "where": f" {words.with_players([row['players']])}" if "players" in row else ""}
        | {"name": row["label"] + (f", {row['players']} players" if "players" in row else "")}
        for row in rows
    ]
    return named if len({row["card"] for row in rows}) == 1 else ranked(named, "draw_effect")


def findings(report: Report) -> list[Finding]:
    rows, given = _rows(report), variants_of(report)[0]
    traits = {trait.name: trait for trait in given[0].rules.traits}
    levers = [name for name in dict.fromkeys(row["trait"] for row in rows) if name]
    uses = sections.study_of(report, given[0]).by("traits", "trait")
    is_short = len(rows) <= MOST_TOLD
    texts = [f"{traits[name].label}: {trait_in_words(traits[name], given[0].rules)}" for name in levers]
    return [
        *([Finding("Card", " ".join(texts))] if is_short and texts else []),
        *([_verdict(row, report) for row in rows] if is_short else _verdicts_in_brief(rows)),
        _prices(report, rows, is_short),
        *([Finding("Use", " ".join(deeds.use_in_brief(uses[name]) for name in levers))] if is_short and texts else []),
        *say.at_each_size(given, say.grave_problems, say.side_effects, say.game),
        *say.deck_size([given]),
        _learning(report, rows),
    ]


def _with_interval(row: Row, prefix: str = "") -> str:
    found = estimate(row, f"{prefix}draw_effect")
    return f"{words.effect(found.value)} (95% interval {words.interval(found.low, found.high, signed=True)})"


def _standing(row: Row) -> str:
    if row["reason"] in _DOUBTS or not estimate(row, "draw_effect").is_known:
        return "gets no verdict"
    if row["verdict"] == "unclear":
        side = "too strong" if row["draw_effect"] > 0 else "too weak"
        is_one_sided = row["verdict_low"] * row["verdict_high"] > 0
        return f"is on the edge between fair and {side}" if is_one_sided else "is not settled yet"
    return f"is {say.VERDICTS[row['verdict']]}"


def _verdict(row: Row, report: Report) -> Finding:
    start = f"{row['label']} {_standing(row)}{row['where']}"
    if not estimate(row, "draw_effect").is_known:
        return Finding("No verdict", f"{start}: there are too few games. Play more --games.", [start])
    if row["reason"] in _DOUBTS:
        return Finding("No verdict", f"{start}: {_DOUBTS[row['reason']]}.", [start])
    text = f"{start}: drawing it in place of an average card changes the chance to win by {_with_interval(row)}."
    if row["where"] in ("", _rows(report)[0]["where"]):
        text += f" Fair is within ±{report.tolerance:g}{words.PP}."
    crosses = any(row["draw_effect_low"] <= side * report.tolerance <= row["draw_effect_high"] for side in (-1, 1))
    if row["verdict"] == "unclear" and not crosses:  # or the sentence would seem to contradict itself
        strict = words.interval(row["verdict_low"], row["verdict_high"], signed=True)
        text += f" A verdict rests on a stricter interval, which is {strict}."
    if words.is_known(row["more_games"]):
        text += f" About {words.roughly(row['more_games'])} more games would settle it."
    return Finding("Verdict", text, [start], row["verdict"])


def _verdicts_in_brief(rows: Sequence[Row]) -> list[Finding]:
    topics = {"strong": "Too strong", "weak": "Too weak", "fair": "Fair", "unclear": "Unclear"}
    groups: dict[str, list[str]] = {topic: [] for topic in (*topics.values(), "No verdict")}
    for row in rows:
        has_doubt = row["reason"] in _DOUBTS
        detail = row["reason"] if has_doubt else words.effect(estimate(row, "draw_effect").value)
        groups["No verdict" if has_doubt else topics[row["verdict"]]].append(f"{row['label']}{row['where']} ({detail})")
    verdicts = {topic: verdict for verdict, topic in topics.items()}
    return [
        Finding(topic, f"{words.listing(told)}.", (), verdicts.get(topic, "")) for topic, told in groups.items() if told
    ]


def _version(row: Row) -> str:
    """The one that is offered."""
    food = f"{int(row['offer_extra_food'])} extra food" if words.is_known(row["offer_extra_food"]) else ""
    text = f"the text “{row['offer_text'].removesuffix('.')}”" if row["offer_text"] else ""
    return words.listing(filter(None, [count(int(row["offer_points"]), "point"), food, text]))


def _is_offered(report: Report, row: Row) -> bool:
    return bool(row["verdict"] != FAIR and abs(row["offer_draw_effect"]) <= report.tolerance)


def _would_be(rows: Sequence[Row]) -> str:
    return "would be fair" if all(row["offer_verdict"] == FAIR for row in rows) else "would probably be fair"


def _price(report: Report, row: Row) -> str:
    """The rest of a sentence about the card."""
    if _is_offered(report, row):
        means = "" if words.is_known(row["fair_points"]) else "cannot be made fair by its points alone. It "
        return f"{means}{_would_be([row])} with {_version(row)}, where it measures {_with_interval(row, 'offer_')}"
    if words.is_known(row["fair_points"]):
        return f"can stay at {count(int(row['fair_points']), 'point')}"
    if row["reason"] in _DOUBTS or not estimate(row, "draw_effect").is_known:
        return "gets no price without a verdict"
    if not row["trait"]:
        return "has no price of its own, since its traits are on other cards too"
    if words.is_known(row["offer_draw_effect"]):
        return f"is still not fair with {_version(row)}, the best that was found: {_with_interval(row, 'offer_')}"
    return "was not made fair by any number of points, nor by the changes of food and wording that were tried"


def _prices(report: Report, rows: Sequence[Row], is_short: bool) -> Finding:
    offered = [row for row in rows if _is_offered(report, row)]
    if is_short:
        text = " ".join(f"{row['label']}{row['where']} {_price(report, row)}." for row in rows)
    else:
        told = words.listing(dict.fromkeys(f"{row['label']} with {_version(row)}" for row in offered))
        text = f"These {_would_be(offered)}: {told}." if offered else "No other version is offered."
    if report.planned_games is not None or report.details["proposed"]:
        text += f" {say.rules_file(report, 'rules.toml holds that version.')}"
    return Finding("Price", text, [_version(row) for row in offered if is_short])


def _learning(report: Report, rows: Sequence[Row]) -> Finding:
    details = report.details
    if not details["tuned"]:
        return say.bots(report)
    times = words.spelled(details["tunings"])
    text = f"The bots learnt it {times} times over, for {details['tuning_games']:,} games each."
    if details["halfway"] and not any(row["reason"] == UNLEARNT for row in rows):
        text += " The second half of that changed nothing that matters."
    untunable = details["untuned"]
    untuned = f" {words.listing(untunable)} cannot be tuned, and played unchanged." if untunable else ""
    return Finding("Learning", f"{text} The intervals allow for how they differ.{untuned}")


def _headline(report: Report, rows: Sequence[Row]) -> str:
    if len({row["card"] for row in rows}) > 1:
        cards = {row["card"] for row in rows}
        fair = len(cards - {row["card"] for row in rows if row["verdict"] != FAIR})
        return f"Of {words.spelled(len(cards))} cards, {words.counted_are(fair, 'card')} shown to be fair"
    standings = {_standing(row) for row in rows}
    if len(standings) > 1:
        return f"The verdict on {rows[0]['label']} depends on the number of players"
    prices = {row["fair_points"] if _is_offered(report, row) else float("nan") for row in rows}
    price = prices.pop() if len(prices) == 1 else float("nan")
    would = f", and {_would_be(rows)} at {count(int(price), 'point')}" if words.is_known(price) else ""
    return f"{rows[0]['label']} {standings.pop()}{would}"


def _chart(report: Report, rows: Sequence[Row], given: Sizes) -> Intervals:
    lines: list[tuple[str, Estimate]] = []
    for row in rows:
        lines.append((row["name"], judged_estimate(row, "draw_effect")))
        if words.is_known(row["offer_draw_effect"]) and row["verdict"] != FAIR:
            version = "reworded" if row["offer_text"] else f"with {_version(row)}"
            lines.append((f"{row['name']}, {version}", judged_estimate(row, "offer_draw_effect", "offer_")))
    lines, others = lines[:MOST_DRAWN], ranked(given[0].of(CARD, touched=False), "value")
    ends = [*others[:2], *others[2:][-2:]] if len(rows) <= MOST_TOLD and not given[1:] else []
    beside = [(card["label"], replace(after(card), verdict=EARLIER)) for card in ends]
    names, estimates = zip(*lines, *beside, strict=True)
    return Intervals(
        "trial",
        "What drawing one copy does to the chance to win",
        f"In percentage points (pp), against the average card. {figures.band_text(report)}"
        + (" The pale lines are the strongest and the weakest of the other cards." if beside else ""),
        names,
        [Plot("Effect on the chance to win (pp)", [Series("", estimates)], 0, report.tolerance, signed=True)],
        [*(found.verdict for _, found in lines), *[""] * len(beside)],
    )


def _text_column(title: str, text: Callable[[Row], str]) -> Column:
    return Column(Header(title), lambda row: Cell(text(row)))


def page(report: Report) -> Page:
    rows, (given, *offered) = _rows(report), variants_of(report)
    columns = [
        _text_column("Card", lambda row: row["name"]),
        essential(effect_column("Draw effect", "draw_effect")),
        essential(verdict_column(why=why_unclear)),
        _text_column("Price", lambda row: words.capital(_price(report, row)) + "."),
    ]
    method = (
        "The bots practised in two halves, with more copies of the card in a deck of the usual length. Short readings "
        "after the first half chose the version to offer, which they then learnt too. The figures on this page come "
        "from later games, with seeds of their own. A card whose effect the second half still moved gets no verdict."
    )
    parts = [
        Section(
            "trial", "Verdict and price", [table("The cards that were tried", rows, columns, "With 95% intervals.")]
        ),
        replace(sections.cards_section([given]), title="The other cards"),
        sections.game_section([given]),
        *sections.card_by_card(report, given[0]),
        sections.method_section(report, *([method] if report.details["tuned"] else [])),
    ]
    printed = offered[0] if offered and report.details["proposed"] else given
    return Page(_headline(report, rows), _chart(report, rows, given), parts, [handout_of(report, printed)])
