"""For whom the verdicts hold: the two bots' agreement, and the grid by table size and bot."""

from collections.abc import Sequence

from evobalance.reports.analysis.standings import CARDS, Standing
from evobalance.reports.analysis.study import Study
from evobalance.reports.figures.look import CARD_SIGNS, TRAIT_SIGNS
from evobalance.reports.parts.blocks import Block, Cell, Header, Section, Table
from evobalance.reports.parts.charts import Estimate, HeatMap
from evobalance.reports.parts.tables import (
    Row,
    estimate,
    estimate_column,
    finding_cell,
    finding_in_words,
    table,
    text_column,
)
from evobalance.reports.sections.ranking import MOST_ON_FIRST_PAGE, extremes, extremes_title
from evobalance.reports.text import words

DEPENDENCIES = {"players and bot": "both the table size and the bot", "players": "the table size", "bot": "the bot"}


def for_whom_section(studies: Sequence[Study], *subjects: Sequence[Standing]) -> Section:
    blocks: list[Block] = []
    if asked := [study for study in studies if study.has_second_bot]:
        blocks.append(
            f"A card looks weak when the bot cannot use it, so a second bot, {asked[0].second_bot}, "
            "played too. A finding needs the two of them to agree. A rank correlation of 1 would "
            "mean that they rank everything alike."
        )
        blocks.append(_agreement(asked))
    if len(studies) > 1:
        for everything in subjects:
            if everything[0].subject is not CARDS or len(everything) > MOST_ON_FIRST_PAGE:  # or it is on the first page
                blocks.append(verdict_map(everything, studies))
            blocks.append(_verdicts(everything, studies))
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
        estimate_column("On an edge or open, for both", "both_unclear", digits=0),
        estimate_column("Rank correlation", "rank_correlation", digits=2),
    ]
    return table("How far the two bots agree", rows, columns)


def verdict_map(everything: Sequence[Standing], studies: Sequence[Study], *, short: bool = False) -> HeatMap:
    subject = everything[0].subject
    name, title = f"{subject.table}_grid", f"Each {subject.noun}, by table"
    if short and len(everything) > MOST_ON_FIRST_PAGE:
        name, title, everything = f"{name}_extremes", extremes_title(everything), extremes(everything)
    signs = CARD_SIGNS if subject is CARDS else TRAIT_SIGNS
    if studies[0].has_second_bot_on(subject.table):
        signs += ", ◐ not the same for both bots"

    def cell(row: Row) -> Estimate:
        found = estimate(row, subject.judged)
        return Estimate(found.value, found.low, found.high, finding_in_words(row))

    return HeatMap(
        name,
        title,
        f"{subject.axis}: {signs}.",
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
        verdicts = list(map(finding_cell, standing.rows))
        return [Cell(standing.label), *verdicts, Cell(DEPENDENCIES.get(standing.depends_on, words.BLANK))]

    headers = [Header(words.capital(noun)), *(Header(study.name) for study in studies), Header("Depends on")]
    return Table(f"What each {noun}’s verdict depends on", headers, [*map(cells, everything)], folded=True)
