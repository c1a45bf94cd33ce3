"""A short section for each trait."""

from collections.abc import Sequence

from evobalance.config.names import default_label
from evobalance.config.rules import Rules, Trait
from evobalance.reports.analysis.study import Study
from evobalance.reports.parts.blocks import Cell, Profile, Profiles, Section
from evobalance.reports.parts.tables import NARROW, Row, estimate, estimate_cell, finding_in_words, ranked
from evobalance.reports.text import words
from evobalance.reports.text.deeds import DEEDS, times_it_acts
from evobalance.reports.text.labels import trait_as_designed
from evobalance.stats.inference.verdicts import BORDERLINE

FATES = ("survived", "starved", "eaten", "poisoned", "killed", "dropped")
MOST_CARDS = 7  # of more, the strongest and the weakest


def profile_id(trait: str) -> str:
    return f"trait-{trait}"


def standing_at_each(trait: str, studies: Sequence[Study]) -> list[tuple[str, Cell]]:
    """Against the average trait, under the name of each study that measured it."""
    rows = [(study.name, study.by("traits", "trait").get(trait, {})) for study in studies]
    return [(name, _judged(row, "excess_worth")) for name, row in rows if row.get("verdict") and "excess_worth" in row]


def profiles_section(studies: Sequence[Study], rules: Rules) -> Section:
    study = studies[0]
    rows = study.by("traits", "trait")
    profiles = [_profile(trait, rows[trait.name], studies, rules) for trait in rules.traits if trait.name in rows]
    introduction = (
        f"{study.titled('What each trait does, how it is played, and what becomes of it')}. Deeds and points are means "
        "over the copies played, and the bar shows how the animals that carry it end."
    )
    return Section("each-trait", "Trait by trait", [introduction, Profiles(profiles)])


def _profile(trait: Trait, row: Row, studies: Sequence[Study], rules: Rules) -> Profile:
    fates = [(fate, estimate(row, f"{fate}_rate").value) for fate in FATES]
    return Profile(
        profile_id(trait.name),
        trait.label,
        trait_as_designed(trait, rules),
        _remark(row)
        + (f" The figures are for {studies[0].name}, unless they say otherwise." if studies[0].name else ""),
        [*_verdicts(row, studies), *_facts(row)],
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


def _judged(row: Row, column: str) -> Cell:
    return Cell(words.effect(estimate(row, column).value, 2), verdict=finding_in_words(row))


def _verdicts(row: Row, studies: Sequence[Study]) -> list[tuple[str, Cell]]:
    """Each beside the number that was judged, and its cards first."""
    own = [card for card in studies[0].tables["cards"] if row["trait"] in card["card"].split("/")]
    cards = ranked(own, "draw_effect")
    shown = cards if len(cards) <= MOST_CARDS else [cards[0], cards[-1]]
    return [
        *((f"Card: {card['label']}", _judged(card, "draw_effect")) for card in shown),
        *(
            ("Against the average trait" + (f", {name}" if name else ""), cell)
            for name, cell in standing_at_each(row["trait"], studies)
        ),
    ]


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
