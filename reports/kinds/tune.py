"""How would a good player play these rules?"""

from evobalance.reports.parts.blocks import Block, Finding, Page, Section
from evobalance.reports.parts.charts import Curves, Intervals, Plot
from evobalance.reports.parts.tables import Row, essential, estimate_column, rows_of, series, table, text_column
from evobalance.reports.report import Report
from evobalance.reports.text import words

WEIGHTS_SHOWN = 15
USE = "The tuned bot is strategy.toml, in the result’s folder. Give that file to any command as --strategy."
UNCHANGED = "Its tuned self did not beat the bot in a match, so it stays as it was. It may suit these rules already."


def findings(report: Report) -> list[Finding]:
    better, worse, same = _by_outcome(report)
    found = [
        Finding(topic, f"The tuned bot wins {word} often than before against {_changes(rows)}.", verdict=verdict)
        for topic, word, verdict, rows in (("Better", "more", "strong", better), ("Worse", "less", "weak", worse))
        if rows
    ]
    if same:
        found.append(Finding("Unclear", f"No clear change against {words.listing(row['opponent'] for row in same)}."))
    if same and all(row["after"] == row["before"] for row in _rows(report, "gain")):  # they have the same deals
        found.append(Finding("Unchanged", UNCHANGED))
    if better or worse or same:
        return [*found, *_effort(report), Finding("Use it", USE, ["strategy.toml"])]
    return [Finding("Unclear", "The tuned bot has not been measured on fresh games yet.")]


def _effort(report: Report) -> list[Finding]:
    games = max((row["games"] for row in _rows(report, "learning")), default=0)
    start = words.listing(bot.name for bot in report.bots[:1])
    return [Finding("Effort", f"Tuning started from {start}, and played {int(games):,} games.")] if games else []


def _rows(report: Report, name: str) -> list[Row]:
    """An unfinished tuning may lack a table."""
    return rows_of(report.tables[name]) if name in report.tables else []


def _by_outcome(report: Report) -> tuple[list[Row], list[Row], list[Row]]:
    rows = _rows(report, "gain")
    better, worse = [row for row in rows if row["change_low"] > 0], [row for row in rows if row["change_high"] < 0]
    return better, worse, [row for row in rows if not (row["change_low"] > 0 or row["change_high"] < 0)]


def _changes(rows: list[Row]) -> str:
    return words.listing(
        f"{row['opponent']} (from {words.percent(row['before'], 1)} to {words.percent(row['after'], 1)})"
        for row in rows
    )


def page(report: Report) -> Page:
    better, worse, _ = _by_outcome(report)
    if better:
        title = "Tuning helped against some opponents only" if worse else "Tuning made the bot stronger"
    else:
        title = "Tuning made the bot weaker" if worse else "Tuning made no clear difference"
    gain, even_share = _rows(report, "gain"), 100 / report.players[0]
    sections = [
        Section("gain", "The gain", _gain_table(gain)),
        Section("learning", "Learning", _learning(_rows(report, "learning"), even_share)),
    ]
    if weights := _rows(report, "weights"):  # a network has none
        sections.append(Section("weights", "Weights", _weights(weights)))
    return (
        Page(title, _gain_chart(gain, even_share), sections) if gain else Page("Tuning is unfinished", None, sections)
    )


def _gain_chart(rows: list[Row], even_share: float) -> Intervals:
    lines = [series(rows, "after", "After tuning"), series(rows, "before", "Before tuning")]
    return Intervals(
        "gain",
        "How often the bot wins against a table of each opponent",
        "Measured on fresh seeds, which tuning never saw. The line marks an even share; the number is after tuning.",
        [row["opponent"] for row in rows],
        [Plot("Win rate (%)", lines, even_share)],
    )


def _gain_table(rows: list[Row]) -> list[Block]:
    columns = [
        text_column("Opponent", "opponent"),
        estimate_column("Games", "games", digits=0),
        estimate_column("Before", "before", "% won"),
        essential(estimate_column("After", "after", "% won")),
        essential(estimate_column("Change", "change", "pp", signed=True)),
    ]
    return [table("One bot against a table of each opponent", rows, columns, "With 95% intervals.")] if rows else []


def _learning(rows: list[Row], even_share: float) -> list[Block]:
    chart = Curves(
        "learning",
        "How often the bot wins as tuning goes on",
        "Against a table of the bot that it started from (or of --against), on games that tuning never saw. "
        "The band is the 95% interval, and the level line an even share.",
        "Games played",
        [row["games"] for row in rows],
        Plot("Win rate (%)", [series(rows, "win_rate")], even_share),
    )
    return [chart] if rows else []


def _weights(rows: list[Row]) -> list[Block]:
    moved = [{**row, "change": row["after"] - row["before"]} for row in rows]
    moved.sort(key=lambda row: -abs(row["change"]))
    columns = [
        text_column("Weight", "weight", detail="meaning"),
        *(estimate_column(words.capital(name), name, digits=2, signed=True) for name in ("before", "after", "change")),
    ]
    shown = [row for row in moved[:WEIGHTS_SHOWN] if round(row["change"], 2)]
    most = table("The weights that changed most", shown, columns) if shown else "No named weight moved by 0.01 or more."
    return [most, table(f"All {len(moved)} weights", moved, columns, folded=True)]
