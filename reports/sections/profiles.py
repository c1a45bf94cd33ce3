"""A short section for each trait."""

from evobalance.config.names import default_label
from evobalance.config.rules import Rules, Trait
from evobalance.reports.analysis.study import Study
from evobalance.reports.parts.blocks import Cell, Profile, Profiles, Section
from evobalance.reports.parts.tables import NARROW, Row, estimate, estimate_cell, finding_of, ranked, worded
from evobalance.reports.text import words
from evobalance.reports.text.deeds import DEEDS, times_it_acts
from evobalance.reports.text.labels import trait_in_words
from evobalance.stats.inference.verdicts import BORDERLINE

FATES = ("survived", "starved", "eaten", "poisoned", "killed", "dropped")
MOST_CARDS = 7  # of more, the strongest and the weakest


def profile_id(trait: str) -> str:
    return f"trait-{trait}"


def profiles_section(study: Study, rules: Rules) -> Section:
    rows = study.by("traits", "trait")
    profiles = [_profile(trait, rows[trait.name], study, rules) for trait in rules.traits if trait.name in rows]
    introduction = (
        f"{study.titled('What each trait does, how it is played, and what becomes of it')}. Deeds and points are means "
        "over the copies played, and the bar shows how the animals that carry it end."
    )
    return Section("each-trait", "Trait by trait", [introduction, Profiles(profiles)])


def _profile(trait: Trait, row: Row, study: Study, rules: Rules) -> Profile:
    fates = [(fate, estimate(row, f"{fate}_rate").value) for fate in FATES]
    return Profile(
        profile_id(trait.name),
        trait.label,
        trait_in_words(trait, rules),
        _remark(row),
        [*_verdicts(row, study), *_facts(row)],
        [(fate, rate) for fate, rate in fates if rate >= 0.05],
    )


def _remark(row: Row) -> str:
    if not row["copies"]:
        return "No card carries it."
    sentences = [f"On {words.counted(row['copies'], 'card')}{', beside ' if row['partners'] else ''}{row['partners']}."]
    if row["play_rate"] == 0:
        sentences.append("It was never played.")
    if row.get("reason") not in (None, "", BORDERLINE):
        sentences.append(f"{words.capital(row['reason'])}.")
    elif 0 < row["play_rate"] < 1:
        sentences.append("It is hardly ever played.")
    return " ".join(sentences)


def _verdicts(row: Row, study: Study) -> list[tuple[str, Cell]]:
    """Each beside the number that was judged, and its cards first."""

    def judged(row: Row, column: str) -> Cell:
        return Cell(words.effect(estimate(row, column).value, 2), verdict=worded(finding_of(row), row))

    cards = ranked([card for card in study.tables["cards"] if row["trait"] in card["card"].split("/")], "draw_effect")
    shown = cards if len(cards) <= MOST_CARDS else [cards[0], cards[-1]]
    found = [(f"Card: {card['label']}", judged(card, "draw_effect")) for card in shown]
    return found + ([("Against the average trait", judged(row, "excess_worth"))] if "verdict" in row else [])


def _facts(row: Row) -> list[tuple[str, Cell]]:
    def fact(column: str, digits: int, unit: str = "") -> Cell:
        found = estimate(row, column)
        cell = estimate_cell(found, digits, unit, signed=unit == "pp")
        return cell if (found.high - found.low) * 10**digits > 2 * NARROW else Cell(cell.text)

    worth = [("Worth per copy", fact("worth_per_copy", 2, "pp"))] if "worth" in row else []
    return [
        *worth,
        ("Copies played as this trait", fact("play_rate", 0, "%")),
        ("Mean round played", fact("round_played", 1)),
        ("Played in the last round", fact("last_round_rate", 0, "%")),
        ("Times it does something", Cell(words.number(times_it_acts(row), 2))),
        *((default_label(deed), fact(deed, 2)) for deed in DEEDS if row.get(deed, 0) > 0),
        ("Points held at the end", fact("points_at_end", 2)),
    ]
