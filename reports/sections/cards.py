"""The cards: what each causes, at which stage, how it is used, and with which others it goes."""

from evobalance.reports.analysis.standings import CARDS, ranked_rows
from evobalance.reports.analysis.study import Study
from evobalance.reports.parts.blocks import Block, Heading, Section, Table
from evobalance.reports.parts.charts import Estimate, Intervals, Plot
from evobalance.reports.parts.tables import (
    Column,
    Row,
    effect_column,
    estimate,
    estimate_column,
    found_column,
    series,
    table,
    text_column,
    verdict_column,
)
from evobalance.reports.sections.ranking import judged_columns
from evobalance.reports.text import words

STAGES = {"opening_effect": "Opening hand", "draw_effect_middle": "Middle of the game", "draw_effect_last": "Last deal"}
MOST_PAIRS_DRAWN = 12


def cards_section(study: Study, *first: Block) -> Section:
    rows = ranked_rows(study, CARDS)
    return Section(
        "cards",
        "Cards",
        [
            "Which card a player draws is pure chance, so whatever follows from the draw is caused by the card. Its "
            "draw effect is the change in the chance to win from one copy, in place of an average card. It is the "
            "number to go by when you change a card.",
            *first,
            _effects(study, rows),
            _stages(study, rows),
            _uses(study, rows),
            *_pairs(study),
        ],
    )


def _effects(study: Study, rows: list[Row]) -> Table:
    columns = [
        text_column("Card", "label"),
        estimate_column("Copies", "copies", digits=0),
        *judged_columns(study, CARDS, "Draw effect"),
    ]
    if not study.has_second_bot:
        columns += [effect_column(title, column) for column, title in STAGES.items()]
    note = "The small print is the 95% interval. Click a heading to sort."
    return table(study.titled("Every card’s effect on the chance to win"), rows, columns, note)


def _stages(study: Study, rows: list[Row]) -> Intervals:
    return Intervals(
        "cards_by_stage",
        study.titled("What a card does to the chance to win, by when it is drawn"),
        "Timing can matter as much as the card. Right of the line it helps, and left of the line it hurts, against an "
        "average card drawn at the same stage. Lines are 95% intervals.",
        [row["label"] for row in rows],
        [
            Plot(f"{title} (pp)", [series(rows, name)], 0, study.tolerance, signed=True)
            for name, title in STAGES.items()
        ],
        same_scale=True,
    )


def _uses(study: Study, rows: list[Row]) -> Table:
    uses = {(row["card"], row["use"]): row for row in study.tables["card_uses"]}

    def as_trait(title: str, place: int) -> Column:
        def rate(row: Row) -> Estimate:
            traits = row["card"].split("/")
            return estimate(uses[row["card"], traits[place]] if place < len(traits) else {}, "rate")

        return found_column(title, rate, "%")

    columns = [
        text_column("Card", "label"),
        as_trait("As its first trait", 0),
        as_trait("As its second trait", 1),
        estimate_column("As an animal", "animal_rate", "%"),
        estimate_column("Never played", "unplayed_rate", "%"),
    ]
    return table(study.titled("How each card is played"), rows, columns, "Of the copies that players receive.")


def _pairs(study: Study) -> list[Block]:
    rows = study.tables["pairs"]
    found = [row for row in rows if row["verdict"] != "unclear"]
    blocks: list[Block] = [Heading(study.titled("Cards that go together"))]
    if not found:
        blocks.append("No two cards are shown to do better or worse together than apart, in an opening hand.")
    else:
        marked = sorted(found, key=lambda row: -abs(row["synergy"]))[:MOST_PAIRS_DRAWN]
        marked.sort(key=lambda row: -row["synergy"])
        blocks += [
            f"Of {len(rows)} pairs of cards in an opening hand, {words.counted_are(len(found), 'pair')} shown to do "
            "better or worse together than apart. About one such finding in twenty is chance.",
            Intervals(
                "pairs",
                study.titled("The pairs of opening cards that gain or lose most from each other"),
                "Victory points that the two bring together, beyond what each brings alone. Lines are 95% intervals.",
                [row["label"] for row in marked],
                [Plot("Points", [series(marked, "synergy", verdict="verdict")], 0, digits=2, signed=True)],
            ),
        ]
    synergy = estimate_column("Together, against apart", "synergy", "points", 2, signed=True)
    return [*blocks, table("Every pair", rows, [text_column("Pair", "label"), synergy, verdict_column()], folded=True)]
