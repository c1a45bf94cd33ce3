"""Wordings that the grammar reads in one way, and that a person could as well mean in another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Effect, Who, ability_from, facts_of, nodes_in
from evobalance.config.card_text.idioms import as_meant
from evobalance.config.card_text.idle import Setting, why_idle
from evobalance.config.card_text.meaning import could_be_the_watched, problems_of
from evobalance.config.card_text.parser import Span
from evobalance.config.card_text.parts import EFFECTS, Subject
from evobalance.config.card_text.printing import OTHER_ANIMALS, can_be_said
from evobalance.config.card_text.subjects import with_implied
from evobalance.config.card_text.wording import Wording, effect_path

_THIS = Who(a.THIS)
AGAINST_ANY = (parts.BE_SAFE, parts.BE_HARMLESS, parts.KILL_FOOD)  # if standing; after a trigger, against a chosen one
_OF_A_HUNTER = (parts.ATTACKS, parts.EATS)
# The phrases in which "it" is this animal, with the path of the animal from theirs.
_PRONOUN_PATHS = {"named_animal": "", "named_player": "", "thing": ".who", "trait_card": ".who"}
_PRONOUN_PATHS |= {"other_wording": ".who"} | dict.fromkeys(("body", "offer", "idiom"), "effect.who")
# An animal within the same phrase is no rival for the pronoun: "a carnivore with more traits than it".
_OWN_GROUND = ("test", "any_animal", "some_animal", "each_animal", "thing", "player_deed")


@dataclass(frozen=True)
class Doubt:
    reason: str
    letters: tuple[int, int]
    readings: Sequence[Sequence[Ability]] = ()  # each is one sentence, or two
    remedy: str = ""


def doubts_about(said: Ability, wording: Wording, follows_another: bool) -> Iterator[Doubt]:
    """`said` still has its unsaid subjects. `follows_another`: the sentence before was about another animal."""
    for doubt in (
        *_open_subjects(said, wording),
        *_pronouns(said, wording, follows_another),
        *_unsaid_animals(said, wording),
        *_after_a_relative(wording),
        *_ones(said, wording),
        *_singulars(said, wording),
        *_last_conditions(said, wording),
        *_verbs(said, wording),
        *_repeats(said, wording),
        *_after_the_meal(said, wording),
        *_objects(said, wording),
        *_own_piles(said, wording),
        *_after_a_may(said, wording),
        *_one_round(wording),
    ):
        readings = dict.fromkeys(tuple(as_meant(with_implied(one)) for one in both) for both in doubt.readings)
        yield replace(doubt, readings=[reading for reading in readings if all(map(works, reading))])


def is_about_another(ability: Ability) -> bool:
    """So that an "it" in the next sentence could be that animal."""
    if any(step.kind in (parts.BIRTH, parts.PLAY_AS_ANIMAL, parts.HATCH, parts.COME_BACK) for step in ability.steps):
        return True
    if ability.trigger:
        return any(who.kind not in (a.THIS, a.CANDIDATE) for who in _animals_in(ability))
    return any(step.who and step.who != _THIS for step in ability.steps)


def crosses_a_comma(ability: Ability, wording: Wording) -> bool:
    """ "When this animal attacks, another animal ..." does not say whom it attacks."""
    other = wording.at("other") if ability.trigger in _OF_A_HUNTER else None
    return other is not None and wording.has_mark_before(other.start)


def works(ability: Ability) -> bool:
    on_itself = (
        one for one in ability.steps if EFFECTS[one.kind].of == Subject.ANIMAL and one.who == one.whom == _THIS
    )
    if ability.other == ability.watched == _THIS or any(step.kind != parts.RETURN_TRAIT for step in on_itself):
        return False
    return can_be_said(ability) and not any(problems_of(ability)) and not why_idle(ability, Setting())


def _animals_in(ability: Ability) -> Iterator[Who]:
    yield from filter(None, (ability.watched, ability.other))
    for step in ability.steps:
        yield from filter(None, (step.who, step.whom) if EFFECTS[step.kind].of != Subject.PLAYER else ())


def _changed(ability: Ability, path: str, facts: a.Facts) -> list[Ability]:
    """With these in place of all under the path."""
    kept = {key: value for key, value in facts_of(ability).items() if not f"{key}.".startswith(f"{path}.")}
    return [ability_from(kept | {f"{path}.{key}".rstrip("."): value for key, value in facts.items()})]


def _for_each_animal(said: Ability, path: str) -> list[list[Ability]]:
    """With each animal that the sentence names, at the path."""
    named = [node.kind for node in nodes_in(said) if isinstance(node, Who) and a.THIS < node.kind < a.ONE]
    if said.other or (said.watched and said.watched.kind == a.ONE):
        named.append(a.THAT)
    if said.other and said.watched and said.watched.kind == a.ONE:  # "that" could be either of the two
        is_passive = said.trigger not in _OF_A_HUNTER
        named += [a.TARGET, a.ATTACKER] if is_passive else [a.ATTACKER, a.TARGET]
    if any(who and who.kind == a.ONE for step in said.steps for who in (step.who, step.whom)):
        named.append(a.CHOSEN)
    is_for_each = ".per" in path and any(step.who and step.who.kind == a.EACH for step in said.steps)
    kinds = [*([a.SUBJECT] if is_for_each else []), a.THIS, *named]
    return [_changed(said, path, {"kind": kind}) for kind in kinds]


def _open_subjects(said: Ability, wording: Wording) -> Iterator[Doubt]:
    effects = said.effect.chain()
    for place, effect in enumerate(effects):
        if effect.who == Who(a.SAME) and (clause := wording.at(effect_path(place))):
            path = f"{effect_path(place)}.who"
            readings = _for_each_animal(said, path)
            before = effects[place - 1]
            if before.who and before.who.kind == a.EACH and EFFECTS[before.kind].of == EFFECTS[effect.kind].of:
                readings.insert(0, _changed(said, path, facts_of(before.who)))
            letters = wording.letters(clause.start, clause.start + 1)
            yield Doubt("does not say whose it is", letters, readings, 'Name who is meant after "and".')


def _pronouns(said: Ability, wording: Wording, follows_another: bool) -> Iterator[Doubt]:
    """ "It" is this animal, so no other may have been named before. Some phrases have it in a sense of their own."""
    stems = [word.stem for word in wording.words]
    for place in (
        place for place, stem in enumerate(stems) if stem in ("it", "its") and stems[place + 1 : place + 2] != ["own"]
    ):
        phrase = wording.around(place)[-1]
        if phrase.category not in _PRONOUN_PATHS or (phrase.category == "trait_card" and _has_owner(phrase, wording)):
            continue
        is_far = follows_another and ("thi", "animal") not in pairwise(stems[:place])
        if is_far or _follows_another_animal(place, wording):
            readings = _for_each_animal(said, phrase.path + _PRONOUN_PATHS[phrase.category])
            # For this animal's owner, a designer would rather write "you". And "it" is rather a subject than an object.
            body = wording.at("effect")
            is_of_the_subject = "condition" in phrase.path and body and body.start < place and said.effect.who != _THIS
            is_of_a_hunter = said.trigger in _OF_A_HUNTER and said.watched != _THIS
            if phrase.category == "named_player" or is_of_a_hunter or (is_of_the_subject and said.trigger):
                readings = [*readings[1:], readings[0]]
            is_of_each = "condition" in phrase.path and said.effect.who and said.effect.who.kind == a.EACH
            if (is_of_each and not said.trigger) or any(
                stem == "it" and ".per" in wording.around(at)[-1].path for at, stem in enumerate(stems) if at > place
            ):
                readings = []  # the likeliest would not be among them
            remedy = 'Write "this animal", or the name of the other.'
            if is_far:
                remedy += ' To go on with the sentence before, join the two with "and".'
            yield Doubt("could mean more than one animal", wording.letters(place, place + 1), readings, remedy)


def _objects(said: Ability, wording: Wording) -> Iterator[Doubt]:
    """ "When a trait is played on this animal, discard it"."""
    stems = [word.stem for word in wording.words]
    for place in range(1, len(stems)):
        if (
            stems[place] == "it"
            and stems[place - 1] in ("discard", "return")
            and {"trait", "card", "token", "food"} & {*stems[:place]}
        ):
            yield Doubt(
                "could be an animal, or something else", wording.letters(place, place + 1), [[said]], "Name it."
            )
        elif stems[place - 1 : place + 1] == ["return", "it"] and _follows_another_animal(place, wording):
            yield Doubt("could mean more than one animal", wording.letters(place, place + 1), remedy="Name it.")


def _has_owner(card: Span, wording: Wording) -> bool:
    """As in "the attacker loses one of its traits", or "move all its traits from the target"."""
    if wording.at(f"{card.path}.who") and wording.typed(card.start) == "all":
        return True
    return any(span.category in ("animal_deed", "harm") for span in wording.around(card.start)) and not any(
        span.category == "infinitive" and span.start == card.start - 1 for span in wording.spans
    )


def _follows_another_animal(place: int, wording: Wording) -> bool:
    end = next((span.start for span in wording.around(place) if span.category in _OWN_GROUND), place)
    stems = ["", *(word.stem for word in wording.words), ""]
    return any(
        stems[at + 1] in (*OTHER_ANIMALS, "whatever")
        and stems[at] != "thi"
        and (stems[at] != "new" or wording.around(place)[-1].category != "trait_card")  # which has no traits yet
        and stems[at + 2] not in ("trait", "player")
        and wording.around(at)[-1].category != "predicate"  # "is a carnivore"
        and not (
            wording.typed(at).endswith("s")
            and ("thi", "animal") in pairwise(stems[: at + 1])
            and _is_counted(at, wording)
        )
        for at in range(end)
    )


def _is_counted(place: int, wording: Wording) -> bool:
    """As in "you have 3 animals", which no "it" can stand for."""
    return any(span.category == "test" for span in wording.around(place))


def _unsaid_animals(said: Ability, wording: Wording) -> Iterator[Doubt]:
    facts, meant = facts_of(said), with_implied(said)
    steps = dict(zip(_step_paths(said), meant.steps, strict=True))
    for path in (path.removesuffix(".who.kind") for path, value in facts.items() if path.endswith(".who.kind")):
        span = wording.at(path)
        if facts[f"{path}.who.kind"] != a.IMPLIED or not span or _is_named_by_the_offer(path, wording):
            continue
        if not span.start and span.category == "effects":  # "Gets 1 food when ..." is said of the card's animal
            continue
        if could_be_the_watched(meant, steps[path]) if path in steps else _follows_another_animal(span.start, wording):
            readings = _for_each_animal(said, f"{path}.who")
            letters = wording.letters(span.start, span.end)
            remedy = "A cost is always paid by this animal." if path == "cost" else "Name the animal."
            yield Doubt("could be about more than one animal", letters, readings, remedy)


def _step_paths(ability: Ability) -> list[str]:
    paths = [effect_path(place) for place in range(len(ability.effect.chain()))]
    return ["cost", *paths] if ability.cost else paths


def _is_named_by_the_offer(path: str, wording: Wording) -> bool:
    """ "This animal may spend 1 food to ..." names it for the cost, and for what follows."""
    body = wording.of("body", "offer")
    return ".per" not in path and bool(body) and wording.words[body[0].start].stem in ("thi", "it")


def _after_a_relative(wording: Wording) -> Iterator[Doubt]:
    """ "... by a carnivore that has Swimming and is fed"."""
    for qualifier, clause in product(wording.of("qualifier"), wording.of("next_clause")):
        first, verb = (wording.words[span.start] for span in (qualifier, clause))
        is_relative = re.match(r"(?i)that|which|who", wording.sentence[first.start :])
        is_state = re.match(r"(?i)(is|are|has|have)\b", wording.sentence[verb.start :])
        if clause.start == qualifier.end + 1 and is_relative and is_state:
            yield Doubt("could be about more than one animal", (verb.start, verb.end), remedy="Write two sentences.")


def _ones(said: Ability, wording: Wording) -> Iterator[Doubt]:
    for span in wording.of("some", "some_animal"):
        if wording.typed(span.start) not in ("one", "1"):
            continue
        letters = wording.letters(span.start, span.start + 1)
        if span.category == "some":
            readings = [_changed(said, f"{span.path}.relation", {"": bound}) for bound in (a.EXACTLY, a.AT_LEAST)]
            yield Doubt("could be exactly one, or one or more", letters, readings, 'Write "exactly" or "at least".')
        elif not said.trigger and span.path.endswith("whom") and wording.words[span.start + 1].stem != "of":
            remedy = 'A standing effect holds for any number of animals, so write "a". For a limit, write a defence.'
            yield Doubt("reads as a limit", letters, remedy=remedy)


def _singulars(said: Ability, wording: Wording) -> Iterator[Doubt]:
    """A plural makes a difference only where it tells one animal from all."""
    for span in wording.of("each_animal"):
        noun = next(noun for noun in wording.of("noun") if noun.start >= span.start)
        if wording.typed(span.start) not in ("each", "every", "all") and not wording.typed(noun.end - 1).endswith("s"):
            one = _changed(said, f"{span.path}.kind", {"": a.ONE})
            is_bare = noun.end == span.end and noun.end - noun.start == 1
            readings = [*[_changed(said, span.path, {"kind": a.THIS})] * is_bare, one, [said]]
            yield Doubt("does not say which", wording.letters(span.start, noun.end), readings)
    for span in wording.of("some_animal"):
        noun = next(noun for noun in wording.of("noun") if noun.start >= span.start)
        is_of_one = all(word.stem != "of" for word in wording.words[span.start : noun.start])
        if said.trigger and span.path.endswith(".who") and is_of_one and wording.typed(noun.end - 1).endswith("s"):
            readings = [[said], _changed(said, f"{span.path}.kind", {"": a.EACH})]
            yield Doubt("could be one animal, or several", wording.letters(span.start, noun.end), readings)
    for span in wording.of("any_animal") if said.trigger else ():
        nouns = (noun for noun in wording.of("noun") if span.start <= noun.start < span.end)
        is_of_one = any(word.stem == "of" for word in wording.words[span.start : span.start + 2])
        if not is_of_one and any(wording.typed(noun.end - 1).endswith("s") for noun in nouns):
            remedy = 'Against them all, write a sentence with "if" and no "when".'
            yield Doubt("would be one chosen animal", wording.letters(span.start, span.end), remedy=remedy)


def _own_piles(said: Ability, wording: Wording) -> Iterator[Doubt]:
    """The grammar takes "your hand" for anybody's own."""
    stems = [word.stem for word in wording.words]
    for place, effect in enumerate(said.effect.chain()):
        clause = wording.at(effect_path(place))
        if EFFECTS[effect.kind].of != Subject.PLAYER or effect.who in (_THIS, Who(a.SAME)) or not clause:
            continue
        end = later.start if (later := wording.at(effect_path(place + 1))) else clause.end
        for at in range(clause.start + 1, end - 1):
            is_own = wording.around(at)[-1].category == "player_deed" and stems[at] == "your"
            if is_own and stems[at + 1] in ("hand", "discard"):
                yield Doubt("would be that player's own", wording.letters(at, at + 2), remedy='Write "their".')


