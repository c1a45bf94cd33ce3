"""What is each trait worth, and which are too strong or too weak?"""

from collections.abc import Sequence

from evobalance.reports import findings as say
from evobalance.reports import words
from evobalance.reports.blocks import Finding, Page
from evobalance.reports.report import Report
from evobalance.reports.sections.cards import cards_section
from evobalance.reports.sections.complaints import complaints_section
from evobalance.reports.sections.game import game_section
from evobalance.reports.sections.grid import for_whom_section
from evobalance.reports.sections.profiles import profiles_section
from evobalance.reports.sections.ranking import naive_blocks, ranking, rest_of_ranking
from evobalance.reports.sections.seats import seats_section
from evobalance.reports.sections.striking import striking_section
from evobalance.reports.sections.traits import traits_section, worth_table
from evobalance.reports.standings import CARDS, TRAITS, Standing, standings, with_verdict
from evobalance.reports.study import Study, studies_of

WORTH = (
    "Worth is measured by playing the same deals again with one player barred from the trait, and seeing how much less "
    "often they win. Its cards stay in their hand, as animals or for the other side. So a trait that shares its card "
    "with a good one shows little worth, however useful it is. Before you change a card, look at its draw effect."
)


def findings(report: Report) -> list[Finding]:
    studies, traits = studies_of(report), standings(report, TRAITS)
    return [
        *say.outliers(traits, studies, "trait"),
        *say.fair(traits, studies, "trait"),
        *say.dependent(traits, "trait"),
        *say.unclear(traits, "trait"),
        _cards(standings(report, CARDS), studies),
        say.seats(studies),
    ]


def _cards(cards: Sequence[Standing], studies: Sequence[Study]) -> Finding:
    strong, weak = with_verdict(cards, "strong"), with_verdict(cards, "weak")
    scope = say.scope(studies) if strong or weak else ""
    text = f"{say.headline(cards, 'card')}{scope and ','}{scope}."
    ends = [(word, found[0]) for word, found in (("strongest", strong), ("weakest", weak)) if found]
    if ends:
        text += (
            " " + words.capital(words.listing(f"the {word} is {card.with_size(words.PP)}" for word, card in ends)) + "."
        )
    return Finding("Cards", text, [card.label for _, card in ends])


def page(report: Report) -> Page:
    studies, traits, cards = studies_of(report), standings(report, TRAITS), standings(report, CARDS)
    main = studies[0]
    sections = [
        for_whom_section(studies, traits, cards),
        traits_section(main, WORTH, *rest_of_ranking(traits, studies), worth_table(main), *naive_blocks(main, TRAITS)),
        cards_section(main, ranking(cards, studies)),
        seats_section(main),
        complaints_section(studies),
        game_section(studies),
        profiles_section(main, report.rules),
        striking_section(report, main),
    ]
    return Page(say.headline(traits, "trait"), ranking(traits, studies, short=True), sections)
