"""A short section for each trait."""

from evobalance.config.rules import Rules, Trait
from evobalance.reports import words
from evobalance.reports.blocks import Cell, Profile, Profiles, Section
from evobalance.reports.standings import finding_of
from evobalance.reports.study import Study
from evobalance.reports.tables import NARROW, Row, estimate, estimate_cell
from evobalance.reports.trait_rules import trait_in_words

FATES = ("survived", "starved", "eaten", "poisoned", "dropped")
DEEDS = {"attacks_made": "attacks made", "attacks_stopped": "attacks stopped", "tokens_gained": "tokens gained"}


def profile_id(trait: str) -> str:
    return f"trait-{trait}"


def profiles_section(study: Study, rules: Rules) -> Section:
    rows = study.by("traits", "trait")
    profiles = [_profile(trait, rows[trait.name], rules) for trait in rules.traits if trait.name in rows]
    introduction = (
        f"{study.titled('What each trait does, how it is played, and what becomes of it')}. Deeds and points are means "
        "over the copies played, and the bar shows how the animals that carry it end."
    )
    return Section("each-trait", "Trait by trait", [introduction, Profiles(profiles)])


def _profile(trait: Trait, row: Row, rules: Rules) -> Profile:
    fates = [(fate, estimate(row, f"{fate}_rate").value) for fate in FATES]
    return Profile(
        profile_id(trait.name),
        trait.label,
        finding_of(row) if "verdict" in row else "",
        trait_in_words(trait, rules),
        _remark(row),
        _facts(row),
        [(fate, rate) for fate, rate in fates if rate >= 0.05],
    )


def _remark(row: Row) -> str:
    if not row["copies"]:
        return "No card carries it."
    sentences = [f"On {words.counted(row['copies'], 'card')}{', beside ' if row['partners'] else ''}{row['partners']}."]
    if row["play_rate"] == 0:
        sentences.append("It was never played.")
    if row.get("reason"):
        sentences.append(f"{words.capital(row['reason'])}.")
    elif 0 < row["play_rate"] < 1:
        sentences.append("It is hardly ever played.")
    return " ".join(sentences)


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
        ("Times it does something", fact("uses", 2)),
        *((words.capital(deed), fact(column, 2)) for column, deed in DEEDS.items() if row[column] > 0),
        ("Points held at the end", fact("points_at_end", 2)),
    ]
