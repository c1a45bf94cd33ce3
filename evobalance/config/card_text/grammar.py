"""How the parts join into a sentence: `[limit] [when] [if] [you may] [cost to] effect [and effect]`.

Each category lists its phrases. Of those that say the same, the first is printed.
"""

import re
from collections.abc import Iterator
from typing import Any

from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.classes import CLASSES
from evobalance.config.card_text.parts import COUNTS, EFFECTS, TRIGGERS, Mode, Subject
from evobalance.config.card_text.phrases import Phrase, phrase

START = "sentence"
NUMBER, TIMES, TRAIT, COUNTER = LEAVES = ("number", "times", "trait", "counter")  # the categories that are one word


def _is(count: int, holds: bool = True, path: str = "") -> dict[str, Any]:
    relation = {"relation": a.AT_LEAST, "number": 1} if holds else {"relation": a.AT_MOST}
    return {path + key: value for key, value in {"left.kind": count, **relation}.items()}


def _who(kind: int, whose: int = a.ANYONES, *, is_other: bool = False, path: str = "") -> dict[str, Any]:
    return {f"{path}kind": kind, f"{path}whose": whose, f"{path}is_other": is_other}


def _states(of: Subject) -> Iterator[Phrase]:
    for number, count in COUNTS.items():
        if count.of == of and count.yes:
            yield from (phrase(count.yes, _is(number)), phrase(count.no, _is(number, holds=False)))


def _nouns(of: Subject, path: str = "") -> list[tuple[int, str]]:
    """`path` is that of the count."""
    nouns = [(number, count.noun) for number, count in COUNTS.items() if count.of == of and not count.done]
    paths = {"{@:": f"{{{path or '*'}:", "{@": f"{{{path}." if path else "{"}
    return [(number, re.sub(r"\{@:?", lambda slot: paths[slot[0]], noun)) for number, noun in nouns if noun]


def _this_round() -> list[tuple[int, str, str]]:
    return [(number, count.noun, count.done) for number, count in COUNTS.items() if count.done]


def _amounts(of: Subject, other: str) -> Iterator[Phrase]:
    """What follows "has": "at most 2 traits", or "more traits than the target"."""
    for number, noun in _nouns(of, "left"):
        yield phrase(f"{{*:bound}} {noun}", {"left.kind": number})
        yield from _comparisons(number, noun, other)
        for relation in (a.MORE_THAN, a.FEWER_THAN) if of == Subject.ANIMAL else ():
            words = _COMPARISONS[relation].format(noun) + " (each|every|any) other animal"
            yield phrase(words, {"left.kind": number, "relation": relation, "is_extreme": True})


def _comparisons(count: int, noun: str, other: str) -> Iterator[Phrase]:
    for relation, words in _COMPARISONS.items():
        yield phrase(words.format(noun) + f" {{rival:{other}}} [has|does]", {"left.kind": count, "relation": relation})
    for relation, words in {a.AT_LEAST: "most", a.AT_MOST: "(fewest|least)"}.items():
        yield phrase(
            f"the {words} {noun} [{{*:scope}}]", {"left.kind": count, "relation": relation, "is_extreme": True}
        )


def _lasting(words: Phrase, kind: int) -> Phrase:
    may_last = Mode.LASTING in EFFECTS[kind].mode and "lasts" not in words.facts
    ending = " [{chooser:choice}] [{*:lasts}]" if "trait_card" in words.text else " [{*:lasts}]"
    return phrase(words.text + ending if may_last else words.text, {**words.facts, "kind": kind})


def _in_printing_order(phrases: tuple[Phrase, ...]) -> list[Phrase]:
    """ "All" goes before the number that stands for it, and so does any other phrase that says more."""
    return sorted(phrases, key=lambda words: words.facts.get("amount") != a.ALL and "lasts" not in words.facts)


def _deeds(of: Subject, *, only_harm: bool = False) -> Iterator[Phrase]:
    for number, effect in EFFECTS.items():
        for words in _in_printing_order(effect.phrases) if effect.of == of else ():
            if effect.benefit < 0 or words.facts.get("is_less") or not only_harm:
                yield _lasting(words, number)


def _clauses(*, leading: bool) -> Iterator[Phrase]:
    for number, effect in EFFECTS.items():
        yield from (_lasting(words, number) for words in _in_printing_order(effect.clauses) if effect.leads == leading)


