"""Reads what is printed on a trait into numbers: its keys, and the features of its other sentences."""

from collections import Counter

from evobalance.config.rules import Rules, Trait
from evobalance.strategies.heuristic.features.card_features import features_of
from evobalance.strategies.heuristic.features.effects import Abilities

MOST_TOKENS = 4  # an animal seldom has a use for more

# Text adds less and less as it nears these. A gain is seldom all that it promises, but a harm can cost a whole animal.
_USUAL_BOUND, _BOUNDS = 4.0, {"promise": 6.0, "harm": 10.0, "endures": 1.5}


def printed_on(trait: Trait, rules: Rules) -> Abilities:
    text: Counter[str] = Counter()
    for ability in trait.abilities:
        text.update(features_of(ability))
    bounded = {field: amount / (1 + abs(amount) / _BOUNDS.get(field, _USUAL_BOUND)) for field, amount in text.items()}
    if trait.played_on == "animal":  # it has none of the uses that the other numbers stand for
        return _NOTHING._replace(works_face_down=1 + bounded.get("promise", 0) / 4)
    return _of_keys(trait, rules)._replace(**bounded)


def _of_keys(trait: Trait, rules: Rules) -> Abilities:
    def share_of_deck(traits: list[Trait]) -> float:
        names = {other.name for other in traits}
        carrying = sum(card.copies for card in rules.cards if names & set(card.traits))
        return carrying / sum(card.copies for card in rules.cards)

    def stands_for(one: Trait, names: tuple[str, ...]) -> bool:
        return not {one.name, *one.counts_as}.isdisjoint(names)

    unlockers = [other for other in rules.traits if stands_for(other, trait.protected_unless)]
    locks = [other for other in rules.traits if stands_for(trait, other.protected_unless)]
    return Abilities(
        any_trait=1,
        points=trait.points,
        extra_food=trait.extra_food,
        hunts=trait.kill_food is not None,
        kill_food=min(trait.kill_food or 0, MOST_TOKENS),
        narrows_hunt=bool(trait.hunts_only),
        unlocks_prey=min(10 * share_of_deck(locks), 2),
        hides=bool(trait.protected_unless),
        hides_well=max(1 - 5 * share_of_deck(unlockers), 0) if trait.protected_unless else 0,
        safe_always="always" in trait.protected_when,
        safe_when_fed="fed" in trait.protected_when,
        safe_when_unfed="unfed" in trait.protected_when,
        safe_when_outmatched="attacker_has_as_many_traits" in trait.protected_when,
        safe_once_attacked="attacked" in trait.protected_when,
        safe_in_herd="herd" in trait.protected_when,
        runs=0 if trait.escape_on is None else min(max(7 - trait.escape_on, 0), 6) / 6,
        mimics=trait.mimics,
        sheds=trait.shed_food is not None,
        evades=trait.evades,
        poisons=trait.poisons,
        scavenges=min(trait.scavenges, MOST_TOKENS),
        steals=min(trait.steals, MOST_TOKENS),
        grazes=min(trait.grazes, MOST_TOKENS),
        stores=min(trait.stores, MOST_TOKENS),
        sleeps=trait.sleeps,
        forages=min(trait.forages, MOST_TOKENS),
        forages_alone=trait.forages_alone,
        adds_food=min(trait.adds_food, MOST_TOKENS),
        link=trait.link is not None,
        passes_red=trait.link == "red",
        passes_blue=trait.link == "blue",
        protects=trait.link == "protects",
        for_opponents=trait.played_on in ("opponent", "any"),
    )


_NOTHING = Abilities(*[0.0] * len(Abilities._fields))
