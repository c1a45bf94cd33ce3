"""Combinations of parts that the grammar allows, but that have no meaning."""

from collections.abc import Iterator
from dataclasses import replace

from evobalance.config import limits
from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Count, Effect, Test, Who, nodes_in
from evobalance.config.card_text.choosing import (
    choices_of,
    kind_of,
    late_steps,
    options_of,
    picks_a_card_late,
    picks_a_trait,
)
from evobalance.config.card_text.parts import EFFECTS, TRIGGERS, Mode, Moment, Subject
from evobalance.config.card_text.phrases import Choice, Slot
from evobalance.config.dice import FACES

# Standing effects that are asked about one attacker and one target.
ABOUT_AN_ATTACK = (parts.BE_SAFE, parts.BE_HARMLESS, parts.IGNORE, parts.KILL_FOOD, parts.ESCAPE_SHIFT)
_LACKING = {
    Moment.OPEN_ATTACK: 'needs an attack that is not over. Begin with "As a defence" or "When this animal is attacked"',
    Moment.STARVING: 'needs "When this animal would starve"',
    Moment.FEEDING: "can happen only during the turns of feeding",
    Moment.PLAYING: 'needs a turn of development. Begin with "When this card is played"',
    Moment.DEATH: 'needs a death. Begin with "When this animal dies"',
}
_FOR_AN_ATTACK = (
    parts.IGNORE,
    parts.KILL_FOOD,
    parts.BAN,
    parts.PROOF,
    parts.SWITCH_OFF,
    parts.GRANT,
    parts.ESCAPE_SHIFT,
)
_BIRTHS = (parts.BIRTH, parts.PLAY_AS_ANIMAL, parts.HATCH, parts.COME_BACK)
_BEFORE_THE_TURNS = (parts.ROUND_STARTS, parts.BEFORE_FOOD, parts.FOOD_IS_ROLLED, parts.FEEDING_STARTS)
_RELATIVE = (  # counts of one animal against this one
    *(parts.IS_NEXT, parts.IS_OLDER, parts.IS_YOUNGER),
    *(parts.SHARED_TRAITS, parts.IS_AKIN, parts.IS_ITS_SYMBIONT, parts.IS_ITS_HOST),
)
_TOKENS = ("food", "fat", "red", "blue", "yellow")


def problems_of(ability: Ability) -> Iterator[str]:
    yield from _past_limits(ability)
    yield from _misplaced(ability) if ability.trigger else _misplaced_standing(ability)
    yield from _unclear_animals(ability)
    yield from _unclear_subjects(ability)
    yield from _unclear_choices(ability)
    yield from _unclear_alternatives(ability)


def moment_of(ability: Ability) -> Moment:
    return TRIGGERS[ability.trigger].moment if ability.trigger else Moment.NONE


def dice_in(ability: Ability) -> set[int]:
    """For each roll that it names, how many dice."""
    return {parts.DICE[node.kind] for node in nodes_in(ability) if isinstance(node, Count) and node.kind in parts.DICE}


def chosen_by(ability: Ability) -> list[tuple[Who, Subject]]:
    """The animals and players that are picked."""
    return [(choice.who, choice.of) for choice in choices_of(ability)]


def named_in(ability: Ability, of: Subject) -> list[Who]:
    """All its words for animals, or for players."""
    found = [(who, Subject.ANIMAL) for who in (ability.watched, ability.other) if ability.trigger != parts.IS_PLAYED]
    found += (ability.chooser, Subject.PLAYER), (ability.actor, Subject.PLAYER)
    for node in nodes_in(ability):
        if isinstance(node, Effect):
            found += ((getattr(node, slot), kind_of(node, slot)) for slot in ("who", "whom", "chooser"))
        elif isinstance(node, Count):
            found += (node.who, _counted(node)), (node.group, Subject.ANIMAL)
        elif isinstance(node, Test):
            found.append((node.rival, _counted(node.left)))
        elif isinstance(node, Who) and node.owner:
            found.append((Who(node.owner), Subject.PLAYER))
    return [who for who, kind in found if who and kind == of]


