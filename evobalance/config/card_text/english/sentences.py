"""What the pieces of a passage come to: one ability or several, each of which has a meaning."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability
from evobalance.config.card_text.doubts import works
from evobalance.config.card_text.english.assembling import abilities_of
from evobalance.config.card_text.english.pronouns import resolved
from evobalance.config.card_text.english.roles import FALLBACK, GUESS, IDLE, Piece, Pieces
from evobalance.config.card_text.meaning import problems_of
from evobalance.config.card_text.printing import can_be_said
from evobalance.config.card_text.reading import Reading
from evobalance.config.card_text.sequels import always_happens, is_fact, is_price
from evobalance.config.card_text.words import Names

_LINKS = Piece("do", "this card links two animals")
_STOP = Piece("joint", "stop")


def readings_of(pieces: Pieces, names: Names, earlier: Reading) -> Iterator[tuple[int, Reading]]:
    ends = {piece.words for piece in pieces if piece.kind == "pair"}
    is_linked = _LINKS in pieces or any(one.effect.kind in (parts.LINKS_TWO, parts.LINKS_HOST) for one in earlier)
    is_new_link = "linked" in ends or (len(ends) > 1 and "other" in ends)
    if (ends - {"partner"} and not (is_linked or is_new_link)) or _is_of_one_end(pieces):
        return
    facts = [one for piece in pieces if piece.kind == "fact" for one in (_STOP, Piece("do", piece.words))]
    pieces = (*(_LINKS, _STOP) * bool(is_new_link and not is_linked), *pieces, *facts)
    for cost, named in resolved(pieces, earlier):
        cost -= 2 * FALLBACK * bool(ends and is_linked)  # "one animal" is then one of the two
        cost += GUESS * ("other" in ends and any(piece.words.startswith("when a animal ") for piece in pieces))
        yield from ((cost + more, reading) for more, reading in _readings(named, names, earlier))


def _is_of_one_end(pieces: Pieces) -> bool:
    """A link's sentence works at each end, so "one of the two" can only be the one that sets it off."""
    clause = ""
    for piece in pieces:
        clause = piece.kind if piece.kind in ("when", "if", "unless", "do") else clause
        if piece == ("pair", "one") and clause != "when":
            return True
    return False


@lru_cache(maxsize=1024)
def _readings(pieces: Pieces, names: Names, earlier: Reading) -> list[tuple[int, Reading]]:
    """The cheapest first."""
    found = _whole(pieces, names, earlier)
    for left, joints, right in _cuts(pieces):
        for cost, first in _whole(left, names, earlier)[:1]:
            is_free = not (first[-1].trigger or first[-1].condition)  # so that the rest can escape from nothing
            for more, second in _readings(right, names, earlier + first)[:2]:
                if is_price(first[-1]) and second[0].condition and first[-1].effect.kind == second[0].effect.kind:
                    continue  # beside that amount, or in its place?
                if _stand_alone(first[-1], second[0], joints, right):
                    found = [*found, (cost + more + FALLBACK, first + second)]
                elif is_free:
                    found = [*found, (cost + more + GUESS + (-5 if is_price(first[-1]) else 5), first + second)]
            time = tuple(takewhile(lambda piece: piece.kind == "when", left))
            is_plain = always_happens(first[-1]) and all(piece.kind not in ("if", "unless") for piece in left)
            if time and is_plain and not any(piece.kind in ("when", "limit") for piece in right):
                for more, second in _whole(time + right, names, earlier + first)[:1]:  # it may hold for both
                    is_sure = bool(joints & {"stop", "but"}) or right[0].kind == "if" or not first[-1].trigger
                    if first[-1].effect.kind != second[0].effect.kind or Piece("extra", "yes") in right:  # or instead?
                        found = [*found, (cost + more + (4 * FALLBACK if is_sure else GUESS + 4), first + second)]
    return sorted(found, key=lambda one: one[0])


@lru_cache(maxsize=1024)
def _whole(pieces: Pieces, names: Names, earlier: Reading) -> list[tuple[int, Reading]]:
    found = [
        (cost + IDLE * (not all(map(works, reading))), reading)
        for cost, reading in abilities_of(pieces, names, earlier)
        if all(map(_has_a_meaning, reading))
    ]
    return sorted(found, key=lambda one: one[0])


def _has_a_meaning(ability: Ability) -> bool:
    is_hunter = (ability.trigger in (parts.ATTACKS, parts.EATS)) == (ability.watched == a.Who(a.THIS))
    twins = {a.Who(a.THAT), a.Who(a.TARGET if is_hunter else a.ATTACKER)}  # two names of one animal
    is_on_itself = any(
        {step.who, step.whom} == twins or (step.who and step.who == step.whom and step.who.kind < a.ONE)
        for step in ability.steps
        if step.kind != parts.RETURN_TRAIT
    )
    return not (is_on_itself or any(problems_of(ability))) and can_be_said(ability)


def _cuts(pieces: Pieces) -> Iterator[tuple[Pieces, set[str], Pieces]]:
    for start in range(1, len(pieces)):
        end = next((at for at in range(start, len(pieces)) if pieces[at].kind not in ("joint", "then")), start)
        left, right, joints = pieces[:start], pieces[end:], {piece.words for piece in pieces[start:end]}
        kinds = {piece.kind for piece in right}
        is_a_gap = end > start and pieces[start - 1].kind not in ("joint", "then")
        is_bound = joints & {"or", "else", "thereby", "both"} or ("face" in kinds and "roll" not in kinds)
        if is_a_gap and not is_bound and _has_a_deed(left) and _has_a_deed(right):
            yield left, joints, right


def _has_a_deed(pieces: Sequence[Piece]) -> bool:
    return any(piece.kind == "do" and piece.words for piece in pieces)


def _stand_alone(first: Ability, second: Ability, joints: set[str], right: Pieces) -> bool:
    """Whether neither's time or condition can reach over the other."""
    is_contrast = bool(joints & {"but", "stop"})
    has_own = any(piece.kind in ("when", "if", "unless", "limit") for piece in right)
    if is_fact(first) or is_fact(second):
        return is_contrast or not ((first.condition or first.trigger) and is_fact(second))
    if "colon" in joints or (second.trigger and not has_own and "stop" not in joints and first.trigger):
        return False
    if (first.trigger or first.condition) and (
        "yes" in joints or Piece("iffy", "yes") in right
    ):  # "then", "if it dies"
        return False
    if "stop" in joints and (has_own or not (first.trigger or first.condition)):
        is_timed = any(piece.kind == "when" for piece in right)
        return not (first.trigger and second.condition and not is_timed)
    if has_own and (first.trigger or first.condition or right[0].kind != "do"):
        return bool(second.trigger) if first.trigger else not (first.condition and second.trigger)
    if first.condition:
        return False
    if first.trigger:
        is_plain = "but" in joints and not (first.watched or second.trigger or second.condition or first.period)
        return is_plain or (is_contrast and is_price(second))
    return is_contrast or not (second.condition or (second.trigger and not is_price(first)))
