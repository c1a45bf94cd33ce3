"""The answer in plain sentences. Each rests on a verdict or on a narrow interval, or it is left unsaid."""

import statistics
from collections.abc import Sequence
from itertools import product

from evobalance.reports.analysis.problems import Problem, problems
from evobalance.reports.analysis.standings import Standing, with_verdict
from evobalance.reports.analysis.study import Study
from evobalance.reports.parts.blocks import Finding
from evobalance.reports.parts.charts import Estimate
from evobalance.reports.parts.tables import DEPENDS, TRAIT_WORDS, Row, estimate, finding_in_words, ranked
from evobalance.reports.text import answers, words
from evobalance.stats.inference.verdicts import BORDERLINE
from evobalance.stats.tables.traits import MISUSED, UNUSED

WIDEST_QUOTED = 10  # percentage points from one end of an interval to the other
FEW = 3
MOST_SEATINGS_TOLD = 4
SEAT_HABITS = "An equally good bot with other habits can move a seat by up to three points."


def headline(cards: Sequence[Standing], studies: Sequence[Study]) -> str:
    """A problem of the whole game goes first, if it is there at every table."""
    strong, weak, fair, depends = (len(with_verdict(cards, word)) for word in ("strong", "weak", "fair", DEPENDS))
    if strong and weak:
        told = f"{words.counted_are(strong, 'card')} too strong, and {words.spelled(weak)} too weak"
    elif strong or weak:
        told = f"{words.counted_are(strong or weak, 'card')} too {'strong' if strong else 'weak'}"
    elif fair == len(cards):
        told = "every card is fair"
    elif all(finding_in_words(row) in answers.ANSWERS for card in cards for row in card.rows):
        told = "every card is fair, or on the edge"
    else:
        told = "no card is shown to be too strong or too weak" if fair or depends else "no verdict on the cards yet"
    told += " at some table size" if (strong or weak) and len(cards[0].by_size) > 1 else ""
    everywhere = [found[0][1].title for found in _problems(studies).values() if len(found) == len(studies)]
    return words.capital("; ".join([*everywhere[:1], told]))


def _problems(studies: Sequence[Study]) -> dict[str, list[tuple[Study, Problem]]]:
    found: dict[str, list[tuple[Study, Problem]]] = {}
    for study in studies:
        for problem in problems(study.metric):
            found.setdefault(problem.topic, []).append((study, problem))
    return found


def grave_problems(studies: Sequence[Study]) -> list[Finding]:
    def told(found: list[tuple[Study, Problem]]) -> Finding:
        study, problem = found[0]
        where = f" with {words.listing((study.name for study, _ in found), FEW)}" if study.name else ""
        claim, example = f"{problem.title}{where}:", f"with {study.name}, " if len(found) > 1 else ""
        return Finding(problem.topic, f"{claim} {example}{problem.evidence}.", [claim], "strong")

    return list(map(told, _problems(studies).values()))


def outliers(cards: Sequence[Standing], studies: Sequence[Study]) -> list[Finding]:
    findings: list[Finding] = []
    for verdict in ("strong", "weak"):
        if found := with_verdict(cards, verdict):
            unit = words.PP if findings else f"{words.PP} of win chance a copy, against the average"
            sized = [one.with_size(verdict, "" if place else unit) for place, one in enumerate(found)]
            if _is_one_size(studies):
                text = (
                    f"{words.counted_are(len(found), 'card')} too {verdict}{_scope(studies)}: {words.listing(sized)}."
                )
            else:
                text = " ".join(_by_sizes(found, sized, verdict, f"too {verdict}"))
            findings.append(Finding(f"Too {verdict}", words.capital(text), [one.label for one in found], verdict))
    return findings


def _by_sizes(found: Sequence[Standing], names: Sequence[str], verdict: str, word: str) -> list[str]:
    """A sentence for those that have the verdict at the same table sizes, and the most sizes first."""
    groups: dict[tuple[int, ...], list[str]] = {}
    for standing, name in zip(found, names, strict=True):
        groups.setdefault(standing.sizes_with(verdict), []).append(name)
    where = words.with_players if "players" in found[0].rows[0] else lambda sizes: ""
    return [
        f"{words.listing(group, FEW + 1)} {'are' if group[1:] else 'is'} {word} {where(sizes)}".rstrip() + "."
        for sizes, group in sorted(groups.items(), key=lambda entry: -len(entry[0]))
    ]


def _is_one_size(studies: Sequence[Study]) -> bool:
    return all(study.name in ("", study.bots) for study in studies)


def _scope(studies: Sequence[Study]) -> str:
    several_bots = len({study.bots for study in studies}) > 1
    bots = (
        " for every bot" if several_bots else " for both bots" if all(study.has_second_bot for study in studies) else ""
    )
    return bots if _is_one_size(studies) else f"{bots} {words.with_players(study.players for study in studies)}"