def _counted(count: Count) -> Subject:
    is_player = parts.COUNTS[count.kind].of == Subject.PLAYER or count.kind == parts.PLAYERS
    return Subject.PLAYER if is_player else Subject.ANIMAL


def acts_on_the_dead(effect: Effect) -> bool:
    """It can still happen to an animal that has just died."""
    return effect.kind in (
        parts.MOVE_TRAIT,
        parts.RETURN_TRAIT,
        parts.RETURN_ANIMAL,
        parts.TAKE_FROM_UNDER,
        parts.HATCH,
        parts.SHUFFLE_TRAIT,
        parts.COME_BACK,
    )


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
    if any(isinstance(node, Count) and node.kind in _RELATIVE for node in nodes_in(ability)):
        return True
    return any(who.kind in (a.THIS, a.PARTNER) or who.whose == a.LINKED for who in named_in(ability, Subject.ANIMAL))


def says_all(effect: Effect) -> bool:
    """It is printed with "all" in place of its amount."""
    wordings = [words.facts for words in EFFECTS[effect.kind].wordings if words.facts.get("amount") == a.ALL]
    is_plain = effect.amount == a.ALL and not (effect.per or effect.lasts)
    return is_plain and any(facts.get("way", effect.way) == effect.way for facts in wordings)


def named(effect: Effect) -> str:
    """The effect's first words, in quotes."""
    words: list[str] = []
    for item in EFFECTS[effect.kind].wordings[0].readings()[-1]:
        words += item.ways[0] if isinstance(item, Choice) else ["..."] if isinstance(item, Slot) else [item]
    return '"' + " ".join(words).replace("~", "").replace("(s)", "s").replace(" ,", ",") + '"'


def _past_limits(ability: Ability) -> Iterator[str]:
    if len(ability.effect.chain()) > limits.MAX_EFFECTS:
        yield f"it has more than {limits.MAX_EFFECTS} effects. Split it into two sentences"
    if sum(isinstance(node, Test) for node in nodes_in(ability)) > limits.MAX_TESTS:
        yield f"it tests more than {limits.MAX_TESTS} things. Split it into two sentences"
    for path, value in a.facts_of(ability).items():
        if path.endswith(("amount", "number", "food", "most", "rounds", "every")) and value > limits.MAX_NUMBER:
            yield f"{value} is past the limit of {limits.MAX_NUMBER}"
        elif path.endswith("counter") and value in _TOKENS:
            yield f'"{value} counter" could be a token. Write "token", or give the counter another name'
    if any(step.lasts == a.ROUNDS and not step.rounds for step in ability.steps):
        yield "an effect lasts for at least 1 round"
    if ability.period and not 1 <= ability.times <= limits.MAX_USES:
        yield f"a limit must be from 1 to {limits.MAX_USES} times"
    for test in (node for node in nodes_in(ability) if isinstance(node, Test)):
        dice = parts.DICE.get(test.left.kind)
        if dice and not test.right and not dice <= test.number <= dice * FACES:
            yield f"{'a die shows' if dice == 1 else 'two dice show'} {dice} to {dice * FACES}"
    if len(dice_in(ability)) > 1:
        yield "a sentence rolls once: one die, or two. Split it into two sentences"


def _misplaced_standing(ability: Ability) -> Iterator[str]:
    is_plain = ability == Ability(ability.effect) and not ability.effect.then
    for effect in ability.effect.chain():
        mode = EFFECTS[effect.kind].mode
        if mode == Mode.FACT and not is_plain:
            yield f"{named(effect)} is a fact about the card, and needs a sentence of its own"
        elif effect.kind == parts.ONLY_ON and ability.condition:
            yield f'{named(effect)} takes no "if". Describe the animal, as in "an animal with at least 3 traits"'
        elif effect.kind == parts.ONLY_ON and not (is_plain and _is_about_its_host(ability)):
            yield f"{named(effect)} needs a sentence of its own, about that animal alone. Say in another whose it is"
        elif effect.lasts or not mode & (Mode.STANDING | Mode.FACT):
            yield f'{named(effect)} needs a time. Begin with "When ..." or "As a free action"'
        elif effect.which:
            yield 'a standing effect names its trait. To choose one, begin with "When ..." and say how long it lasts'
        elif effect.chooser or (effect.who and effect.who.kind == a.ONE):
            yield 'nobody chooses for a standing effect. Write "each", or name the animal'
    if ability.period or ability.is_optional or ability.cost:
        yield 'a standing effect takes no limit, no cost and no "may". Give it a time, or leave those out'
    if dice_in(ability):
        yield 'a die is rolled at some time. Begin with "When ..." or "As a defence"'


