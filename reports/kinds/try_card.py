"""Is this card fair, and what would make it so?"""

from collections.abc import Sequence
from dataclasses import replace

from evobalance.reports.changes import figures, fixes, sections
from evobalance.reports.changes import sentences as say
from evobalance.reports.changes.fixes import Card, answer_cell, cards_of, with_interval
from evobalance.reports.changes.handout import handout_of
from evobalance.reports.changes.variants import Sizes, after, variants_of
from evobalance.reports.figures.look import EARLIER
from evobalance.reports.parts.blocks import Cell, Finding, Header, Page, Section, Table
from evobalance.reports.parts.charts import Estimate, Intervals, Plot, Series
from evobalance.reports.parts.tables import estimate, judged_estimate, ranked
from evobalance.reports.report import Report
from evobalance.reports.text import answers, deeds, words
from evobalance.reports.text.labels import trait_in_words
from evobalance.stats.changes.rows import CARD

MOST_TOLD = 2  # traits whose text and use are on the first screen
MOST_DRAWN = 16


def findings(report: Report) -> list[Finding]:
    cards, given = cards_of(report), variants_of(report)[0]
    traits = [trait for trait in given[0].rules.traits if trait.name in {card.trait for card in cards}]
    told = traits if len(traits) <= MOST_TOLD else []
    texts = [f"{trait.label}: {trait_in_words(trait, given[0].rules)}" for trait in told]
    gone = [row["label"] for row in given[0].of(CARD, touched=True) if not row["verdict"]]
    return [
        *([Finding("Card", " ".join(texts))] if texts else []),
        *([Finding("Taken out", f"The deck no longer has {words.listing(gone)}.")] if gone else []),
        *([_verdict(report, cards)] if cards else []),
        *fixes.findings(report, cards),
        *_use(report, cards, [trait.name for trait in told]),
        *say.at_each_size(given, say.grave_problems, *([say.imbalance] if gone else []), say.game, say.side_effects),
        *say.deck_size(report, [given]),
        say.bots(report),
        *([fixes.files(report, cards)] if cards else []),
    ]


def _verdict(report: Report, cards: Sequence[Card]) -> Finding:
    rows = [row for card in cards for row in card.rows]
    band = f"Fair is within ±{report.tolerance:g}{words.PP}."
    needs = [row["more_games"] for row in rows if words.is_known(row["more_games"])]
    more = f" About {words.roughly(max(needs))} more games would settle it: raise --games." if needs else ""
    if not any(estimate(row, "draw_effect").is_known for row in rows):
        return Finding("Verdict", "There is no verdict from so few games. Play more --games.")
    if rows[1:]:
        note = f"What drawing a copy does to the chance to win, in pp, with 95% intervals. {band}"
        text = " ".join(f"{card.label} is {fixes.at_each_size(report, card.rows)}." for card in cards)
        return Finding("Verdicts", f"{text} {band}{more}", table=replace(_by_size(report, cards), note=note + more))
    start = f"{rows[0]['label']} is {answers.answer_of(rows[0])}"
    text = f"{start}: drawing it in place of an average card changes the chance to win by {with_interval(rows[0])}."
    return Finding("Verdict", f"{text} {band}{more}", [start], rows[0]["verdict"])


def _by_size(report: Report, cards: Sequence[Card]) -> Table:
    headers = [Header("Card"), *(Header(f"{players} players") for players in report.players)]
    rows = [[Cell(card.label), *map(answer_cell, card.rows)] for card in cards]
    return Table("The cards that were tried", headers, rows, "The draw effect in pp, with its 95% interval.")


def _use(report: Report, cards: Sequence[Card], told: Sequence[str]) -> list[Finding]:
    given = variants_of(report)[0][-1]
    uses = sections.study_of(report, given).by("traits", "trait")
    sentences = [deeds.use_in_brief(uses[name]) for name in told]
    if sentences and given.size_name:
        sentences[0] = f"With {given.size_name}: {sentences[0]}"
    if unused := words.listing(card.label for card in cards if all(row["is_unused"] for row in card.rows)):
        sentences.append(
            f"They next to never use the ability of {unused}, so that verdict is on the rest of the card. "
            "The ability may be out of reach, or the bots may have missed its point."
        )
    return [Finding("Use", " ".join(sentences))] if sentences else []


def _headline(report: Report, cards: Sequence[Card]) -> str:
    if not cards:
        gone = [row["label"] for row in variants_of(report)[0][0].of(CARD, touched=True)]
        return f"The game without {words.listing(gone, say.FEW)}"
    if cards[1:]:
        fair = sum(card.answers == {answers.FAIR} for card in cards)
        how_many = f"{words.spelled(fair)} are" if fair > 1 else "one is" if fair else "none is"
        where = " at every table size" if report.players[1:] else ""
        shown = " shown to be" if any(answers.NOT_SETTLED in card.answers for card in cards) else ""
        return f"Of {words.spelled(len(cards))} cards, {how_many}{shown} fair{where}"
    [card] = cards
    if len(card.answers) > 1:
        return f"The verdict on {card.label} depends on the number of players"
    fair = sum(all(answers.answer_of(row) == answers.FAIR for row in fix) for fix in card.fixes)
    mended = f", and {words.spelled(fair)} {'fixes make' if fair > 1 else 'fix makes'} it fair" if fair else ""
    return f"{card.label} is {card.answers.pop()}{mended}"


def _chart(report: Report, cards: Sequence[Card], given: Sizes) -> Intervals:
    lines: list[tuple[str, Estimate]] = []
    shown = max(MOST_DRAWN // (len(cards) * len(given)) - 1, 0)  # fixes of each
    for card in cards:
        for place, variant in enumerate(given):
            lines.append((variant.titled(card.label), judged_estimate(card.rows[place], "draw_effect")))
            for fix in (rows[place] for rows in card.fixes[:shown]):
                name = variant.titled(f"{card.label}, fix {fix['rank']}")
                lines.append((name, judged_estimate(fix, "draw_effect")))
    others = ranked(given[0].of(CARD, touched=False), "value")
    ends = [*others[:2], *others[2:][-2:]] if len(cards) <= MOST_TOLD and not given[1:] else []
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


def page(report: Report) -> Page:
    cards, given = cards_of(report), variants_of(report)[0]
    parts = [
        Section(
            "trial", "Verdicts and fixes", [_by_size(report, cards), *fixes.tables(report, cards)] if cards else []
        ),
        replace(sections.cards_section([given]), title="The other cards"),
        sections.game_section([given]),
        sections.course_section(report, given),
        *sections.card_by_card(report, given[0]),
        sections.method_section(report, *fixes.method(report)),
    ]
    lead = _chart(report, cards, given) if cards else figures.before_and_after(report, given, "before", "after")
    return Page(_headline(report, cards), lead, parts, [handout_of(report, given)])
