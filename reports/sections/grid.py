"""For whom the verdicts hold: the two bots' agreement, and the grid by table size and bot."""

from collections.abc import Sequence

from evobalance.reports import words
from evobalance.reports.blocks import Block, Cell, Header, Section, Table
from evobalance.reports.charts import Estimate, HeatMap
from evobalance.reports.findings import DEPENDENCIES
from evobalance.reports.standings import Standing, finding_of
from evobalance.reports.study import RIVAL, Study
from evobalance.reports.tables import VERDICT_ORDER, Row, estimate, estimate_column, table, text_column


def for_whom_section(studies: Sequence[Study], *subjects: Sequence[Standing]) -> Section:
    blocks: list[Block] = []
    if asked := [study for study in studies if study.has_rival]:
        blocks.append(
            f"A trait looks weak when the bot cannot use it, so a second bot, {RIVAL}, tuned apart from the first, "
            "played every experiment too. A finding needs the two of them to agree. A rank correlation of 1 would "
            "mean that they rank everything alike."
        )
        blocks.append(_agreement(asked))
    if len(studies) > 1:
        for everything in subjects:
            blocks += [_grid(everything, studies), _verdicts(everything, studies)]
        blocks.append(f"Most of what follows is for {studies[0].name}. The CSV tables have it for every table.")
    return Section("for-whom", "For whom it holds", blocks)


def _agreement(studies: Sequence[Study]) -> Table:
    rows = [
        {
            **row,
            "on": ", ".join(filter(None, [words.capital(row["of"]), study.name])),
            "same": row["same_verdict"] - row["both_unclear"],
            "other": row["rows"] - row["same_verdict"],
        }
        for study in studies
        for row in study.tables["agreement"]
    ]
    columns = [
        text_column("On", "on"),
        estimate_column("Same verdict", "same", digits=0),
        estimate_column("Not the same", "other", digits=0),
        estimate_column("Unclear to both", "both_unclear", digits=0),
        estimate_column("Rank correlation", "rank_correlation", digits=2),
    ]
    return table("How far the two bots agree", rows, columns)


def _grid(everything: Sequence[Standing], studies: Sequence[Study]) -> HeatMap:
    subject = everything[0].subject

    def cell(row: Row) -> Estimate:
        found = estimate(row, subject.judged)
        return Estimate(found.value, found.low, found.high, finding_of(row))

    return HeatMap(
        f"{subject.table}_grid",
        f"The verdict on each {subject.noun}, by table",
        f"{subject.axis}: ▲ too strong, ▼ too weak, ● fair, ○ unclear or not the same for both bots.",
        words.capital(subject.noun),
        "",
        [standing.label for standing in everything],
        [study.name for study in studies],
        [[cell(row) for row in standing.rows] for standing in everything],
        digits=1,
        signed=True,
    )


def _verdicts(everything: Sequence[Standing], studies: Sequence[Study]) -> Table:
    noun = everything[0].subject.noun

    def cells(standing: Standing) -> list[Cell]:
        found = map(finding_of, standing.rows)
        verdicts = [Cell(verdict, order=VERDICT_ORDER.get(verdict, 0), verdict=verdict) for verdict in found]
        return [Cell(standing.label), *verdicts, Cell(DEPENDENCIES.get(standing.depends_on, words.BLANK))]

    headers = [Header(words.capital(noun)), *(Header(study.name) for study in studies), Header("Depends on")]
    return Table(f"What each {noun}’s verdict depends on", headers, [*map(cells, everything)], folded=True)
