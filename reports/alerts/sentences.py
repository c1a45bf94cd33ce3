"""Each alert, each goal and the bigger deck as a finding."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from evobalance.reports.parts.blocks import Finding
from evobalance.reports.parts.tables import Row, rows_of
from evobalance.reports.report import Report
from evobalance.reports.text import words
from evobalance.stats.alerts.alert import COMBO, DULL, IDLE, LIMIT, LOOP, SNOWBALL, SWING, Alert
from evobalance.stats.alerts.caps import CAPS
from evobalance.stats.alerts.combos import FEWEST_GAMES

ALARM = "alert"  # colours a finding's topic
MOST_TOLD = 8
MOST_OTHERS = 4
SOUND = "No loop, cap or runaway pair was found, and no card that is swingy, dull or idle."
SOUND_SO_FAR = "No loop or cap was found. The other kinds need more games."

# By kind and cause.
_TEXTS = {
    (LOOP, "scores"): "{together} score without a limit.",
    (LOOP, "makes_food"): "{together} make food without a limit.",
    (LOOP, "repeats"): "{together} act again and again without a limit.",
    (LOOP, "runs_by_itself"): "{together} set off a chain that nothing stops.",
    (COMBO, "one_animal"): (
        "{names} are worth {size} points more on one animal than apart ({interval}), in the last round alone. "
        "Apart they add up to {before}. The bots put them on one animal in {odds} hands."
    ),
    (COMBO, "one_side"): (
        "{names} are worth {size} points more on one side than apart ({interval}), in the last round alone. "
        "Apart they add up to {before}. The bots play both in {odds} hands."
    ),
    (COMBO, "dealt"): (
        "{names} are worth more together: each pair of them that a player draws adds {size} points ({interval}) to "
        "what they give apart. The bots play both in {odds} hands."
    ),
    (SNOWBALL, "leaders"): "Early leaders run away: whoever leads halfway wins {share}, where it was {share_before}.",
    (SNOWBALL, "wipe_outs"): "Somebody loses every animal in {share} of games, where it was {share_before}.",
    (SWING, "jump"): "{names} can decide a game by itself: about {odds} copies drawn is worth some {round} points.",
    (IDLE, "never_played"): "{names} is hardly ever played as a trait: from {rate} of the copies drawn.",
    (IDLE, "never_acts"): "{names} is played, but never acts.",
    (IDLE, "never_holds"): "{idle} Its condition never held.",
    (IDLE, "counts_nothing"): "{idle} What it counts was always 0.",
    (IDLE, "always_declined"): "{idle} It was offered, and always declined.",
    (IDLE, "never_triggers"): "{idle} Its moment never came.",
    (IDLE, "never_used"): "{idle} Nobody could use it, or nobody wanted to.",
    (IDLE, "never_used_though_it_holds"): "{idle} Its condition did hold, but nobody could use it, or wanted to.",
    (IDLE, "does_nothing"): "{idle} Its moment came, but there was nothing for it to do.",
    (IDLE, "does_nothing_though_it_holds"): "{idle} Its condition did hold, but there was nothing for it to do.",
    (DULL, "last_round"): "{names} is kept for its points: {rate} of the copies played are played in the last round.",
    (DULL, "animal"): "{card} is an animal in all but name: {rate} of the copies drawn are played face down.",
    (DULL, "always_taken"): "{names} asks for no decision: its “may” is taken {rate} of the time. “{sentence}”",
    (DULL, "seldom_taken"): "{names} asks for no decision: its “may” is taken only {rate} of the time. “{sentence}”",
    (DULL, "one_option"): "{names} asks for no decision: its choice goes one way {rate} of the time. “{sentence}”",
}
_TEXTS |= {
    (LIMIT, cause): f"{{names}} reached the engine’s cap of {cap} in {{rate}} of games, so the figures understate it."
    for cause, cap in CAPS.values()
}


def finding_of(alert: Alert) -> Finding:
    names = words.listing(alert.labels) or "The game’s own text"
    size, rate, before = (float("nan") if one is None else one for one in (alert.size, alert.rate, alert.before))
    text = _TEXTS[alert.kind, alert.cause].format(
        names=names,
        together=f"{names} can" if len(alert.labels) < 2 else f"Together, {names} can",
        card=" / ".join(alert.labels),
        idle=f"A sentence of {names} never acts: “{alert.sentence}”",
        sentence=alert.sentence,
        size=words.number(size),
        round=words.number(size, 0),
        before=words.number(before),
        interval=words.interval(alert.size_low or 0, alert.size_high or 0),
        rate=words.percent(rate) if rate >= 0.1 or rate == 0 else "under 0.1%",
        odds=_odds(rate),
        share=words.percent(size),
        share_before=words.percent(before),
    )
    text += _closing(alert) if alert.kind == LOOP else ""
    return Finding(words.capital(alert.kind), text, alert.labels, ALARM)


def _odds(percent: float) -> str:
    if not percent > 0:
        return "none of their"
    return f"1 in {words.roughly(round(100 / percent))}" if percent < 40 else f"{percent / 10:.0f} in 10"


def _closing(alert: Alert) -> str:
    others = "Many other traits" if len(alert.others) > MOST_OTHERS else words.listing(alert.others, joiner="or")
    fix = f"A limit closes it. {alert.sentence}" if alert.sentence else "No limit on one sentence closes it."
    return f" {others} would help as well. {fix}" if alert.others else f" {fix}"


def alert_findings(report: Report, variant: str | None = None) -> list[Finding]:
    """One for each alert, but one for those that differ only in the table size."""
    groups: dict[tuple[object, ...], list[Alert]] = {}
    for alert in report.alerts or ():
        if variant in (None, alert.variant):
            groups.setdefault((alert.variant, alert.kind, alert.cause, alert.traits, alert.sentence), []).append(alert)
    return [placed(report, alike, has_variant=variant is None) for alike in groups.values()]


def placed(report: Report, alike: Sequence[Alert], *, has_variant: bool = True) -> Finding:
    """The first one's finding, with the rules and the tables at which it holds where there are several."""
    first, *others = alike
    finding = finding_of(first)
    where = _where(report, first.variant if has_variant else "", first.players)
    also = f" It is so {words.with_players(one.players or 0 for one in others)} too." if others else ""
    return replace(finding, text=where + finding.text + also)


