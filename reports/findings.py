"""The answer in plain sentences. Each rests on a verdict or on a narrow interval, or it is left unsaid."""

import statistics
from collections.abc import Sequence

from evobalance.reports import words
from evobalance.reports.blocks import Finding
from evobalance.reports.charts import Estimate
from evobalance.reports.standings import DEPENDS, Standing, finding_of, with_verdict
from evobalance.reports.study import Study
from evobalance.reports.tables import Row, estimate, ranked
from evobalance.stats.traits import MISUSED

WIDEST_QUOTED = 10  # percentage points from one end of an interval to the other
FEW = 3
DEPENDENCIES = {"players and bot": "both the table size and the bot", "players": "the table size", "bot": "the bot"}


def headline(everything: Sequence[Standing], noun: str) -> str:
    strong, weak, fair, depends = (len(with_verdict(everything, word)) for word in ("strong", "weak", "fair", DEPENDS))
    if strong and weak:
        told = f"{words.counted_are(strong, noun)} too strong, and {words.spelled(weak)} too weak"
    elif strong or weak:
        told = f"{words.counted_are(strong or weak, noun)} too {'strong' if strong else 'weak'}"
    elif depends:
        told = f"no {noun} is shown to be too strong or too weak throughout"
    elif fair == len(everything):
        told = f"every {noun} is fair"
    else:
        told = f"no {noun} is shown to be too strong or too weak" if fair else f"no verdict on the {noun}s yet"
    return words.capital(told)


def outliers(everything: Sequence[Standing], studies: Sequence[Study], noun: str) -> list[Finding]:
    findings: list[Finding] = []
    for verdict in ("strong", "weak"):
        if found := with_verdict(everything, verdict):
            lead_in = f"{words.counted_are(len(found), noun)} too {verdict}{scope(studies)}"
            first = found[0].with_size(
                words.PP if findings else f"{words.PP} of win chance a copy, against the average"
            )
            text = f"{words.capital(lead_in)}: {words.listing([first, *(one.with_size() for one in found[1:])])}."
            text += _why_weak(found) if verdict == "weak" else ""
            findings.append(Finding(f"Too {verdict}", text, [one.label for one in found], verdict))
    return findings


def _why_weak(found: Sequence[Standing]) -> str:
    if misplayed := [standing.label for standing in found if MISUSED in standing.reasons]:
        return f" A bot plays {words.listing(misplayed, FEW)} when it should not, so the fault may be the bot’s."
    shares_a_card = any(standing.rows[0].get("partners") for standing in found)
    return " A trait adds little if its card has another good use." if shares_a_card else ""


def scope(studies: Sequence[Study]) -> str:
    several_bots = len({study.bots for study in studies}) > 1
    bots = " for every bot" if several_bots else " for both bots" if all(study.has_rival for study in studies) else ""
    if all(study.name in ("", study.bots) for study in studies):
        return bots
    return f"{bots} at {words.listing(dict.fromkeys(str(study.players) for study in studies))} players"


def dependent(everything: Sequence[Standing], noun: str) -> list[Finding]:
    sentences = [
        f"The verdict depends on {cause} for {words.counted(len(found), noun)}: {_with_sizes(found)}."
        for key, cause in DEPENDENCIES.items()
        if (found := [standing for standing in everything if standing.depends_on == key])
    ]
    bot_bound = [standing for standing in everything if standing.depends_on == "bot"]
    if open_still := sum(len(standing.clear_verdicts) < 2 for standing in bot_bound):
        cases = "Here" if open_still == len(bot_bound) else f"In {words.counted(open_still, 'case')}"
        sentences.append(f"{cases} one bot has no verdict yet, so they may still agree.")
    return [Finding("Depends", " ".join(sentences))] if sentences else []


def _with_sizes(found: Sequence[Standing]) -> str:
    """A short list also says which verdict holds at which table size."""

    def told(standing: Standing) -> str:
        sizes: dict[str, dict[str, None]] = {}
        for row in standing.rows:
            if standing.depends_on == "players" and finding_of(row) in ("strong", "weak", "fair"):
                sizes.setdefault(row["verdict"], {})[str(row["players"])] = None
        verdicts = ", ".join(f"{verdict} at {words.listing(players)}" for verdict, players in sizes.items())
        return f"{standing.label} ({verdicts})" if len(sizes) > 1 and len(found) <= FEW else standing.label

    return words.listing(map(told, found))


def fair(everything: Sequence[Standing], studies: Sequence[Study], noun: str) -> list[Finding]:
    found = with_verdict(everything, "fair")
    if not found:
        return []
    within = f"within {tolerance_text(studies[0])} of the average {noun}"
    names = f": {words.listing(one.label for one in found)}" if len(found) <= FEW else ""
    return [
        Finding("Fair", f"{words.capital(words.counted_are(len(found), noun))} fair{scope(studies)}, {within}{names}.")
    ]


