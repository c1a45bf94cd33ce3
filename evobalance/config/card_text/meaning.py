"""Combinations of parts that the grammar allows, but that have no meaning."""

from collections.abc import Iterator

from evobalance.config import limits
from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Count, Effect, Test, Who, nodes_in
from evobalance.config.card_text.parts import EFFECTS, TRIGGERS, Mode, Moment, Subject
from evobalance.config.card_text.phrases import Choice, Slot
from evobalance.config.dice import FACES

# Standing effects that are asked about one attacker and one target.
ABOUT_AN_ATTACK = (parts.BE_SAFE, parts.BE_HARMLESS, parts.IGNORE, parts.KILL_FOOD)
_LACKING = {
    Moment.OPEN_ATTACK: 'needs an attack that is not over. Begin with "As a defence" or "When this animal is attacked"',
    Moment.STARVING: 'needs "When this animal would starve"',
    Moment.FEEDING: "can happen only during the turns of feeding",
}


def problems_of(ability: Ability) -> Iterator[str]:
    yield from _past_limits(ability)
    yield from _misplaced(ability) if ability.trigger else _misplaced_standing(ability)
    yield from _unclear_animals(ability)
    yield from _too_many_choices(ability)


def moment_of(ability: Ability) -> Moment:
    return TRIGGERS[ability.trigger].moment if ability.trigger else Moment.NONE


def chosen_by(ability: Ability) -> list[tuple[Who, Subject]]:
    """The animals and players that its owner picks."""
    if not ability.trigger:
        return []
    named = ((who, EFFECTS[step.kind].of) for step in ability.steps for who in (step.who, step.whom) if who)
    return [(who, Subject.PLAYER if of == Subject.PLAYER else Subject.ANIMAL) for who, of in named if who.kind == a.ONE]


def could_be_the_watched(ability: Ability, step: Effect) -> bool:
    """The step is this animal's, but if it did not say so, it could be that of the animal that the trigger is about."""
    watched = ability.watched
    if not watched or watched.kind == a.THIS or watched.whose == a.OPPONENTS or Moment.DEATH in moment_of(ability):
        return False
    if ability.cost and ability.cost.kind == parts.TURN_OVER:
        return False  # the animal that is turned over is the one to act
    is_own = EFFECTS[step.kind].of == Subject.ANIMAL and step.who == Who(a.THIS)
    return is_own and step.which != a.THIS_CARD and step.whom != Who(a.THAT)


def is_of_each_end(ability: Ability) -> bool:
    """On a link. Otherwise both ends would do the very same, and the card does it once."""
    animals = [] if ability.trigger == parts.IS_PLAYED else [ability.watched, ability.other]
    for node in nodes_in(ability):
        if isinstance(node, Effect) and EFFECTS[node.kind].of != Subject.PLAYER:
            animals += node.who, node.whom
        elif isinstance(node, Count) and parts.COUNTS[node.kind].of != Subject.PLAYER:
            animals.append(node.who)
    return any(who and (who.kind in (a.THIS, a.PARTNER) or who.whose == a.LINKED) for who in animals)


def picks_a_trait(effect: Effect) -> bool:
    return effect.outwits or effect.which not in (0, a.THIS_CARD)


def picks_a_card(ability: Ability) -> bool:
    """A card that you discard first of all is part of the move. Any other is asked for when its time comes."""
    first = ability.steps[0]
    return first.kind == parts.DISCARD_CARD and first.who == Who(a.THIS) and first.amount > 0 and not first.per


def named(effect: Effect) -> str:
    """The effect's first words, in quotes."""
    words: list[str] = []
    for item in EFFECTS[effect.kind].phrases[0].readings()[-1]:
        words += item.ways[0] if isinstance(item, Choice) else ["..."] if isinstance(item, Slot) else [item]
    return '"' + " ".join(words).replace("~", "").replace("(s)", "s").replace(" ,", ",") + '"'


def _past_limits(ability: Ability) -> Iterator[str]:
    if len(ability.effect.chain()) > limits.MAX_EFFECTS:
        yield f"it has more than {limits.MAX_EFFECTS} effects. Split it into two sentences"
    if sum(isinstance(node, Test) for node in nodes_in(ability)) > limits.MAX_TESTS:
        yield f"it tests more than {limits.MAX_TESTS} things. Split it into two sentences"
    for path, value in a.facts_of(ability).items():
        if path.endswith(("amount", "number", "food")) and value > limits.MAX_NUMBER:
            yield f"{value} is past the limit of {limits.MAX_NUMBER}"
    if ability.period and not 1 <= ability.times <= limits.MAX_USES:
        yield f"a limit must be from 1 to {limits.MAX_USES} times"
    for test in (node for node in nodes_in(ability) if isinstance(node, Test)):
        if test.left.kind == parts.DIE and not 1 <= test.number <= FACES:
            yield f"a die shows 1 to {FACES}"


def _misplaced_standing(ability: Ability) -> Iterator[str]:
    is_plain = ability == Ability(ability.effect) and not ability.effect.then
    for effect in ability.effect.chain():
        mode = EFFECTS[effect.kind].mode
        if mode == Mode.FACT and not is_plain:
            yield f"{named(effect)} is a fact about the card, and needs a sentence of its own"
        elif effect.lasts or not mode & (Mode.STANDING | Mode.FACT):
            yield f'{named(effect)} needs a time. Begin with "When ..." or "As a free action"'
        elif effect.who and effect.who.kind == a.ONE:
            yield 'nobody chooses for a standing effect. Write "each", or name the animal'
    if ability.period or ability.is_optional or ability.cost:
        yield 'a standing effect takes no limit, no cost and no "may". Give it a time, or leave those out'
    if any(isinstance(node, Count) and node.kind == parts.DIE for node in nodes_in(ability)):
        yield 'a die is rolled at some time. Begin with "When ..." or "As a defence"'