def _where(report: Report, variant: str, players: int | None) -> str:
    is_one_of_several = variant and report.kind == "compare" and len(report.details["variants"]) > 1
    parts = [PurePath(variant).name if "=" not in variant else variant] if is_one_of_several else []
    parts += [words.with_players([players])] if players and len(report.players) > 1 else []
    return f"({', '.join(parts)}) " if parts else ""


def leading_findings(report: Report) -> list[Finding]:
    found = alert_findings(report)
    if len(found) > MOST_TOLD + 1:
        rest = f"{words.capital(words.counted_are(len(found) - MOST_TOLD, 'more alert'))} in the report."
        return [*found[:MOST_TOLD], Finding("Alerts", rest, verdict=ALARM)]
    return found


def loop_title(report: Report) -> str:
    """No verdict can be trusted beside a loop, so that is the headline. A comparison may have sound variants too."""
    loop = next((alert for alert in report.alerts or () if alert.kind == LOOP and alert.labels), None)
    if not loop or report.kind == "compare":
        return ""
    return f"{words.listing(loop.labels)} {'make' if len(loop.labels) > 1 else 'makes'} a loop"


def closing_findings(report: Report) -> list[Finding]:
    """The goals, and the one line of a sound design."""
    sound = Finding("Alerts", SOUND if report.games >= FEWEST_GAMES else SOUND_SO_FAR)
    goals = [_goal(report, row) for row in _at_first_size(report, "goals")[:MOST_OTHERS]]
    return [*goals, sound] if report.alerts == () else goals


def _at_first_size(report: Report, table: str) -> list[Row]:
    rows = rows_of(report.tables[table]) if table in report.tables else []
    return [row for row in rows if row["players"] == report.players[0]]


def _goal(report: Report, row: Row) -> Finding:
    text = f"{row['label']} never reaches its goal."
    if row["reached_rate"] > 0:
        text = (
            f"{row['label']} reaches its goal with {words.percent(row['reached_rate'])} of the copies drawn, and "
            f"{words.percent(row['reached_rate_when_played'])} of those played. Those who reach it play the card in "
            f"round {row['round_begun']:.1f}, on average."
        )
    return Finding("Goal", _where(report, row["variant"], row["players"]) + text, [row["label"]])


def own_part(report: Report) -> str:
    """Of the change in the game's length and its scores, for each variant whose deck has grown."""

    def share(row: Row, digits: int, unit: str) -> str:
        change, own = (words.number(size, digits, signed=True) for size in (row["after"] - row["before"], row["own"]))
        is_nothing = row["own_low"] <= 0 <= row["own_high"]
        return f"{change} {unit}, " + ("as with blank cards" if is_nothing else f"of which {own} is the cards’ own")

    rows = _at_first_size(report, "deck_size")
    lengths, scores = ([row for row in rows if row["metric"] == metric] for metric in ("rounds", "winning_score"))
    return " ".join(
        f"{_where(report, length['variant'], length['players'])}The game’s length changes by "
        f"{share(length, 2, 'rounds')}; the winning score by {share(score, 1, 'points')}."
        for length, score in zip(lengths[:MOST_OTHERS], scores, strict=False)
    )