def tolerance_text(study: Study) -> str:
    return f"±{study.tolerance:g}{words.PP}"


def unclear(everything: Sequence[Standing], noun: str) -> list[Finding]:
    found = with_verdict(everything, "unclear")
    if not found:
        return []
    by_reason: dict[str, list[Standing]] = {}
    for standing in found:
        reason = next((reason for reason in standing.reasons if reason != MISUSED), "")
        by_reason.setdefault(reason, []).append(standing)
    undecided = by_reason.pop("", [])

    def named(group: list[Standing]) -> str:
        return f"any {noun}" if len(group) == len(everything) else words.listing((one.label for one in group), FEW)

    sentences = []
    if undecided:
        throughout = " that holds throughout" if len(undecided[0].rows) > 1 else ""
        sentences.append(f"No verdict yet{throughout} on {named(undecided)}.")
        sentences += _more_games([row for standing in undecided for row in standing.rows])
    sentences += [f"No verdict on {named(group)}: {reason}." for reason, group in by_reason.items()]
    return [Finding("Unclear", " ".join(sentences))]


def _more_games(rows: Sequence[Row]) -> list[str]:
    """The middle figure, since one estimate on the very edge of the band would take games without end."""
    needs = [row["more_games"] for row in rows if words.is_known(row["more_games"])]
    if not needs:
        return []
    settled = "it" if len(rows) == 1 else "half of these" if len(needs) > 2 else "one"
    return [f"About {words.roughly(statistics.median_low(needs))} more games would settle {settled}."]


def seats(studies: Sequence[Study]) -> Finding:
    if len(studies) == 1:
        return Finding("Seats", seats_sentence(studies[0]))
    by_verdict: dict[str, list[str]] = {}
    for study in studies:
        gap = words.number(study.metric("seat_gap").value, unit="pp")
        by_verdict.setdefault(_seating(study), []).append(f"{study.name} ({gap})")
    told = "; ".join(f"{verdict} with {words.listing(names, FEW)}" for verdict, names in by_verdict.items())
    return Finding("Seats", f"The seats are {told}. In brackets is the gap from the best seat to the worst.")


def _seating(study: Study) -> str:
    verdicts = {row["verdict"] for row in study.tables["seats"]}
    return "not fair" if verdicts & {"strong", "weak"} else "fair" if verdicts == {"fair"} else "not yet judged"


def seats_sentence(study: Study) -> str:
    best, *_, worst = ranked(study.tables["seats"], "win_rate")
    even = f"{round(study.even_share, 1):g}%"
    rates = (
        f"seat {best['seat']} wins {words.percent(best['win_rate'], 1)} of games and seat {worst['seat']} wins "
        f"{words.percent(worst['win_rate'], 1)}, where {even} is even"
    )
    match _seating(study):
        case "fair":
            return f"The seats are fair: each wins within {tolerance_text(study)} of an even {even}."
        case "not fair":
            return f"The seats are not fair: {rates}."
    is_measured = is_quotable(estimate(best, "win_rate"), estimate(worst, "win_rate"))
    return f"It is not yet clear whether every seat is fair{f': {rates}' if is_measured else ''}."


def is_quotable(*rates: Estimate) -> bool:
    return all(rate.has_interval and rate.high - rate.low <= WIDEST_QUOTED for rate in rates)


def last_round(study: Study) -> list[Finding]:
    upsets, played = study.metric("late_upset_rate"), study.metric("last_round_play_rate")
    if not is_quotable(upsets, played):
        return []
    text = (
        f"The leader before the last round goes on to lose {words.percent(upsets.value)} of the time, and "
        f"{words.percent(played.value)} of the cards played are played in that round."
    )
    return [Finding("Last round", text)]


def imbalance(study: Study) -> list[Finding]:
    found = study.metric("imbalance")
    if not found.has_interval or found.low <= 0:
        return []
    size = words.number(found.value, 2, "pp")
    bounds = words.interval(found.low, found.high, 2)
    text = f"A typical card’s effect lies {size} from that of an average card (95% interval: {bounds})."
    return [Finding("Imbalance", text)]


def strategies(study: Study) -> list[Finding]:
    rows = ranked(study.tables["strategies"], "win_rate")
    if len(rows) < 2:
        return []
    best, second = rows[:2]
    if not best["win_rate_low"] > second["win_rate_high"]:
        return [Finding("Bots", "No bot is clearly ahead of the others.")]
    rates = [f"{words.percent(row['win_rate'], 1)} for {row['strategy']}" for row in rows[1:]]
    text = f"A seat played by {best['strategy']} wins {words.percent(best['win_rate'], 1)} of games, against "
    return [Finding("Bots", f"{text}{words.listing(rates, FEW)}.")]