def _misplaced(ability: Ability) -> Iterator[str]:
    moment = moment_of(ability)
    is_gone = Moment.DEATH in moment and ability.watched == Who(a.THIS)
    for effect in ability.steps:
        part = EFFECTS[effect.kind]
        if not part.mode & (Mode.ONCE | Mode.LASTING):
            yield f"{named(effect)} holds all the time. Leave out when, or write it with if"
        elif Mode.LASTING in part.mode and not effect.lasts:
            shorter = ' or "in this attack"' if effect.kind == parts.IGNORE and Moment.OPEN_ATTACK in moment else ""
            yield f'say how long {named(effect)} lasts. Add "until the round ends"{shorter}'
        elif effect.lasts and effect.whom:
            yield f"until the round ends, {named(effect)} holds against all animals. Leave out which"
        elif effect.lasts == a.ATTACK_IN_HAND and (effect.kind != parts.IGNORE or Moment.OPEN_ATTACK not in moment):
            yield 'only ignoring a trait can last for an attack, from its start. Write "until the round ends"'
        elif part.needs not in moment:
            yield f"{named(effect)} {_LACKING[part.needs]}"
        elif effect.kind == parts.STOP_ATTACK and effect.who:
            yield 'only the target can escape. Write "stop the attack"'
        elif is_gone and part.of == Subject.ANIMAL and effect.who == Who(a.THIS) and not _moves_itself(effect):
            yield f"this animal has left the table by then, so it cannot {named(effect)}"
        elif effect.who and effect.who.kind == a.EACH and (picks_a_trait(effect) or effect.which):
            yield "a trait card is taken from one animal. Name it, or write which to choose from"
        elif effect.kind == parts.STEAL_CARD and all(who and who.kind == a.EACH for who in (effect.who, effect.whom)):
            yield "only one side of a theft can be each player"
    if ability.trigger == parts.AS_FREE_ACTION and not (ability.period or ability.cost):
        yield 'a free action could be taken without end. Add a cost, or a limit such as "Once a round"'
    if ability.trigger == parts.AS_DEFENCE and ability.watched and not is_yours(ability.watched):
        yield 'only the target\'s owner picks a defence. For other animals write "When ... is attacked"'


def _moves_itself(effect: Effect) -> bool:
    return effect.kind == parts.MOVE_TRAIT and effect.which == a.THIS_CARD


def is_yours(who: Who) -> bool:
    return who.kind in (a.THIS, a.PARTNER, a.SYMBIONT, a.HOST) or who.whose in (a.YOURS, a.LINKED)


def _unclear_animals(ability: Ability) -> Iterator[str]:
    moment, chosen = moment_of(ability), chosen_by(ability)
    kinds = {node.kind for node in nodes_in(ability) if isinstance(node, Who)}
    is_about_attack = not ability.trigger and all(step.kind in ABOUT_AN_ATTACK for step in ability.steps)
    if kinds & {a.ATTACKER, a.TARGET} and Moment.ATTACK not in moment and not is_about_attack:
        yield "there is no attacker and no target at that time"
    if any(who and who.kind in (a.THAT, a.CHOSEN, a.ATTACKER, a.TARGET) for who in (ability.watched, ability.other)):
        yield 'say which animals the trigger is about, such as "this animal" or "an opponent\'s animal"'
    others = len(chosen) + sum(who is not None and who.kind != a.THIS for who in (ability.watched, ability.other))
    others += Moment.TWO_ANIMALS in moment and ability.other is None and ability.watched == Who(a.THIS) and not chosen
    if a.THAT in kinds and others != 1:
        yield (
            '"that" could mean '
            + ("more than one" if others else "nobody")
            + '. Write "the attacker", "the target" or "the chosen animal"'
        )
    if a.CHOSEN in kinds and not chosen:
        yield "nothing in this sentence is chosen"
    if chosen and _is_named_before_its_choice(ability, {a.CHOSEN, a.THAT}):
        yield "the condition and the cost cannot be about an animal that is chosen after them"
    if chosen and chosen[0][1] == Subject.PLAYER and _names_as_animal(ability, {a.CHOSEN, a.THAT}):
        yield "a player is chosen here, and no animal"


def _is_named_before_its_choice(ability: Ability, kinds: set[int]) -> bool:
    earlier = [ability.condition, ability.cost, ability.watched, ability.other, *chosen_by(ability)[0][0].tests]
    return any(isinstance(node, Who) and node.kind in kinds for part in earlier if part for node in nodes_in(part))


def _names_as_animal(ability: Ability, kinds: set[int]) -> bool:
    for node in nodes_in(ability):
        if isinstance(node, Effect) and EFFECTS[node.kind].of != Subject.PLAYER:
            if any(who and who.kind in kinds for who in (node.who, node.whom)):
                return True
        elif (
            isinstance(node, Count)
            and parts.COUNTS[node.kind].of == Subject.ANIMAL
            and node.who
            and node.who.kind in kinds
        ):
            return True
    return False


def _too_many_choices(ability: Ability) -> Iterator[str]:
    if len(chosen_by(ability)) > 1:
        yield 'only one animal or player can be chosen in a sentence. For the same one again, write "the chosen animal"'
    if sum(map(picks_a_trait, ability.steps)) > 1:
        yield "only one trait card can be chosen in a sentence"