def _is_about_its_host(ability: Ability) -> bool:
    return not is_of_each_end(ability) and all(
        node.kind in (a.CANDIDATE, a.ONE) and node.whose == a.ANYONES and not node.is_other
        for node in nodes_in(ability)
        if isinstance(node, Who)
    )


def _misplaced(ability: Ability) -> Iterator[str]:
    moment = moment_of(ability)
    is_gone = Moment.DEATH in moment and ability.watched == Who(a.THIS)
    for effect in ability.steps:
        part = EFFECTS[effect.kind]
        if not part.mode & (Mode.ONCE | Mode.LASTING):
            yield f"{named(effect)} holds all the time. Leave out when, or write it with if"
        elif Mode.LASTING in part.mode and not effect.lasts:
            shorter = ' or "in this attack"' if effect.kind in _FOR_AN_ATTACK and Moment.OPEN_ATTACK in moment else ""
            yield f'say how long {named(effect)} lasts. Add "until the round ends"{shorter} or "from then on"'
        elif effect.lasts == a.ATTACK_IN_HAND and (
            effect.kind not in _FOR_AN_ATTACK or Moment.OPEN_ATTACK not in moment
        ):
            yield f'{named(effect)} cannot last for just an attack here. Write "until the round ends"'
        elif effect.which == a.THAT_CARD and ability.trigger not in (parts.GAINS_TRAIT, parts.LOSES_TRAIT):
            yield '"that trait" needs "When a trait is played on ..." or "When ... loses a trait"'
        elif effect.lasts and effect.which in (a.ALL_CARDS, a.ALL_OTHER_CARDS):
            yield f'{named(effect)} takes one trait. For all, write "has no working traits"'
        elif effect.lasts and effect.which in a.UNCHOSEN_CARDS:
            yield f'{named(effect)} takes a trait that is named or chosen. Write "a trait"'
        elif effect.kind == parts.REROLL and ability.trigger != parts.FOOD_IS_ROLLED:
            yield f'{named(effect)} needs "When the food is rolled"'
        elif effect.kind == parts.GO_FIRST and ability.trigger not in _BEFORE_THE_TURNS:
            yield f'{named(effect)} needs "When the round starts", or a time just before feeding'
        elif part.needs not in moment:
            yield f"{named(effect)} {_LACKING[part.needs]}"
        elif effect.kind == parts.STOP_ATTACK and effect.who:
            yield 'only the target can escape. Write "stop the attack"'
        elif is_gone and part.of == Subject.ANIMAL and effect.who == Who(a.THIS) and not acts_on_the_dead(effect):
            yield f"this animal has left the table by then, so it cannot {named(effect)}"
        elif effect.who and effect.who.kind == a.EACH and (effect.outwits or effect.which == a.THIS_CARD):
            yield "that card is taken from one animal. Name it, or write which to choose from"
        elif effect.kind == parts.STEAL_CARD and all(who and who.kind == a.EACH for who in (effect.who, effect.whom)):
            yield "only one side of a theft can be each player"
    if ability.trigger == parts.AS_FREE_ACTION and not (ability.period or ability.cost):
        yield 'a free action could be taken without end. Add a cost, or a limit such as "Once a round"'
    if ability.trigger == parts.AS_DEVELOPMENT and not (ability.period in (a.ROUND, a.GAME) or ability.cost):
        yield 'development could go on without end. Add a cost, or a limit such as "Once a round"'
    if ability.trigger == parts.AS_DEFENCE and ability.watched and not is_yours(ability.watched):
        yield 'only the target\'s owner picks a defence. For other animals write "When ... is attacked"'