def _after_a_may(said: Ability, wording: Wording) -> Iterator[Doubt]:
    """ "You may draw a card, and the attacker is poisoned"."""
    second, clause = said.effect.then, wording.at(effect_path(1))
    if not (said.is_optional and second and clause) or said.cost or second.is_or or second.is_else:
        return
    is_of_another = second.who and second.who.kind not in (a.THIS, a.SAME, a.IMPLIED)
    if is_of_another and wording.typed(clause.start - 1) == "and" and wording.has_mark_before(clause.start - 1):
        first = replace(said, effect=replace(said.effect, then=None))
        readings = [[first, replace(said, effect=second, is_optional=False)], [said]]
        letters = wording.letters(clause.start, clause.end)
        yield Doubt('may or may not be part of the "may"', letters, [[said]] if said.period else readings)


def _one_round(wording: Wording) -> Iterator[Doubt]:
    for at in range(len(wording.words) - 2):
        if [wording.typed(at + step) for step in range(3)] in (["for", "a", "round"], ["for", "one", "round"]):
            remedy = 'Write "until the round ends" or "in the next round".'
            yield Doubt("could be this round, or the next", wording.letters(at, at + 3), remedy=remedy)


def _last_conditions(said: Ability, wording: Wording) -> Iterator[Doubt]:
    body = wording.of("body")
    for span in wording.of("if"):
        letters = wording.letters(span.start, span.start + 1)
        if said.unless and said.condition and wording.of("tests") and any(one.is_or for one in said.condition.chain()):
            remedy = 'Write "unless ... or ...", or two sentences.'
            yield Doubt('may or may not reach past "or if"', letters, remedy=remedy)
        if said.effect.then and body and body[0].start < span.start:
            *earlier, last = said.effect.chain()
            apart = [replace(said, effect=a.chained(earlier), condition=None, unless=False), replace(said, effect=last)]
            readings = [[said]] if said.cost or said.is_optional or said.period else [[said], apart]
            readings = [] if last.is_or else readings
            yield Doubt("could be about all the effects, or only the last", letters, readings)