def traits(everything: Sequence[Standing]) -> list[Finding]:
    """What lies behind the cards' verdicts."""
    sentences: list[str] = []
    for verdict in ("strong", "weak"):
        if found := with_verdict(everything, verdict):
            unit = "" if sentences else f"{words.PP} a copy"
            sized = [one.with_size(verdict, "" if place else unit) for place, one in enumerate(found)]
            sentences += _by_sizes(found, sized, verdict, TRAIT_WORDS[verdict])[:2]
    if sentences:
        sentences.insert(0, "What a trait adds to its card’s next best use explains these verdicts.")
    if unused := [one.label for one in everything if UNUSED in one.reasons]:
        sentences.append(f"No word on {words.listing(unused, FEW)}: {UNUSED}.")
    if misplayed := [one.label for one in everything if MISUSED in one.reasons]:
        sentences.append(
            f"A bot plays {words.listing(misplayed, FEW)} when it should not, so the fault may be the bot’s."
        )
    return [Finding("Traits", " ".join(sentences))] if sentences else []


def dependent(cards: Sequence[Standing]) -> list[Finding]:
    found = with_verdict(cards, DEPENDS)
    if not found:
        return []
    text = f"The verdict depends on the bot for {words.counted(len(found), 'card')}: "
    text += f"{words.listing(one.label for one in found)}."
    if open_still := sum(standing.is_open for standing in found):
        cases = "Here" if open_still == len(found) else f"In {words.counted(open_still, 'case')}"
        text += f" {cases} one bot has no verdict yet, so they may still agree."
    return [Finding("Depends", text)]


def fair(cards: Sequence[Standing], studies: Sequence[Study]) -> list[Finding]:
    found = with_verdict(cards, "fair")
    if not found:
        return []
    within = f"within {tolerance_text(studies[0])} of the average card"
    names = f": {words.listing(one.label for one in found)}" if len(found) <= FEW else ""
    count = words.capital(words.counted_are(len(found), "card"))
    return [Finding("Fair", f"{count} fair{_scope(studies)}, {within}{names}.")]


def tolerance_text(study: Study) -> str:
    return f"±{study.tolerance:g}{words.PP}"


def unclear(cards: Sequence[Standing]) -> list[Finding]:
    """The cards on an edge, and then those that have no answer."""
    found = with_verdict(cards, "unclear")
    return [*_on_the_edge(found), *_not_settled(found, len(cards))]


def _on_the_edge(cards: Sequence[Standing]) -> list[Finding]:
    groups: dict[str, list[Standing]] = {}  # by what is said of them
    for edge, card in product((answers.STRONG_EDGE, answers.WEAK_EDGE), cards):
        if sizes := card.sizes_with_answer(edge):
            where = f" {words.with_players(sizes)}" if len(card.by_size) > 1 else ""
            groups.setdefault(edge + where, []).append(card)
    sentences = [
        f"{words.listing(card.label for card in group)} {'are' if group[1:] else 'is'} {said}."
        for said, group in groups.items()
    ]
    return [Finding("On the edge", " ".join(sentences))] if sentences else []


def _not_settled(cards: Sequence[Standing], of_all: int) -> list[Finding]:
    by_reason: dict[str, list[Standing]] = {}
    for card in cards:
        needs_games = any(words.is_known(row["more_games"]) for row in card.rows)
        reasons = [reason for reason in card.reasons if reason != BORDERLINE]
        is_on_an_edge = card.sizes_with_answer(answers.STRONG_EDGE) or card.sizes_with_answer(answers.WEAK_EDGE)
        if needs_games or reasons or not is_on_an_edge:
            by_reason.setdefault("" if needs_games else next(iter(reasons), ""), []).append(card)

    def named(group: list[Standing]) -> str:
        return "any card" if len(group) == of_all else words.listing((one.label for one in group), FEW)

    sentences = []
    if undecided := by_reason.pop("", []):
        throughout = " that holds throughout" if len(undecided[0].rows) > 1 else ""
        sentences.append(f"No verdict yet{throughout} on {named(undecided)}.")
        sentences += _more_games([row for standing in undecided for row in standing.rows])
    sentences += [f"No verdict on {named(group)}: {reason}." for reason, group in by_reason.items()]
    return [Finding(words.capital(answers.NOT_SETTLED), " ".join(sentences))] if sentences else []


def _more_games(rows: Sequence[Row]) -> list[str]:
    needs = [row["more_games"] for row in rows if words.is_known(row["more_games"])]
    if not needs:
        return []
    settled = "it" if len(rows) == 1 else "half of these" if len(needs) > 2 else "one"
    return [f"About {words.roughly(statistics.median_low(needs))} more games would settle {settled}."]