def is_yours(who: Who) -> bool:
    return who.kind in (a.THIS, a.PARTNER, a.SYMBIONT, a.HOST, a.OLDEST, a.YOUNGEST) or who.whose in (a.YOURS, a.LINKED)


def _unclear_animals(ability: Ability) -> Iterator[str]:
    moment, chosen = moment_of(ability), chosen_by(ability)
    kinds = _kinds_in(ability)
    is_about_attack = not ability.trigger and all(step.kind in ABOUT_AN_ATTACK for step in ability.steps)
    if kinds & {a.ATTACKER, a.TARGET} and Moment.ATTACK not in moment and not is_about_attack:
        yield "there is no attacker and no target at that time"
    unknown = {a.THAT, a.CHOSEN, a.ATTACKER, a.TARGET}
    if any(who and {who.kind, who.owner} & unknown for who in (ability.watched, ability.other)):
        yield 'say which animals the trigger is about, such as "this animal" or "an opponent\'s animal"'
    if ability.actor and ability.actor.kind in unknown:
        yield 'say which players the trigger is about, such as "you" or "an opponent"'
    about = [who for who in (ability.watched, ability.other, ability.actor) if who and who.kind != a.THIS]
    if ability.actor in about and any(who.kind == a.THAT for who in named_in(ability, Subject.ANIMAL)):
        yield 'the trigger is about a player. For "that animal", begin with "When a trait is played on"'
    others = len(chosen) + len(about)
    others += Moment.TWO_ANIMALS in moment and ability.other is None and ability.watched == Who(a.THIS) and not chosen
    if a.THAT in kinds and others != 1:
        yield (
            '"that" could mean '
            + ("more than one" if others else "nobody")
            + '. Write "the attacker", "the target" or "the chosen animal"'
        )
    if any(test.is_extreme for node in nodes_in(ability) if isinstance(node, Who) for test in node.tests[:-1]):
        yield 'put "the most", "the fewest" or "than each other animal" after all else that is said of those animals'
    groups = [node for node in nodes_in(ability) if isinstance(node, Who) and (node.whose or node.is_other)]
    scoped = sum(bool(node.scope) for node in nodes_in(ability) if isinstance(node, Test))
    if scoped > sum(bool(test.scope) for group in groups for test in group.tests):
        yield 'this is about the whole table. For "among them", name a group, such as "one of your animals"'
    if a.CHOSEN in kinds and not chosen:
        yield "nothing in this sentence is chosen"
    if chosen and _is_named_before_its_choice(ability, {a.CHOSEN, a.THAT}):
        yield "the condition and the cost cannot be about an animal that is chosen after them"
    is_named = any(who.kind in (a.CHOSEN, a.THAT) for who in named_in(ability, Subject.ANIMAL))
    if chosen and is_named and all(of == Subject.PLAYER for _, of in chosen):
        yield "a player is chosen here, and no animal"


def _kinds_in(*parts_of_it: object) -> set[int]:
    nodes = (node for part in parts_of_it if part for node in nodes_in(part))
    return {kind for node in nodes if isinstance(node, Who) for kind in (node.kind, node.owner)}


def _is_named_before_its_choice(ability: Ability, kinds: set[int]) -> bool:
    first = choices_of(ability)[0]
    earlier = [ability.condition, ability.cost, ability.watched, ability.other, ability.actor, *first.who.tests]
    earlier += (replace(step, then=None) for step in ability.steps[: first.place * first.is_late])
    return bool(kinds & _kinds_in(*earlier)) or first.who.owner in kinds


def _unclear_subjects(ability: Ability) -> Iterator[str]:
    """ "Their" and "its own" are about whoever an effect happens to, and "the new animal" about an earlier effect."""
    outside = _kinds_in(ability.condition, ability.watched, ability.other, ability.actor)
    is_born = False
    for step in ability.steps:
        of, counted = EFFECTS[step.kind].of, step.per.who if step.per else None
        if step.per and counted == Who(a.SUBJECT):
            is_another = step.who is not None and step.who.kind not in (a.THIS, a.CARD)
            is_of_animal = _counted(step.per) == Subject.ANIMAL
            if (of != Subject.ANIMAL) if is_of_animal else not is_another:
                outside.add(a.SUBJECT)
        if step.chooser == Who(a.SUBJECT) and of != Subject.ANIMAL:
            outside.add(a.SUBJECT)
        if not is_born and a.NEWBORN in _kinds_in(replace(step, then=None)):
            outside.add(a.NEWBORN)
        is_born |= step.kind in _BIRTHS
    if a.SUBJECT in outside:
        yield 'it does not say whose is meant. Name them, such as "that player" or "the attacker"'
    if a.NEWBORN in outside:
        yield 'there is no new animal by then. Begin with "you get 1 new animal and", or write "that animal"'