def _costs() -> Iterator[Phrase]:
    for number, effect in EFFECTS.items():
        if effect.cost and effect.of == Subject.ANIMAL and "this animal" not in effect.cost:
            yield phrase(effect.cost, _IMPLIED | {"kind": number})
            yield phrase(f"{effect.cost} (from|of) this animal", _YOU | {"kind": number})
            if number == parts.REMOVE_COUNTERS:
                yield phrase(f"{effect.cost} from this card", {"who.kind": a.CARD, "kind": number})
        elif effect.cost:
            yield phrase(effect.cost, {"kind": number} if effect.of == Subject.TABLE else _YOU | {"kind": number})


_COMPARISONS = {
    a.MORE_THAN: "more {} than",
    a.FEWER_THAN: "(fewer|less) {} than",
    a.AT_LEAST: "at least as (many|much) {} as",
    a.AT_MOST: "no more {} than",
    a.EXACTLY: "exactly as (many|much) {} as",
}
_YOU, _SAME, _IMPLIED, _THEY = ({"who.kind": kind} for kind in (a.THIS, a.SAME, a.IMPLIED, a.SUBJECT))
_OPTIONAL, _HERD = {"is_optional": True}, {"left.kind": parts.ANIMALS, "left.who.kind": a.EACH}
_MY_HERD = _HERD | {"left.who.whose": a.YOURS}
_AT_LEAST_ONE = {"relation": a.AT_LEAST, "number": 1}
_OTHERS = {"left.who.is_other": True}
_OWNER = "(owner|player|controller)"
_OTHER_PLAYERS = [
    phrase(f"the attacker's {_OWNER}", _who(a.ATTACKER)),
    phrase(f"the target's {_OWNER}", _who(a.TARGET)),
    phrase("that (player|animal's owner|opponent)", _who(a.THAT)),
    phrase("the chosen (player|animal's owner|opponent)", _who(a.CHOSEN)),
    phrase("the player who played this (card|trait)", _who(a.PLAYED_BY)),
    phrase("the player (to|on) your left", _who(a.LEFT)),
    phrase("the player (to|on) your right", _who(a.RIGHT)),
    phrase("the first player", _who(a.FIRST)),
]
_HAVE = "(have|control|own)"
_EXTRA = "{amount:number} (extra|additional|more)"
_ROLL = "roll a die [and] (on|on a roll of|if you roll|if the result is|if the die shows) {condition:face}"
_ROLLED, _ROUND = ({"condition.left.kind": count} for count in (parts.DIE, parts.ROUND_NUMBER))
_THEIRS = _who(a.ONE, a.OWNED) | {"owner": a.CHOOSER}
_ON_THIS_CARD = {"left.kind": parts.COUNTERS, "left.who.kind": a.CARD}
_PLAYERS = {"left.kind": parts.PLAYERS, **_who(a.EACH, a.OPPONENTS, path="left.who.")}
_HEIR = {"effect.kind": parts.BIRTH, "effect.who.kind": a.THIS, "effect.amount": 1}
_HEIR |= {"effect.then.kind": parts.MOVE_TRAIT, "effect.then.who.kind": a.THIS, "effect.then.whom.kind": a.NEWBORN}
_SO_FAR = {
    parts.EATEN_SO_FAR: "(got|was|were|has been) eaten",
    parts.STARVED_SO_FAR: "(|has) starved",
    parts.DEAD_SO_FAR: "(|has) died",
}
_WORTH = "[{*:if}] (this animal|it) (is worth|scores) {effect:extra_points}"
_AT_THE_END = {"trigger": parts.GAME_ENDS, "effect.kind": parts.SCORE, "effect.who.kind": a.THIS}
_TO_THE_ATTACKER = {"watched.kind": a.THIS, "effect.who.kind": a.ATTACKER}

