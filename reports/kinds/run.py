"""What happens in this game?"""

from evobalance.reports.analysis.standings import CARDS, standings
from evobalance.reports.analysis.study import studies_of
from evobalance.reports.parts.blocks import Finding, Page
from evobalance.reports.report import Report
from evobalance.reports.sections.cards import cards_section
from evobalance.reports.sections.complaints import complaints_section
from evobalance.reports.sections.game import game_section
from evobalance.reports.sections.places import places_section
from evobalance.reports.sections.profiles import profiles_section
from evobalance.reports.sections.ranking import naive_blocks, ranking, rest_of_ranking
from evobalance.reports.sections.seats import seats_section
from evobalance.reports.sections.striking import striking_section
from evobalance.reports.sections.traits import traits_section
from evobalance.reports.text import findings as say


def findings(report: Report) -> list[Finding]:
    studies, cards = studies_of(report), standings(report, CARDS)
    return [
        *say.grave_problems(studies),
        *say.outliers(cards, studies),
        *say.fair(cards, studies),
        *say.unclear(cards),
        *say.imbalance(studies[0]),
        say.seats(studies),
        *say.strategies(studies[0]),
        *say.last_round(studies[0]),
        *say.one_opinion(studies),
    ]


def page(report: Report) -> Page:
    studies, cards = studies_of(report), standings(report, CARDS)
    [study] = studies
    no_verdicts = "A run shows how traits are used. To learn what each is worth, use evobalance balance."
    sections = [
        cards_section(study, *rest_of_ranking(cards, study), *naive_blocks(study, CARDS)),
        traits_section(study, no_verdicts),
        seats_section(studies),
        complaints_section(studies),
        game_section(studies),
        places_section(report, studies, report.rules, has_profiles=True),
        profiles_section(studies, report.rules),
        striking_section(report, study.tables["striking"]),
    ]
    return Page(say.headline(cards, studies), ranking(cards, study, short=True), sections)