def _unclear_choices(ability: Ability) -> Iterator[str]:
    choices, late = choices_of(ability), late_steps(ability)
    if sum(choice.of == Subject.PLAYER for choice in choices) > 1:
        yield 'only one player can be chosen in a sentence. For the same one again, write "the chosen player"'
    for place, step in enumerate(ability.steps):
        picked = [choice for choice in choices if choice.place == place and choice.is_late]
        has_a_pick = any(choice.place == place and choice.of == Subject.ANIMAL for choice in choices)
        is_free = picked or (step.which and picks_a_trait(step))
        if len(picked) > 1:
            yield 'two animals cannot be chosen at once there. Name one of them, such as "this animal"'
        elif step.chooser and not (is_free or (has_a_pick and step.chooser == Who(a.THIS))):
            yield f"{named(step)} leaves that player no animal and no trait to choose"
        elif step.chooser not in (None, Who(a.THIS)) and picks_a_card_late(step):
            yield "the card is yours, and so is the choice of its animal"
        elif step.chooser == Who(a.THIS) and step.who and step.who.owner == a.CHOOSER:
            yield "it names two players to make one choice"
        elif step.chooser == Who(a.SUBJECT) and picked and picked[0].slot == "who":
            yield 'an animal has no owner until it is chosen. Write "an opponent chooses one of their animals"'
        elif step.chooser and step.chooser.kind == a.EACH and not (step.who and step.who.owner == a.CHOOSER):
            yield 'each player chooses only among their own: "each opponent chooses one of their animals, which ..."'
        elif step.outwits and (
            place in late or options_of(ability)[place] or sum(map(picks_a_trait, ability.steps)) > 1
        ):
            yield "an attack that names a trait can have no other choice of a card or an effect beside it"


def _unclear_alternatives(ability: Ability) -> Iterator[str]:
    effects, options = ability.effect.chain(), options_of(ability)
    ors, elses, eithers = ([one for one in effects if getattr(one, f"is_{word}")] for word in ("or", "else", "either"))
    if not ors and (eithers or ability.chooser):
        yield 'there is no "or" between two effects'
    elif (ors or elses) and not ability.trigger:
        yield 'a standing effect has no "or" and no "otherwise". Write two sentences, one with "unless"'
    elif elses and (ors or len(elses) > 1 or not ability.condition or ability.cost or ability.is_optional):
        yield '"otherwise" needs an "if", and can have no "or", no cost and no "may" beside it'
    elif len(eithers) > 1 or (eithers and effects.index(eithers[0]) >= effects.index(ors[0])):
        yield '"either" stands once, before the first alternative'
    elif ors and not eithers and len(ors) + 1 < len(effects):
        yield '"and" and "or" could be grouped in more than one way. Put "either" before the first alternative'
    elif ors:
        yield from _unclear_decider(ability, ability.steps[options.index(1)])


def _unclear_decider(ability: Ability, first: Effect) -> Iterator[str]:
    is_theirs = first.who is not None and not is_yours(first.who) and first.who.kind != a.CARD
    if ability.chooser == Who(a.SUBJECT):
        is_player = EFFECTS[first.kind].of == Subject.PLAYER
        if not is_theirs or (first.who and first.who.kind in (a.ONE, a.EACH) and not is_player):
            yield 'it does not say who "they" are. Name the player, as in "as the attacker\'s owner chooses"'
    elif not ability.chooser and is_theirs:
        yield 'it does not say who chooses between the effects. End with ", as you choose" or ", as they choose"'