_GRAMMAR: dict[str, list[Phrase | str]] = {
    START: [
        "[{*:limit} ,] [{*:when} ,] [{*:if} ,] {*:body}",
        "{*:when} {*:limit} [{*:if}] {*:body}",
        "[{*:when}] [{*:if}] {*:body} {*:limit}",
        "[{*:limit}] [{*:when}] {*:body} {*:if}",
        "[{*:limit}] [{*:if}] {*:body} {*:when}",
        "{*:idiom}",
    ],
    # Of printed cards. Each is a whole sentence, because as a part it would give other sentences a second reading.
    "idiom": [
        "[{*:limit}] {*:when} [{*:if}] {effect:extra}",
        phrase(
            "{times:times} (a|per|each|in each) turn [{*:if}] {*:offer}",
            {"period": a.TURN, "trigger": parts.AS_FREE_ACTION},
        ),
        phrase(f"at the end of the game {_WORTH}", _AT_THE_END),
        phrase(f"{_WORTH} at the end of the game", _AT_THE_END),
        phrase(
            "each {effect.per:counters} is worth {effect.amount:number} [victory] point(s) at the end of the game",
            _AT_THE_END,
        ),
        *(
            phrase(
                f"[{{*:limit}}] {{*:when}} [{{*:if}}] its {words} move to a new animal",
                _HEIR | {"effect.then.which": which},
            )
            for words, which in (("traits", a.ALL_CARDS), ("other traits", a.ALL_OTHER_CARDS))
        ),
        *(
            phrase(
                f"(a carnivore that|any carnivore that|the carnivore that|whatever) {verb} this animal {{effect:harm}}",
                _TO_THE_ATTACKER | {"trigger": trigger},
            )
            for verb, trigger in (("eats", parts.IS_EATEN), ("attacks", parts.IS_ATTACKED))
        ),
    ],
    "extra": [
        phrase(f"{{who:animals}} (get~|gain|receive|take) {_EXTRA} blue (token(s)|food)", {"kind": parts.GET_BLUE}),
        phrase(f"[you] draw {_EXTRA} card(s)", _YOU | {"kind": parts.DRAW}),
    ],
    "extra_points": [f"{_EXTRA} [victory] point(s) [{{*:for_each}}]"],
    "counters": [phrase("[{counter:counter}] counter on {who:holder}", {"kind": parts.COUNTERS})],
    "offer": [
        "you may [{cost:cost} to] {effect:infinitives}",
        "(this animal|it) may {effect:own_effects}",
        "(this animal|it) may {cost:cost} to {effect:infinitives}",
    ],
    "harm": [*_deeds(Subject.ANIMAL, only_harm=True)],
    "limit": [
        phrase("{times:times} (in each|a|per|each) turn", {"period": a.TURN}),
        phrase("{times:times} (a|per|each|in each) round", {"period": a.ROUND}),
        phrase("{times:times} (a|per|each|in each) game", {"period": a.GAME}),
    ],
    "when": [words.saying({"trigger": number}) for number, trigger in TRIGGERS.items() for words in trigger.phrases],
    "if": [
        phrase("(in|during) the (last|final) round", _is(parts.LAST_ROUND, path="condition.")),
        phrase("(in|during) the first round", _ROUND | {"condition.relation": a.EXACTLY, "condition.number": 1}),
        phrase("(in|during) round {condition.number:number}", _ROUND | {"condition.relation": a.EXACTLY}),
        phrase("after round {condition.number:number}", _ROUND | {"condition.relation": a.MORE_THAN}),
        phrase("before round {condition.number:number}", _ROUND | {"condition.relation": a.FEWER_THAN}),
        "(if|while|as long as) {condition:tests}",
        "(if|while|as long as) {condition:either}",
        phrase("unless {condition:either}", {"unless": True}),
        phrase("unless {condition:tests}", {"unless": True}),
        phrase(f"[if {{condition.next:test}}] {_ROLL}", _ROLLED),
    ],
    "body": [
        phrase("(this animal|it) may {effect:own_effects}", _OPTIONAL),
        phrase("you may [{cost:cost} to] {effect:infinitives}", _OPTIONAL),
        phrase("(this animal|it) may {cost:cost} to {effect:infinitives}", _OPTIONAL),
        "{cost:cost} to {effect:infinitives}",
        "{effect:effects}",
        phrase("you may {cost:cost} so that {effect:effects}", _OPTIONAL),
        phrase("you may choose that {effect:effects}", _OPTIONAL),
        "{cost:cost} so that {effect:effects}",
        "[{cost:cost} to] {effect:effects} , as {chooser:decider}",
    ],
    "decider": [phrase("they choose", _who(a.SUBJECT)), "{*:named_player} choose~"],
    # Effects.
    "effects": ["[{*:either_of}] {*:clause} [{chooser:choice}] [{*:and}]"],
    "own_effects": [phrase("[{*:either_of}] {*:animal_deed} [{chooser:choice}] [{*:and}]", _YOU)],
    "infinitives": ["[{*:either_of}] {*:infinitive} [{chooser:choice}] [{*:and}]"],
    "and": [
        phrase("or {then:next_effects}", {"then.is_or": True}),
        phrase(", (otherwise|or else|else) {then:next_effects}", {"then.is_else": True}),
        "(and|and then|then) {then:next_effects}",
    ],
    "next_effects": ["[{*:either_of}] {*:next_clause} [{chooser:choice}] [{*:and}]"],
    "either_of": [phrase("either", {"is_either": True})],
    "choice": [
        phrase("of (its owner's|their) choice", _who(a.SUBJECT)),
        phrase("of your choice", _who(a.THIS)),
        "chosen by {*:other_player}",
    ],
    "for_each": [
        "for (each|every) {per:thing} [, up to {most:number}]",
        "for (every|each) {per.every:number} {per:thing} [, up to {most:number}]",
        "for (each|every) {per:pips} [, up to {most:number}]",
        "for (every|each) {per.every:number} {per:pips} [, up to {most:number}]",
    ],
    "pips": [phrase("pip(s) on a die", {"kind": parts.DIE}), phrase("pip(s) on two dice", {"kind": parts.TWO_DICE})],
    "clause": [
        "{*:whole_clause}",
        phrase("{*:player_deed}", _YOU),
        "{who:players} {*:player_deed}",
        "{who:animals} {*:animal_deed}",
        "{*:other_wording}",
    ],
    "next_clause": [
        "{*:whole_clause}",
        "{who:players} {*:player_deed}",
        "{who:animals} {*:animal_deed}",
        phrase("{*:player_deed}", _SAME),
        phrase("{*:animal_deed}", _SAME),
        "{*:other_wording}",
    ],
    "infinitive": [
        phrase("{*:player_deed}", _YOU),
        "{*:whole_clause}",
        phrase("{*:animal_deed}", _IMPLIED),
        "(have^|let|make) {who:players} {*:player_deed}",
        "(have^|let|make) {who:animals} {*:animal_deed}",
        "{*:other_wording}",
    ],
    "animal_deed": [*_deeds(Subject.ANIMAL)],
    "player_deed": [*_deeds(Subject.PLAYER)],
    "whole_clause": [
        *_deeds(Subject.TABLE),
        *_clauses(leading=True),
        phrase("{chooser:other_players} (kill~|sacrifice|discard) {who:their_animal}", {"kind": parts.KILL}),
        phrase(
            "move the traits of {who:named_animal} one by one , each to {whom:some_animal}",
            {"kind": parts.MOVE_TRAIT, "which": a.EACH_CARD},
        ),
        "{chooser:other_players} choose~ {who:their_animal} , (which|and it) {*:animal_deed}",
    ],
    "other_wording": [*_clauses(leading=False)],
    "cost": [*_costs()],
    "lasts": [*parts.LASTS],
    "trait_card": [
        phrase("this (card|trait)", {"which": a.THIS_CARD}),
        phrase("(a trait|one of its traits) [card]", {"which": a.ANY_CARD}),
        phrase("(another trait|one of its other traits) [card]", {"which": a.OTHER_CARD}),
        phrase("a {*:trait_class}", {"which": a.NAMED_CARD}),
        phrase("that trait", {"which": a.THAT_CARD}),
        phrase("a link", {"which": a.NAMED_CARD, "trait": "@link"}),
        phrase("a trait that an opponent played", {"which": a.FOREIGN_CARD}),
        phrase("all (|its|of its) traits", {"which": a.ALL_CARDS}),
        phrase("all (|its|of its) other traits", {"which": a.ALL_OTHER_CARDS}),
        phrase("a random trait", {"which": a.RANDOM_CARD}),
        phrase("the newest trait", {"which": a.NEWEST_CARD}),
        phrase("a trait that (no opponent|its owner) played", {"which": a.OWN_CARD}),
        phrase("(a|its) {trait:trait} (card|)", {"which": a.NAMED_CARD}),
        phrase("all (|its|of its) {*:trait_kind}", {"which": a.ALL_CARDS}),
    ],
    "trait_class": [phrase(one.noun, {"trait": name}) for name, one in CLASSES.items()],
    "traits": [
        *(phrase(f"[all] {one.noun.replace('(s)', 's')}", {"trait": name}) for name, one in CLASSES.items()),
        "{trait:trait}",
    ],
    "some_trait": ["a {*:trait_class}", "{trait:trait}"],
    "any_trait": ["a trait", "{*:some_trait}"],
    "side": ["left", phrase("right", {"way": parts.TO_THE_RIGHT})],
    "trait_kind": ["{*:trait_class}", "{trait:trait} card(s)"],
    "ignored": [
        phrase("a trait that you name", {"outwits": True}),
        "{trait:trait} [and the defence of {defence:trait}]",
        "the defence of {defence:trait}",
    ],
    # Tests.
    "tests": [
        "{*:test} [and {next:tests}]",
        phrase("{*:test} , or (if|while) {next:tests}", {"is_or": True}),
    ],
    "either": [
        phrase("{*:test} or {next:test}", {"is_or": True}),
        phrase("{*:test} or {next:either}", {"is_or": True}),
    ],
    "test": [
        "{left.who:named_animal} {*:predicate}",
        "{left.who:named_player} have~ {*:player_amount}",
        phrase("{left.who:other_player} has {*:bound} {left.group:kind}", {"left.kind": parts.HERD}),
        *(phrase(f"{{left.who:named_player}} {state.text}", state.facts) for state in _states(Subject.PLAYER)),
        *(
            phrase(f"this animal {verb} your {age} animal", _is(count, holds) | {"left.who.kind": a.THIS})
            for age, count in (("oldest", parts.IS_OLDEST), ("youngest", parts.IS_YOUNGEST))
            for verb, holds in (("is", True), ("is not", False))
        ),
        phrase("this card has {*:bound} [{left.counter:counter}] counter(s)", _ON_THIS_CARD),
        phrase("(an|any) opponent has {left.who.clause:their_amount}", _PLAYERS | _AT_LEAST_ONE),
        phrase("no opponent has {left.who.clause:their_amount}", _PLAYERS | {"relation": a.AT_MOST}),
        phrase("there are {*:bound} players", {"left.kind": parts.PLAYERS, "left.who.kind": a.EACH}),
        phrase("the food roll (was|is) {*:total}", {"left.kind": parts.FOOD_ROLL}),
        *(phrase(f"{{*:bound}} animal(s) {deed} this round", {"left.kind": count}) for count, deed in _SO_FAR.items()),
        phrase("there have been {*:bound} attack(s) this round", {"left.kind": parts.ATTACKS_SO_FAR}),
        *_states(Subject.TABLE),
        phrase(f"you {_HAVE} another {{left.who:kind}}", _MY_HERD | _AT_LEAST_ONE | _OTHERS),
        phrase(f"you {_HAVE} {{*:bound}} {{left.who:others}}", _MY_HERD),
        phrase("an opponent (has|controls) {*:some} {left.who:kind}", _HERD | {"left.who.whose": a.OPPONENTS}),
        phrase("your opponents have {*:bound} {left.who:kind}", _HERD | {"left.who.whose": a.OPPONENTS}),
        phrase("no other animal {left.who.clause:predicate}", _HERD | _OTHERS | {"relation": a.AT_MOST}),
        phrase("there are {*:bound} {left.who:others} [on the table|in play]", _HERD),
        phrase("the [food] bank is empty", _is(parts.BANK, holds=False)),
        phrase("the [food] bank is not empty", _is(parts.BANK)),
        phrase("the [food] bank (has|holds) {*:bound} (token(s)|red token|food)", {"left.kind": parts.BANK}),
        phrase("there is (food|still food) [left] in the [food] bank", _is(parts.BANK)),
        phrase("there are {*:bound} (token(s)|red token|food) [left] in the [food] bank", {"left.kind": parts.BANK}),
        phrase("the deck (has|holds) {*:bound} card(s)", {"left.kind": parts.DECK}),
        phrase("the deck is empty", _is(parts.DECK, holds=False)),
        phrase("the deck is not empty", _is(parts.DECK)),
        phrase("(this|it) is round {number:number}", {"left.kind": parts.ROUND_NUMBER, "relation": a.EXACTLY}),
        phrase("(this|it) is the first round", {"left.kind": parts.ROUND_NUMBER, "relation": a.EXACTLY, "number": 1}),
        phrase("the round [number] is {*:relation} {number:number}", {"left.kind": parts.ROUND_NUMBER}),
        phrase("(a die shows|the die shows|you roll|a die roll is) {*:face}", {"left.kind": parts.DIE}),
        phrase("(a|the) die shows {*:relation} the number of {right:thing}", {"left.kind": parts.DIE}),
        phrase("two dice (show|add up to) {*:total}", {"left.kind": parts.TWO_DICE}),
        phrase("two dice (show|add up to) {*:relation} the number of {right:thing}", {"left.kind": parts.TWO_DICE}),
        "the number of {left:thing} is {*:relation} {number:number}",
        "the number of {left:thing} is {*:relation} the number of {right:thing}",
    ],
    "predicate": [
        *_states(Subject.ANIMAL),
        "has {*:animal_amount}",
    ],
    "animal_amount": [*_amounts(Subject.ANIMAL, "named_animal")],
    "player_amount": [
        *_amounts(Subject.PLAYER, "rivals"),
        *_comparisons(parts.HERD, "{left.group:kind}", "rivals"),
        *(phrase(f"{done} {{*:bound}} {noun} this round", {"left.kind": n}) for n, noun, done in _this_round()),
    ],
    "scope": [phrase("among them", {"scope": a.AMONG_THEM}), phrase("on the whole table", {"scope": a.WHOLE_TABLE})],
    "their_amount": ["{*:player_amount}", phrase("{*:exact_bound} {left.group:kind}", {"left.kind": parts.HERD})],
    "bound": ["{*:exact_bound}", "{*:some}"],
    "exact_bound": [
        phrase("no", {"relation": a.AT_MOST}),
        "{*:relation} {number:number}",
        phrase("{number:number} or more", {"relation": a.AT_LEAST}),
        phrase("{number:number} or (fewer|less)", {"relation": a.AT_MOST}),
    ],
    "total": [
        "{*:relation} {number:number}",
        phrase("{number:number}", {"relation": a.EXACTLY}),
        phrase("{number:number} or (more|higher)", {"relation": a.AT_LEAST}),
        phrase("{number:number} or (less|lower)", {"relation": a.AT_MOST}),
    ],
    "some": [phrase("(a|any|some)", _AT_LEAST_ONE)],
    "relation": [
        phrase("at least", {"relation": a.AT_LEAST}),
        phrase("(at most|no more than)", {"relation": a.AT_MOST}),
        phrase("(exactly|equal to)", {"relation": a.EXACTLY}),
        phrase("(more|greater|higher) than", {"relation": a.MORE_THAN}),
        phrase("(fewer|less|lower) than", {"relation": a.FEWER_THAN}),
    ],
    "face": [
        "{*:relation} {number:number}",
        phrase("{number:number}", {"relation": a.EXACTLY}),
        phrase("{number:number} (or more|or higher|to six)", {"relation": a.AT_LEAST}),
        phrase("{number:number} (or less|or lower)", {"relation": a.AT_MOST}),
        phrase("five or six", {"relation": a.AT_LEAST, "number": 5}),
        phrase("four [or] five or six", {"relation": a.AT_LEAST, "number": 4}),
        phrase("three four five or six", {"relation": a.AT_LEAST, "number": 3}),
        phrase("one (or|to) two", {"relation": a.AT_MOST, "number": 2}),
        phrase("one (two or|or two or|to) three", {"relation": a.AT_MOST, "number": 3}),
    ],
    "thing": [
        phrase("card(s) under {who:named_animal}", {"kind": parts.CARDS_UNDER}),
        phrase("[{counter:counter}] counter(s) on {who:holder}", {"kind": parts.COUNTERS}),
        *(phrase(f"{noun} (of|on) {{who:named_animal}}", {"kind": n}) for n, noun in _nouns(Subject.ANIMAL)),
        *(phrase(f"{noun} on {{who:herd}}", {"kind": n}) for n, noun in _nouns(Subject.ANIMAL)),
        *(phrase(f"{noun} of its own", _THEY | {"kind": n}) for n, noun in _nouns(Subject.ANIMAL)),
        *(
            phrase(f"[of its|its] {noun} [it has|that it has]", _IMPLIED | {"kind": n})
            for n, noun in _nouns(Subject.ANIMAL)
        ),
        phrase("different trait(s) among {who:herd}", {"kind": parts.KINDS_AMONG}),
        phrase("card(s) in your hand", _YOU | {"kind": parts.HAND}),
        phrase("card(s) in their hand", _THEY | {"kind": parts.HAND}),
        phrase("card(s) in your (discards|discard pile)", _YOU | {"kind": parts.DISCARDS}),
        *(phrase(f"{noun} (that|) {{who:counted_players}} have~", {"kind": n}) for n, noun in _nouns(Subject.PLAYER)),
        *(
            phrase(f"{noun} (that|) {{who:counted_players}} have~ {done} this round", {"kind": n})
            for n, noun, done in _this_round()
        ),
        phrase("{group:kind} (that|) {who:other_player} has", {"kind": parts.HERD}),
        phrase("{group:kind} (that|) they have", _THEY | {"kind": parts.HERD}),
        phrase(
            "opponent(s) [with {who.clause:their_amount}]",
            {"kind": parts.PLAYERS, **_who(a.EACH, a.OPPONENTS, path="who.")},
        ),
        phrase("player(s) [with {who.clause:their_amount}]", {"kind": parts.PLAYERS, "who.kind": a.EACH}),
        *(phrase(noun, {"kind": number}) for number, noun in _nouns(Subject.TABLE)),
        phrase(
            "{who:others} (that|) you (have|control|own)", {"kind": parts.ANIMALS, **_who(a.EACH, a.YOURS, path="who.")}
        ),
        phrase("[of] your {who:others}", {"kind": parts.ANIMALS, **_who(a.EACH, a.YOURS, path="who.")}),
        phrase("{who:kind} of an opponent", {"kind": parts.ANIMALS, **_who(a.EACH, a.OPPONENTS, path="who.")}),
        phrase("{who:others} (on the table|in play)", {"kind": parts.ANIMALS, "who.kind": a.EACH}),
    ],
    # Animals and players.
    "named_animal": [
        phrase("(this animal|it|this carnivore)", _who(a.THIS)),
        phrase("the (attacker|attacking animal|attacking carnivore)", _who(a.ATTACKER)),
        phrase("the (target|prey)", _who(a.TARGET)),
        phrase("that (animal|carnivore)", _who(a.THAT)),
        phrase("the chosen animal", _who(a.CHOSEN)),
        phrase("the (linked animal|partner|its partner)", _who(a.PARTNER)),
        phrase("the symbiont", _who(a.SYMBIONT)),
        phrase("the host", _who(a.HOST)),
        phrase("the new animal", _who(a.NEWBORN)),
        phrase("your oldest animal", _who(a.OLDEST)),
        phrase("your (youngest|newest) animal", _who(a.YOUNGEST)),
    ],
    "holder": ["{*:named_animal}", phrase("this (card|trait)", _who(a.CARD))],
    "holders": ["{*:animals}", phrase("this (card|trait)", _who(a.CARD))],
    "herd": [
        phrase("(all of|all|) your other {*:kind}", _who(a.EACH, a.YOURS, is_other=True)),
        phrase("(all of|all|) your {*:kind}", _who(a.EACH, a.YOURS)),
        phrase("(all|) opponents' {*:kind}", _who(a.EACH, a.OPPONENTS)),
        phrase("all {*:kind}", _who(a.EACH)),
    ],
    "their_animal": [phrase("one of their {*:kind}", _THEIRS)],
    "owner": [phrase(words.text, {"owner": words.facts["kind"]}) for words in _OTHER_PLAYERS],
    "some_animal": [
        phrase("another of your {*:kind}", _who(a.ONE, a.YOURS, is_other=True)),
        phrase("one of your other {*:kind}", _who(a.ONE, a.YOURS, is_other=True)),
        phrase("(one|any) of your {*:kind}", _who(a.ONE, a.YOURS)),
        phrase("(an opponent's|another player's|any opponent's) {*:kind}", _who(a.ONE, a.OPPONENTS)),
        phrase("a linked {*:kind}", _who(a.ONE, a.LINKED)),
        phrase("(another|any other) {*:kind}", _who(a.ONE, is_other=True)),
        phrase("(a|any|any player's) {*:kind}", _who(a.ONE)),
        phrase("another {*:noun} [that] you (control|own)", _who(a.ONE, a.YOURS, is_other=True)),
        phrase("a {*:noun} [that] you (control|own)", _who(a.ONE, a.YOURS)),
        phrase("a {*:noun} of {*:owner} [{clause:qualifiers}]", _who(a.ONE, a.OWNED)),
    ],
    "each_animal": [
        phrase("(each of|all|all of|) your other {*:kind}", _who(a.EACH, a.YOURS, is_other=True)),
        phrase("(each of|all|all of|) your {*:kind}", _who(a.EACH, a.YOURS)),
        phrase("(each|every|all) opponent's {*:kind}", _who(a.EACH, a.OPPONENTS)),
        phrase("(each|every|all) linked {*:kind}", _who(a.EACH, a.LINKED)),
        phrase("(each|every|all) other {*:kind}", _who(a.EACH, is_other=True)),
        phrase("(each|every|all|) {*:kind}", _who(a.EACH)),
        phrase("(each|every|all) {*:noun} of {*:owner} [{clause:qualifiers}]", _who(a.EACH, a.OWNED)),
        phrase("(each|every|all|) other {*:noun} [that] you (control|own)", _who(a.EACH, a.YOURS, is_other=True)),
        phrase("(each|every|all|) {*:noun} [that] you (control|own)", _who(a.EACH, a.YOURS)),
    ],
    "watched": ["{*:named_animal}", "{*:some_animal}"],
    "one_animal": ["{*:named_animal}", "{*:some_animal}"],
    "any_animal": ["{*:one_animal}", phrase("{*:kind}", _who(a.ONE)), phrase("your {*:kind}", _who(a.ONE, a.YOURS))],
    "animals": ["{*:one_animal}", "{*:each_animal}"],
    "others": [phrase("other {*:kind}", {"is_other": True}), "{*:kind}"],
    "kind": ["{*:noun} [{clause:qualifiers}]"],
    "qualifiers": ["{*:qualifier} [and {next:qualifier}]"],
    "noun": [
        "[{adjective:adjective}] animal(s)",
        phrase("[{adjective:adjective}] carnivore(s)", _is(parts.IS_CARNIVORE, path="noun.")),
    ],
    "adjective": [
        phrase("fed", _is(parts.IS_FED)),
        phrase("(unfed|hungry)", _is(parts.IS_FED, holds=False)),
        phrase("sleeping", _is(parts.IS_ASLEEP)),
        phrase("poisoned", _is(parts.IS_POISONED)),
    ],
    "qualifier": [
        phrase("with {left.trait:trait}", _is(parts.HAS_TRAIT)),
        phrase("without {left.trait:trait}", _is(parts.HAS_TRAIT, holds=False)),
        phrase("with this trait", _is(parts.HAS_THIS_TRAIT)),
        phrase("without this trait", _is(parts.HAS_THIS_TRAIT, holds=False)),
        "with {*:animal_amount}",
        phrase("without traits", _is(parts.TRAITS, holds=False)),
        phrase("(next|adjacent) to this (animal|one)", _is(parts.IS_NEXT)),
        "that {*:predicate}",
    ],
    "named_player": [phrase("(you|its owner|this animal's owner)", _who(a.THIS)), "{*:other_player}"],
    "other_player": [*_OTHER_PLAYERS],
    "some_player": [
        phrase("(an opponent|another player) [with {clause:their_amount}]", _who(a.ONE, a.OPPONENTS)),
        phrase("(a|any) player [with {clause:their_amount}]", _who(a.ONE)),
    ],
    "each_player": [
        phrase("(each|every|all) (opponent|other player) [with {clause:their_amount}]", _who(a.EACH, a.OPPONENTS)),
        phrase("(each|every|all) player [with {clause:their_amount}]", _who(a.EACH)),
        phrase("the opponent with {clause:their_amount}", _who(a.EACH, a.OPPONENTS)),
        phrase("the player with {clause:their_amount}", _who(a.EACH)),
    ],
    "one_player": ["{*:named_player}", "{*:some_player}"],
    "players": ["{*:named_player}", "{*:some_player}", "{*:each_player}"],
    "other_players": ["{*:other_player}", "{*:some_player}", "{*:each_player}"],
    "rivals": ["{*:named_player}", phrase("(each|every|any) (opponent|other player)", _who(a.EACH, a.OPPONENTS))],
    "counted_players": [
        "{*:named_player}",
        phrase("they", _who(a.SUBJECT)),
        phrase("your opponents", _who(a.EACH, a.OPPONENTS)),
        phrase("all players", _who(a.EACH)),
    ],
    "hand": [phrase("your hand", _who(a.THIS)), "the hand of {*:other_player}"],
}

GRAMMAR = {
    category: [phrase(words) if isinstance(words, str) else words for words in phrases]
    for category, phrases in _GRAMMAR.items()
}
