"""Gets a bot ready for a table: its weights, and what it makes of the rules."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import GAME, Ability
from evobalance.config.card_text.worth import ACTIONS, ITSELF, ROUNDS
from evobalance.config.dice import FACES
from evobalance.config.limits import MAX_ABILITIES, MAX_BANK, MAX_TRAITS
from evobalance.config.rules import Dice, Rules
from evobalance.config.rulesets.in_play import without_spares
from evobalance.sim import vocabulary as v
from evobalance.sim.rulebook import Trait, write_trait
from evobalance.strategies.heuristic.features import odds
from evobalance.strategies.heuristic.features.card_features import BEFORE_THE_TURNS, features_of, key_to
from evobalance.strategies.heuristic.kernel_rows import RULE_SETS_KEPT, write_rows
from evobalance.strategies.heuristic.layout import IDLE
from evobalance.strategies.heuristic.matrix import Matrix
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.heuristic.policy.state import DANGER, FOOD, HUNT, Loan, PolicyState

_LIKELY = 0.55  # text lends a power that it has with at least this chance
_POWERS = {
    **{"mimics": v.MIMICS, "sheds": v.SHEDS, "evades": v.EVADES, "poisons": v.POISONS, "scavenges": v.SCAVENGES},
    **{"steals": v.STEALS, "grazes": v.GRAZES, "sleeps": v.SLEEPS, "passes_red": v.PASSES_RED},
    **{"passes_blue": v.PASSES_BLUE, "safe_when_fed": v.SAFE_WHEN_FED, "safe_when_unfed": v.SAFE_WHEN_UNFED},
}
_ALL_IT_NEEDS, _MOST_SPARED = 9, 1  # tokens
_GUARDING = v.SHELTERS | v.DEFENCES | v.POISONS | v.PROTECTS
_KEYED_EFFECTS = (parts.STEAL_FOOD, parts.TAKE_FROM_BANK, parts.FALL_ASLEEP, parts.ATTACK_NOW)


class _Reading(NamedTuple):
    """Fields of `PolicyState`."""

    traits: NDArray[Any]
    loans: NDArray[Any]
    changes: NDArray[np.uint8]
    incomes: NDArray[np.uint8]
    earners: int
    conditional: int


def write_policy(policy: PolicyState, matrix: Matrix, rules: Rules, players: int) -> None:
    write_rows(policy.rows, matrix, POLICY, rules)
    stalks, prepares = (bool(matrix[:, POLICY.groups[name].shared].any()) for name in ("stalking", "preparing"))
    policy.reads_signals = bool(matrix[..., 1:].any()) or stalks  # a quarry's stake comes from the standings
    policy.plans_hunts = policy.reads_signals or prepares
    write_table(policy, rules, players)


def write_table(policy: PolicyState, rules: Rules, players: int) -> None:
    """All but the weights."""
    dice = rules.food_for(players)
    policy.per_opponent, policy.food_each = 1 / (players - 1), (dice.count * (FACES + 1) / 2 + dice.bonus) / players
    np.copyto(np.asarray(policy.food_odds), _food_odds(dice))
    for field, value in _read(rules)._asdict().items():
        setattr(policy, field, value)


@cache
def _food_odds(dice: Dice) -> Matrix:
    ways = np.ones(1, object)
    for _ in range(dice.count):
        ways = np.convolve(ways, np.ones(FACES, object))
    at_least = [1.0] * (dice.count + dice.bonus) + list(ways[::-1].cumsum()[::-1] / FACES**dice.count)
    return np.array(at_least + [0.0] * (MAX_BANK + 2 - len(at_least)), np.float32)


@lru_cache(maxsize=RULE_SETS_KEPT)
def _read(rules: Rules) -> _Reading:
    traits, loans = np.zeros(IDLE + MAX_TRAITS, Trait.DTYPE), np.zeros(MAX_TRAITS * MAX_ABILITIES, Loan.DTYPE)
    changes, incomes = np.zeros(len(traits), np.uint8), np.zeros(MAX_TRAITS, np.uint8)
    numbers, conditional = {trait.name: number for number, trait in enumerate(rules.traits)}, 0
    named = {name for trait in without_spares(rules) for name in trait.protected_unless + trait.hunts_only}
    named |= {key_to(step) for trait in without_spares(rules) for one in trait.abilities for step in one.steps}
    needed = sum(1 << numbers[name] for name in named if name)
    for number, trait in enumerate(rules.traits):
        for place, holds in ((IDLE + number, False), (number, True)):  # the loans stay as the last pass leaves them
            write_trait(traits[place], trait, rules, numbers)
            for row, ability in enumerate(trait.abilities, number * MAX_ABILITIES):
                loans[row] = Loan.new()
                _write_loan(loans[row], ability, holds, numbers)
                _add_text(traits[place], loans[row], features_of(ability, holds))
                may_idle = loans[row].is_tested or loans[row].needs_a_hunter or loans[row].needs_company
                conditional |= (may_idle and not trait.link) << number
            changes[place] = _changes(traits[place], needed)
        incomes[number] = min(sum(_income(ability, True) for ability in trait.abilities), _ALL_IT_NEEDS)
    earners = sum(1 << int(number) for number in np.flatnonzero(incomes))
    return _Reading(traits, loans, changes, incomes, earners, conditional)


def _income(ability: Ability, holds: bool) -> int:
    features = features_of(ability, holds)
    endures = features.get("endures", 0) * (ROUNDS if ability.period == GAME else 1)  # lent only until it is used
    return _ALL_IT_NEEDS if endures >= _LIKELY else min(int(features.get("forages", 0) + 1 - _LIKELY), _ALL_IT_NEEDS)


def _write_loan(loan: Loan, ability: Ability, holds: bool, numbers: dict[str, int]) -> None:
    features, steps = features_of(ability, holds), ability.steps
    loan.powers = sum(power for field, power in _POWERS.items() if features.get(field, 0) >= _LIKELY)
    loan.powers |= v.FORAGES * (_income(ability, holds) > 0) | v.RUNS * (features.get("runs", 0) > 0)
    # What is less sure than a power counts as a chance to get away.
    unsure = [features.get(field, 0) for field in ("mimics", "sheds", "evades") if not loan.powers & _POWERS[field]]
    escape = 1 - np.prod(
        [1 - min(chance, 1) for chance in (features.get("runs", 0), features.get("safe_always", 0), *unsure)]
    )
    loan.escape_faces = round(FACES * escape)
    if features.get("safe_always", 0) > 0.8:
        loan.powers, loan.escape_faces = loan.powers | v.SAFE_ALWAYS, 0
    loan.shed_food = sum(step.amount for step in steps if step.kind == parts.GET_BLUE and step.who != ITSELF)
    if features.get("hides", 0) >= _LIKELY:
        loan.protected_unless = sum({1 << numbers[key_to(step)] for step in steps if key_to(step)})
    if features.get("outwits", 0) > 0 and holds and not ability.trigger:
        loan.counts_as = sum(
            {1 << numbers[step.trait] for step in steps if step.kind == parts.IGNORE and step.trait in numbers}
        )
    shelters = [place for place, step in enumerate(steps) if step.kind == parts.BE_SAFE and not step.whom]
    loan.shelter_step = next((place for place in shelters if steps[place].who != ITSELF), v.NOBODY)
    loan.shelter_step = v.NOBODY if ability.trigger else loan.shelter_step
    shared = features.get("shared_food", 0) + features.get("passes_blue", 0)
    loan.spared_tokens = min(_income(ability, holds) + (shared >= _LIKELY), _MOST_SPARED)
    loan.is_lent = bool(loan.powers | loan.spared_tokens | loan.escape_faces | loan.protected_unless | loan.counts_as)
    loan.is_tested, loan.needs_a_hunter = odds.is_steady(ability), odds.needs_a_hunter(ability)
    loan.needs_company = odds.needs_company(ability)
    loan.is_early = ability.trigger in BEFORE_THE_TURNS
    loan.is_like_a_key = _is_like_a_key(ability)


def _is_like_a_key(ability: Ability) -> bool:
    kinds = {step.kind for step in ability.steps}
    if ability.trigger in (parts.AS_MAIN_ACTION, parts.AS_SCAVENGER) and kinds & {parts.GET_BLUE, parts.TAKE_RED}:
        return True
    return ability.trigger in ACTIONS and not kinds.isdisjoint(_KEYED_EFFECTS)


def _add_text(trait: Trait, loan: Loan, features: dict[str, float]) -> None:
    trait.powers |= loan.powers | v.PROTECTS * (features.get("protects", 0) >= _LIKELY)
    trait.counts_as |= loan.counts_as
    trait.protected_unless |= loan.protected_unless
    trait.escape_faces = max(trait.escape_faces, loan.escape_faces)
    trait.extra_food += round(features.get("extra_food", 0))
    trait.points += round(features.get("points", 0))


def _changes(trait: Trait, needed: int) -> int:
    guards = trait.protected_unless or trait.escape_faces or trait.powers & _GUARDING
    hunts = trait.powers & v.KILLS or trait.hunts_only or trait.counts_as & needed
    eats = trait.extra_food or trait.powers & (v.SLEEPS | v.FORAGES | v.PASSES_BLUE | v.PROTECTS)
    return DANGER * bool(guards) | HUNT * bool(hunts) | FOOD * bool(eats)
