"""The sheet for a publisher: the designer's cards and what they do, in plain words. A suggestion is named as one."""

from collections.abc import Iterator, Sequence

from evobalance.config.card_text.trait_text import words_of
from evobalance.config.rules import Rules, Trait
from evobalance.config.rulesets.box import box_of
from evobalance.config.rulesets.load import load_preset
from evobalance.reports.changes import fixes, plain_words
from evobalance.reports.changes.variants import AFTER, BEFORE, Sizes, has_moved, is_large
from evobalance.reports.parts.blocks import Cell, Handout, Header, Table, Version
from evobalance.reports.parts.charts import Estimate
from evobalance.reports.parts.tables import Row, estimate
from evobalance.reports.replay.phrases import count
from evobalance.reports.report import Report
from evobalance.reports.tabletop.print_run import print_run
from evobalance.reports.text import answers, words
from evobalance.reports.text.house_rules import house_rules, rules_by_table
from evobalance.reports.text.labels import card_label, card_text, reading_beside, trait_labels
from evobalance.stats.changes.rows import CARD, LOWER

MOST_NAMED = 3
NOT_PROPOSED = "This change is not recommended. It came closest of those that were tested, but did not prove better."
SUGGESTION = "Suggestion"
_SEARCHES = ("sweep", "rebalance")  # the version that these tell of is our choice, and not the designer's


def handout_of(report: Report, sizes: Sizes, *, is_proposed: bool = True) -> Handout:
    old, new = sizes[0].baseline, sizes[0].rules
    is_ours = report.kind in _SEARCHES
    cards = fixes.cards_of(report) if "fixes" in report.tables else []
    suggestions = [card.fixes[0] for card in cards if card.fixes]
    versions = list(_versions(report, old, new, suggestions, is_ours))
    subject = words.listing((own[0].title for own in versions), MOST_NAMED) or "the rules"
    is_new = bool(versions) and not any(version.role == "old" for own in versions for version in own)
    title = f"New: {subject}" if is_new else f"Changes to {subject}"
    notice = "" if is_proposed else NOT_PROPOSED
    return Handout(
        report.title or (f"Suggested changes to {subject}" if is_ours else title),
        notice if report.planned_games is None else "The tests are not finished.",
        plain_words.alerts(report, sizes),
        versions,
        _copies(old, new),
        _results(report, sizes, suggestions, is_ours, [card.label for card in cards if card.rows[0]["is_unused"]]),
        [*plain_words.game_changes(sizes), *plain_words.card_changes(sizes)],
        _house_rules(old, new),
        _method(report, old),
    )


def _versions(
    report: Report, old: Rules, new: Rules, suggestions: Sequence[Sequence[Row]], is_ours: bool
) -> Iterator[list[Version]]:
    before, after = ({one.name: one for one in rules.traits if one.name in rules.printed} for rules in (old, new))
    fix_of = {rows[0]["trait"]: rows[0] for rows in suggestions}
    for name in after | before:
        was, now = before.get(name), after.get(name)
        if was and now and (was, words_of(was, old)) == (now, words_of(now, new)):
            continue
        own = [_version("old", "Before" if now else "Taken out", was, old)] if was else []
        if now and is_ours:
            own.append(_version("suggested", SUGGESTION, now, new))
        elif now:
            own.append(_version("own", "As designed", now, new))
        if fix := fix_of.get(name):
            deck = report.details["variants"][fix["variant"]]
            trait = next(trait for trait in deck.traits if trait.name == name)
            remark = " ".join([f"The tests suggest: {fix['change']}.", *fixes.remarks(fix)])
            own.append(_version("suggested", SUGGESTION, trait, deck, remark))
        yield own


def _version(role: str, heading: str, trait: Trait, rules: Rules, remark: str = "") -> Version:
    price = [count(trait.points, "point")] if trait.played_on != "animal" else []
    price += [f"{trait.extra_food} extra food"] if trait.extra_food else []
    reading = reading_beside(trait, rules) if role == "own" else ""
    remark = remark or (reading and f"Tested as: {reading}")
    return Version(role, heading, trait.label, ", ".join(price), card_text(trait, rules), remark)