def seats(studies: Sequence[Study]) -> Finding:
    if len(studies) <= MOST_SEATINGS_TOLD:
        text = " ".join(seats_sentence(study, brief=len(studies) > 1) for study in studies)
    else:
        by_verdict: dict[str, list[str]] = {}
        for study in studies:
            gaps = (f"{_seat_gap(study, prefix)}{f' for {bot}' if bot else ''}" for bot, prefix in _witnesses(study))
            by_verdict.setdefault(_seating(study), []).append(f"{study.name} ({', '.join(gaps)})")
        told = "; ".join(f"{verdict} with {words.listing(names)}" for verdict, names in by_verdict.items())
        text = f"The seats are {told}. In brackets is the gap from the best seat to the worst."
    return Finding("Seats", text + seat_habits(studies[0]))


def seat_habits(study: Study) -> str:
    is_measured = is_quotable(*(estimate(row, "win_rate") for row in study.tables["seats"]))
    return f" {SEAT_HABITS}" if is_measured and not study.has_second_bot else ""


def _seating(study: Study) -> str:
    found = set(map(finding_in_words, study.tables["seats"]))
    if found & {answers.TOO_STRONG, answers.TOO_WEAK}:
        return "not fair"
    if found <= set(answers.ANSWERS):
        return "fair" if found == {answers.FAIR} else "on the edge"
    return "not fair for one bot of the two" if _finding_fault(study) else "not yet judged"


def _bots_asked(study: Study) -> list[tuple[str, str]]:
    """Each with the prefix of its columns. A single bot needs no name."""
    return [(study.bots, ""), (study.second_bot, "rival_")] if study.has_second_bot else [("", "")]


def _finding_fault(study: Study) -> list[tuple[str, str]]:
    rows = study.tables["seats"]
    return [one for one in _bots_asked(study) if any(row[f"{one[1]}verdict"] in ("strong", "weak") for row in rows)]


def _witnesses(study: Study) -> list[tuple[str, str]]:
    """The bots whose numbers bear out what is said of the seats."""
    return _finding_fault(study) or _bots_asked(study)[:1]


def _seat_gap(study: Study, prefix: str) -> str:
    rates = [row[f"{prefix}win_rate"] for row in study.tables["seats"]]
    return words.number(max(rates) - min(rates), unit="pp")


def seats_sentence(study: Study, *, brief: bool = False) -> str:
    def ends(bot: str, prefix: str) -> str:
        column = f"{prefix}win_rate"
        best, *_, worst = ranked(study.tables["seats"], column)
        if not is_quotable(estimate(best, column), estimate(worst, column)):
            return ""
        wins = (f"seat {row['seat']} wins {words.percent(row[column], 1)}" for row in (best, worst))
        return (f"with {bot}, " if bot else "") + " of games and ".join(wins)

    even, seating = f"{round(study.even_share, 1):g}%", _seating(study)
    quoted = _witnesses(study)[:1] if brief else dict.fromkeys([*_witnesses(study), *_bots_asked(study)])
    first, *others = [told for one in quoted if (told := ends(*one))] or [""]
    rates = first and (f": {first}" if brief else f": {first}, where {even} is even")
    rates += "".join(f"; {other.replace(' of games', '')}" for other in others)
    if seating == "fair":
        text = f"the seats are fair: each wins within {tolerance_text(study)} of an even {even}."
    elif seating == "not yet judged":
        text = f"it is not yet clear whether every seat is fair{rates}."
    else:
        text = f"the seats are {seating}{rates}."
    return words.capital(f"with {study.name}, {text}" if study.name else text)


def one_opinion(studies: Sequence[Study]) -> list[Finding]:
    has_findings = studies[0].metric("imbalance").has_interval
    if len({study.bots for study in studies}) > 1 or studies[0].has_second_bot or not has_findings:
        return []
    text = (
        f"All of this holds for {studies[0].bots}, whose habits could explain a finding. "
        "With its default bots, evobalance balance asks a second."
    )
    return [Finding("One opinion", text)]


def is_quotable(*rates: Estimate) -> bool:
    return all(rate.has_interval and rate.high - rate.low <= WIDEST_QUOTED for rate in rates)


def last_round(study: Study) -> list[Finding]:
    upsets, played = study.metric("late_upset_rate"), study.metric("last_round_play_rate")
    if not is_quotable(upsets, played) or "Last round" in _problems([study]):
        return []
    text = (
        f"The leader before the last round goes on to lose {words.percent(upsets.value)} of the time, and "
        f"{words.percent(played.value)} of the cards played are played in that round. Both follow the bot’s habits."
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