def _verbs(said: Ability, wording: Wording) -> Iterator[Doubt]:
    for place, effect in enumerate(said.effect.chain()):
        path = effect_path(place)
        deeds = [span for span in wording.of("animal_deed", "other_wording") if span.path == path]
        if not deeds:
            continue
        stems = [word.stem for word in wording.words[deeds[0].start : deeds[0].end]]
        letters = wording.letters(deeds[0].start, deeds[0].end)
        if effect.kind == parts.GET_BLUE and stems[0] == "take" and stems[2] == "food":
            readings = [_changed(said, f"{path}.kind", {"": parts.TAKE_RED}), [said]]
            yield Doubt("could be from the bank, or beside it", letters, readings)
        is_to_another = effect.who and effect.who.kind not in (a.THIS, a.IMPLIED, a.EACH)
        if effect.kind == parts.GET_BLUE and stems[0] == "give" and "blue" not in stems and is_to_another:
            own = _changed(said, path, facts_of(effect) | {"kind": parts.STEAL_FOOD, "whom.kind": a.THIS})
            if not said.cost and works(with_implied(own[0])):  # what is paid for is new
                yield Doubt("could be a new token, or food of this animal", letters, [[said], own])
        if effect.kind == parts.KILL and stems[0] == "discard" and _is_anyones(effect):
            readings = [_changed(said, f"{path}.who.whose", {"": a.YOURS}), [said]]
            yield Doubt("could be about your animals, or anybody's", letters, readings, 'For anybody\'s, write "kill".')