def _copies(old: Rules, new: Rules) -> list[str]:
    labels = trait_labels(old) | trait_labels(new)
    before, after = ({card.name: card.copies for card in rules.cards} for rules in (old, new))
    return [
        f"{card_label(name, labels)}: {words.counted(after.get(name, 0), 'card')} in the deck"
        + (f", in place of {words.spelled(before[name])}." if name in before else ".")
        for name in after | before
        if before.get(name) != after.get(name)
    ]


def _house_rules(old: Rules, new: Rules) -> list[str]:
    """Those that the change brings come first."""
    box = box_of(new)
    changed, in_force = ([*house_rules(start, new), *rules_by_table(start, new)] for start in (old, box))
    return [*(f"New: {rule}" for rule in changed), *(rule for rule in in_force if rule not in changed)]


def _results(
    report: Report, sizes: Sizes, suggestions: Sequence[Sequence[Row]], is_ours: bool, unused: Sequence[str]
) -> Table:
    rows, fix_of = [], {f"{CARD}:{fix[0]['card']}": fix for fix in suggestions}
    for card in sizes[0].of(CARD, touched=True):
        own, fix = [variant.rows[card["metric"]] for variant in sizes], fix_of.get(card["metric"], ())
        is_alone = not (card["baseline_verdict"] or fix)
        if card["baseline_verdict"]:
            cells = (_answer(row, estimate(row, BEFORE), "baseline_") for row in own)
            rows.append([Cell(card["label"], "before"), *cells])
        if card["verdict"]:
            role = "suggestion" if is_ours else "" if is_alone else "as designed"
            rows.append([Cell(card["label"], role), *(_answer(row, estimate(row, AFTER)) for row in own)])
        if fix:
            rows.append(
                [Cell(card["label"], "suggestion"), *(_answer(row, estimate(row, "draw_effect")) for row in fix)]
            )
    rows.append([Cell("The deck as a whole"), *(_evenness(variant.rows["imbalance"]) for variant in sizes)])
    note = (
        "A figure says how many more games in 100 a player wins for drawing the card, in place of an average one. The "
        f"truth lies within the brackets 19 times in 20. Up to {report.tolerance:g} more or fewer is fair, and a card "
        "that is about at that limit is on the edge."
    )
    if unused:
        note += f" The players hardly ever used the ability of {words.listing(unused)}, so it counts for little here."
    return Table("How strong it is", [Header("Card"), *(Header(f"{one.players} players") for one in sizes)], rows, note)


def _answer(row: Row, found: Estimate, prefix: str = "") -> Cell:
    answer = answers.answer_of(row, prefix)
    figure = f"{words.number(found.value, signed=True)} ({words.interval(found.low, found.high, signed=True)})"
    return Cell(answer, figure if found.has_interval else "", verdict=answer)


def _evenness(row: Row) -> Cell:
    if not has_moved(row):
        return Cell(answers.NOT_SETTLED if is_large(row) else "no clear change")
    return Cell("more even" if row["change_verdict"] == LOWER else "less even")


def _method(report: Report, old: Rules) -> str:
    box = box_of(old)
    game = "the base game" + (" with published expansion cards" if box.cards != load_preset("publisher").cards else "")
    run = print_run(old, box)
    earlier = dict.fromkeys(
        card_label(card.name, trait_labels(box) | trait_labels(old)) for card in (*run.printed, *run.taken_out)
    )
    practice = "had practised the changes first" if report.details["tuned"] else "had not practised the changes"
    return (
        f"Tested in {report.games:,} games between computer players, who {practice}. “Before” is {game}"
        + (f", with other changes to {words.listing(earlier)}. " if earlier else ". ")
        + "People play differently, so try the change at a table too."
    )
