"""The tests of a draft as an ability's condition."""

from dataclasses import replace
from itertools import pairwise

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Test, ability_from
from evobalance.config.card_text.english.draft import Clause, Draft, needed
from evobalance.config.dice import FACES

_OPPOSITES = {a.AT_LEAST: a.FEWER_THAN, a.AT_MOST: a.MORE_THAN, a.MORE_THAN: a.AT_MOST, a.FEWER_THAN: a.AT_LEAST}
_PLAINER = {(a.FEWER_THAN, 1): (a.AT_MOST, 0), (a.MORE_THAN, 0): (a.AT_LEAST, 1)}
_DENYING = ("unless", "until")
# How far below and above its number a relation reaches.
_REACH = {"at least": (0, FACES), "more than": (1, FACES), "at most": (-FACES, 0), "fewer than": (-FACES, -1)}


def with_condition(said: Ability, draft: Draft) -> Ability:
    clauses, notes = draft.tests, draft.notes
    _check_the_die(draft)
    _check_their_reach(said, draft)
    if "permitted" in notes:  # "can attack only if" is "cannot attack unless"
        needed("only" in notes and clauses and all(clause.kind == "if" for clause in clauses))
        clauses = [replace(clause, kind="unless") for clause in clauses]
    draft.guess("only" in notes and clauses and said.effect.kind == parts.EAT_RED)  # it is rather a ban
    needed("only" not in notes or clauses or draft.times or notes.keys() & {"limit", "during"})
    if not clauses:
        needed("untied" not in notes)
        return said
    kinds = [clause.kind for clause in clauses]
    needed(not (draft.times and "until" in kinds))
    is_plainer_denied = kinds == ["until"] and clauses[0].words.endswith(("fed", "empty"))
    unless = all(kind in _DENYING for kind in kinds) and not is_plainer_denied
    clauses = sorted(clauses, key=lambda clause: clause.kind == "face")
    ors = [_is_another_case(*both, draft) for both in pairwise(clauses)]
    needed(not any(ors) or len({(clause.place, clause.kind) for clause in clauses}) == 1)
    draft.guess(any(ors) and not all(ors))
    tests = [_test(clause, draft, is_denied=not unless and clause.kind in _DENYING) for clause in clauses]
    if "untied" in notes:
        needed(len(tests) == 1 and tests[0].is_extreme and tests[0].left.who == a.Who(a.THIS))
        relation = a.MORE_THAN if tests[0].relation == a.AT_LEAST else a.FEWER_THAN
        tests = [replace(tests[0], relation=relation, is_extreme=False, rival=a.Who(a.EACH, a.OPPONENTS))]
    condition = tests.pop()
    while tests:
        condition = replace(tests.pop(), next=condition, is_or=ors.pop())
    return replace(said, condition=condition, unless=unless)


def _is_another_case(before: Clause, clause: Clause, draft: Draft) -> bool:
    """An "and" can list cases too: "in the first round and in the last", "while fed and while asleep"."""
    is_listed = "and" in clause.joints and before.place == clause.place
    draft.guess(is_listed and "again" in clause.joints)
    are_rounds = all(
        one.words.startswith(("the round is exactly", "this is the last round")) for one in (before, clause)
    )
    return "or" in clause.joints or (is_listed and (are_rounds or "again" in clause.joints))


def opposite(test: Test) -> Test | None:
    """None if no one test says it."""
    if test.next or not test.is_against_a_number or test.relation not in _OPPOSITES:
        return None
    bound = _OPPOSITES[test.relation], test.number
    relation, number = _PLAINER.get(bound, bound)
    return replace(test, relation=relation, number=number)


def is_other_outcome(deed: Clause, draft: Draft) -> bool:
    """ "On 1-3, ... On 4-6, ..." is an "otherwise", so the second test is left out."""
    faces = [test for test in draft.tests if test.kind == "face"]
    if len(faces) != 2 or faces[1].place != deed.place:
        return False
    needed(len(_faces(faces[0].words) ^ _faces(faces[1].words)) == FACES)
    draft.tests.remove(faces[1])
    return True


def _faces(words: str) -> set[int]:
    relation, _, number = words.rpartition(" ")
    below, above = _REACH.get(relation, (0, 0))
    return {face for face in range(1, FACES + 1) if below <= face - int(number) <= above}


def _check_the_die(draft: Draft) -> None:
    """A roll must decide something. A bare "4-6:" or "the result" needs a roll."""
    faces = sum(test.kind == "face" or "die shows" in test.words for test in draft.tests)
    is_used = faces or any("pip" in deed.notes.get("per", "") for deed in draft.deeds)
    needed(faces < 2 and (is_used if "roll" in draft.notes else not (is_used and "rolled" in draft.notes)))


def _check_their_reach(said: Ability, draft: Draft) -> None:
    """A test stands before or after the deeds that it decides. After several, it may be about the last alone."""
    effects, costs = said.effect.chain(), bool(said.cost)
    decided = next((place for place, one in enumerate(effects) if one.is_else), len(effects)) + costs
    for test in draft.tests:
        needed(test.place in (0, decided) or (costs and test.place == 1 and test.kind != "face"))
        is_apart = test.place > 1 + costs or (test.place and "stop" in test.joints)
        draft.guess(is_apart and "usable" not in draft.notes)


def _test(clause: Clause, draft: Draft, *, is_denied: bool) -> Test:
    words = f"{draft.notes.get('roll', 'a die')} shows {clause.words}" if clause.kind == "face" else clause.words
    facts = {f"condition.{path}": value for path, value in draft.facts("test", words).items()}
    test = needed(ability_from({"effect.kind": 1, **facts}).condition)
    needed(not test.rival or test.rival != test.left.who)
    return needed(opposite(test)) if is_denied else test