def _is_anyones(effect: Effect) -> bool:
    return effect.who is not None and effect.who.kind == a.ONE and effect.who.whose == a.ANYONES


def _repeats(said: Ability, wording: Wording) -> Iterator[Doubt]:
    for when, limit in product(wording.of("when"), wording.of("limit")):
        if said.watched and said.times > 1 and limit.start == when.end and not wording.has_mark_before(limit.start):
            yield Doubt("could count the trigger, or limit the effect", wording.letters(*limit[2:]), [[said]])
    feeds_itself = any(step.kind == parts.GET_BLUE and step.who == _THIS for step in with_implied(said).steps)
    if said.trigger in (parts.GETS_BLUE, parts.GETS_TOKEN) and said.watched == _THIS and feeds_itself:
        for place, word in enumerate(wording.words):
            if word.stem in ("extra", "additional", "more", "also") and not (said.period or said.cost):
                readings = [[replace(said, times=1, period=a.TURN)], [said]]
                yield Doubt("would set this sentence off again", wording.letters(place, place + 1), readings)


def _after_the_meal(said: Ability, wording: Wording) -> Iterator[Doubt]:
    """At the end of the round no animal is fed, so a test of which are would always come out alike."""
    tests = [test for node in nodes_in(said) if isinstance(node, Who) for test in node.tests]
    if said.trigger == parts.SURVIVES_EXTINCTION and any(
        test.left.kind in (parts.IS_FED, parts.FOOD) for test in tests
    ):
        for span in (span for span in wording.of("when") if wording.typed(span.start) == "at"):
            reason, earlier = (
                "comes after all food has been cleared",
                replace(said, trigger=parts.FEEDING_ENDS, watched=None),
            )
            yield Doubt(reason, wording.letters(span.start, span.end), [[earlier]], 'Write "When feeding ends".')
