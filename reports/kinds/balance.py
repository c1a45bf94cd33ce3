"""Which cards are too strong or too weak, and what is each trait worth?"""

from evobalance.reports.analysis.standings import CARDS, TRAITS, standings
from evobalance.reports.analysis.study import studies_of
from evobalance.reports.parts.blocks import Finding, Page
from evobalance.reports.report import Report
from evobalance.reports.sections.cards import cards_section
from evobalance.reports.sections.complaints import complaints_section
from evobalance.reports.sections.game import game_section
from evobalance.reports.sections.grid import for_whom_section, verdict_map
from evobalance.reports.sections.places import places_section
from evobalance.reports.sections.profiles import profiles_section
from evobalance.reports.sections.ranking import naive_blocks, ranking, rest_of_ranking
from evobalance.reports.sections.seats import seats_section
from evobalance.reports.sections.striking import striking_section
from evobalance.reports.sections.traits import traits_section, worth_table
from evobalance.reports.text import findings as say

WORTH = (
    "A trait’s worth explains the verdicts on its cards. It is measured by playing the same deals again with one "
    "player who plays as if the trait were not printed, and seeing how much less often they win. Its cards stay in "
    "their hand, as animals or for the other side. So a trait that is alone on a fair card may be above average, and "
    "one that shares its card with a good one shows little worth, however useful it is."
)


def findings(report: Report) -> list[Finding]:
    studies, cards = studies_of(report), standings(report, CARDS)
    return [
        *say.grave_problems(studies),
        *say.outliers(cards, studies),
        *say.fair(cards, studies),
        *say.dependent(cards),
        *say.unclear(cards),
        *say.traits(standings(report, TRAITS)),
        say.seats(studies),
        *say.one_opinion(studies),
    ]


def page(report: Report) -> Page:
    studies, traits, cards = studies_of(report), standings(report, TRAITS), standings(report, CARDS)
    main, is_grid = studies[0], len(studies) > 1
    sections = [
        for_whom_section(studies, cards, traits),
        cards_section(main, *([ranking(cards, main)] if is_grid else rest_of_ranking(cards, main))),
        traits_section(main, WORTH, ranking(traits, main), worth_table(main), *naive_blocks(main, TRAITS)),
        seats_section(studies),
        complaints_section(studies),
        game_section(studies),
        places_section(report, studies, report.rules, has_profiles=True),
        profiles_section(studies, report.rules),
        striking_section(report, main.tables["striking"]),
    ]
    lead = verdict_map(cards, studies, short=True) if is_grid else ranking(cards, main, short=True)
    return Page(say.headline(cards, studies), lead, sections)
