"""A place for each card, with all that is known of it."""

from collections.abc import Collection, Mapping, Sequence

from evobalance.config.rules import Rules
from evobalance.reports.analysis.study import Study
from evobalance.reports.parts.blocks import Cell, Face, Moment, Place, Places, Section
from evobalance.reports.parts.tables import DEPENDS, Row, estimate, estimate_cell, finding_in_words, ranked, why_unclear
from evobalance.reports.replay.moments import examples_in
from evobalance.reports.report import Report
from evobalance.reports.sections.cards import STAGES
from evobalance.reports.sections.profiles import profile_id, standing_at_each
from evobalance.reports.sections.striking import stepper_ids
from evobalance.reports.text import answers, deeds, words
from evobalance.reports.text.labels import trait_as_designed, trait_labels
from evobalance.stats.tables.pairs import BETTER

MOST_PARTNERS = 3
INTRODUCTION = (
    "“Measured” is cause and effect: it rests on the luck of the draw, or on an experiment. “Described” is what the "
    "bots were seen to do, which suggests why and does not prove it. An answer to a trait stops its attack, gets "
    "through it, sheds it, or is played by an opponent on its animal."
)
_WHEN = {
    "opening_effect": "in the opening hand",
    "draw_effect_middle": "in mid-game",
    "draw_effect_last": "in the last deal",
}


def place_id(card: str) -> str:
    return f"card-{card.replace('/', '--')}"


def places_section(
    report: Report, studies: Sequence[Study], rules: Rules, *, first: Collection[str] = (), has_profiles: bool = False
) -> Section:
    """A place has the verdict of each study, as any of them may link to it, and the details of the first.

    The cards named `first` come first. Unless the page has profiles, a trait's own place is on its first card.
    """
    study, cards_at = studies[0], [(one.name, one.by("cards", "card")) for one in studies]
    traits = {trait.name: trait for trait in rules.traits}
    rows, labels, ids = study.by("traits", "trait"), trait_labels(rules), stepper_ids(report)
    examples = examples_in(report.stories, rules)
    moments = {trait: Moment(ids[found.game], found.step, found.text) for trait, found in examples.items()}
    placed = set(traits) if has_profiles else set()

    def face(name: str) -> Face:
        meetings = [row for row in study.tables.get("meetings", ()) if row["trait"] == name]
        own_id = "" if name in placed else profile_id(name)
        placed.add(name)
        facts = list(deeds.trait_facts(rows[name], meetings, labels))
        if studies[1:]:
            facts += [
                (f"Worth, {at}", f"{cell.verdict}: {cell.text} a copy, against the average trait")
                for at, cell in standing_at_each(name, studies)
            ]
        return Face(own_id, labels[name], trait_as_designed(traits[name], rules), facts)

    def place(card: Row) -> Place:
        names = card["card"].split("/")
        main = rows[names[0]]
        stages = [(title, estimate_cell(estimate(card, name), signed=True)) for name, title in STAGES.items()]
        return Place(
            place_id(card["card"]),
            card["label"],
            [(name, _verdict(cards[card["card"]])) for name, cards in cards_at if card["card"] in cards],
            study.name,
            stages,
            " ".join(filter(None, [_effect(card), _timing(card), _worth([rows[name] for name in names])])),
            f"{deeds.use_in_brief(main)} {deeds.ends_in_brief(main, list(rows.values()))}".strip(),
            list(map(face, names)),
            _partners(card["card"], study.tables.get("pairs", ()), study.by("cards", "card")),
            next((moments[name] for name in names if name in moments), None),
        )

    cards = sorted(ranked(study.tables["cards"], "draw_effect"), key=lambda card: card["card"] not in first)
    return Section("each-card", "Card by card", [INTRODUCTION, Places(list(map(place, cards)))])


def _verdict(card: Row) -> Cell:
    found = estimate(card, "draw_effect")
    return Cell(
        words.effect(found.value), words.interval(found.low, found.high, signed=True), verdict=finding_in_words(card)
    )


def _effect(card: Row) -> str:
    found = _verdict(card)
    if not estimate(card, "draw_effect").is_known:
        return "Its effect is not known yet."
    if found.verdict in answers.ANSWERS:
        told = f"so it is {found.verdict}"
    elif found.verdict == DEPENDS:
        told = "and the bots disagree on the verdict"
    else:
        told = "which settles no verdict" + (f" ({why_unclear(card)})" if why_unclear(card) else "")
    return f"Drawing it in place of an average card changes the chance to win by {found.text} ({found.detail}), {told}."


def _timing(card: Row) -> str:
    stages = {when: found for name, when in _WHEN.items() if (found := estimate(card, name)).is_known}
    if len(stages) < 2:
        return ""
    worst, *_, best = sorted(stages, key=lambda when: stages[when].value)
    return f"It does best {best}, and worst {worst}." if stages[best].low > stages[worst].high else ""


def _worth(traits: Sequence[Row]) -> str:
    worths = [(row["label"], estimate(row, "worth_per_copy")) for row in traits]
    told = [f"{words.effect(found.value)} a copy as {label}" for label, found in worths if found.is_known]
    return f"Over its next-best use, it adds {words.listing(told)}." if told else ""


def _partners(card: str, pairs: Sequence[Row], cards: Mapping[str, Row]) -> str:
    own = [row for row in pairs if card in (row["card"], row["other"]) and words.is_known(row["synergy_low"])]

    def told(row: Row) -> str:
        other = row["other"] if row["card"] == card else row["card"]
        name = "a second copy" if other == card else cards[other]["label"]
        return f"{name} ({words.number(row['synergy'], 2, 'points', signed=True)})"

    best = ranked(own, "synergy")[:MOST_PARTNERS]
    if sure := [row for row in best if row["verdict"] == BETTER]:
        return f"In an opening hand it does better with {words.listing(map(told, sure))}."
    return f"No partner is clear. The likeliest is {told(best[0])}." if best else ""
