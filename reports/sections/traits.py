"""The traits side by side: their worth where it was measured, and how they are played."""

from evobalance.config.names import default_label
from evobalance.reports.analysis.standings import TRAITS, ranked_rows
from evobalance.reports.analysis.study import Study
from evobalance.reports.parts.blocks import Block, Cell, Header, Section, Table
from evobalance.reports.parts.charts import Intervals, Plot
from evobalance.reports.parts.tables import (
    Column,
    Row,
    effect_column,
    estimate_column,
    ranked,
    series,
    table,
)
from evobalance.reports.sections.profiles import profile_id
from evobalance.reports.sections.ranking import judged_columns
from evobalance.reports.text.deeds import DEEDS


def traits_section(study: Study, *first: Block) -> Section:
    rows = ranked(study.tables["traits"], "play_rate")
    return Section("traits", "Traits", [*first, _play(study, rows), _work(study, rows)])


def worth_table(study: Study) -> Table:
    columns = [
        _name_column(with_partners=True),
        effect_column("Worth", "worth"),
        effect_column("Per copy", "worth_per_copy"),
        *judged_columns(study, TRAITS, "Against the average"),
    ]
    note = "The words are for worth per copy, against the average trait’s. The small print is the 95% interval."
    return table(study.titled("Every trait’s worth"), ranked_rows(study, TRAITS), columns, note)


def _name_column(*, with_partners: bool = False) -> Column:
    def cell(row: Row) -> Cell:
        partners = f"beside {row['partners']}" if with_partners and row["partners"] else ""
        return Cell(row["label"], partners, link=profile_id(row["trait"]))

    return Column(Header("Trait"), cell)


def _play(study: Study, rows: list[Row]) -> Intervals:
    return Intervals(
        "trait_play",
        study.titled("How often each trait is played, and how often its players win"),
        "Both describe what the bots did; neither says what a trait causes. The line marks an even share of the wins.",
        [row["label"] for row in rows],
        [
            Plot("Played (% of copies received)", [series(rows, "play_rate")], bars=True, digits=0),
            Plot("Win rate when played (%)", [series(rows, "win_rate_when_played")], study.even_share),
        ],
    )


def _work(study: Study, rows: list[Row]) -> Table:
    done = [deed for deed in DEEDS if any(row.get(deed, 0) > 0 for row in rows)]
    columns = [
        _name_column(),
        estimate_column("Played", "play_rate", "% of copies"),
        estimate_column("In round", "round_played", "mean"),
        *(estimate_column(default_label(deed), deed, "a copy", 2) for deed in done),
        estimate_column("Points at the end", "points_at_end", "a copy", 2),
        estimate_column("Wins when played", "win_rate_when_played", "%"),
    ]
    return table(study.titled("What each trait does once it is played"), rows, columns, "Means over the copies played.")
