"""Prepares a designer's words: their spelling, and what around the rule can be left out."""

import difflib
import re
from collections.abc import Collection, Iterator
from itertools import product, takewhile

from evobalance.config.card_text.english.lexicon import is_known, known_words
from evobalance.config.card_text.english.roles import GUESS
from evobalance.config.card_text.english.syntax import tokens_in
from evobalance.config.card_text.english.tables import sections, table
from evobalance.config.card_text.grammar import TRAIT
from evobalance.config.card_text.words import NUMBERS, Names, stem, vocabulary, words_in

_MOST_VERSIONS = 24
_LONG_WORD = 7  # letters
_OFTEN_MISSPELT = ("creature", "creatures", "predator", "predators", "immediately", "successful", "successfully")
_TENS = {"thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "eighteen": 18, "twenty": 20, "thirty": 30}
_DIGITS = {word: number for number, word in enumerate(NUMBERS) if number != 1} | _TENS  # "one" is not always 1
_NOTE = re.compile(r"(?P<stop>\. )? ?\((?P<note>[^()]*?)\.?\)\.?")
_STOP, _NOTE_STOP = re.compile(r"(?<=[.;]) "), re.compile(r"(?<!e\.g)(?<!min)[.;] ")
_ESSENTIAL = re.compile(
    r"\d+|\b(?:one|once|twice|no|not|cannot|never|only|unless|except|opponent|owner|player|random)s?\b"
)
_A_RULE = re.compile(
    r"(?:then|also|and|but|or|by|against|optional|you|each|every\w*|discard|draw|lose|gain|score|take)\b"
)
_NARROWING = re.compile(r"\b(?:round|turn|phase|extinction|until|before|after|if|while|includ|exempt)")
_OF_RULES = re.compile(
    r'"|\b(?:when|if|may|must|food|token|card|trait|point|attack|round|turn|fat|fed|awake|bank|carnivor)'
)
_OF_PARTIES = re.compile(
    r"\b(?:this:|(?:enemy|swimmers?|(?:all|each|every|your|other) (?:\w+ )?animals?|phase|hand|deck|deal)\b)"
)
_OF_THE_GAME = re.compile(
    r'"\w+"|\b(?:food|token|card|trait|point|attack|round|turn|fat|fed|unfed|feed|bank|carnivor|animal|hand|deck|game'
    r"|die|starv|eat|kill|draw|discard|poison|link|sleep|asleep|extinction|development|target|counter|you|each|every"
    r"|more|less|fewer|most|first|last|next|other|another|if|when|while|until|instead|may|must|red|blue|play|surviv)"
)
_MANNER = re.compile(
    r"(?=((?:(?:(?<=, )|^)(?:it|(?:this|the) animal) [a-z ]+:"
    r"|\b(?:before|as|like|thanks to|(?:with|using|from|in|on|into) its|by \w+ing|in an?) [^,.;:|]+?"
    r"(?=$|[,;]| and | when | if | while ))))"
)
_GRANTED = re.compile(
    r"(?:^|,? )(?:even (?:though|if|when|while)|although|regardless of|independently of|irrespective of|"
    r"no matter|whether or not|because|despite) "
    r"[^,.;:]+"
)
_PURPOSE = re.compile(r",? so (?:that )?(?:nobody|no one) else [a-z ]+ (?:it|them)$")
_IS_A_PART = re.compile(
    r"(?:but )?(?:once|twice|\d|one |max|limit|up to|at most|only|if|while|unless|when|until|instead|as an?|free|main"
    r"|(?:an? |your )?action|use|usable|optional|you (?:may|can) (?:only )?(?:use|do)|you (?:choose|pick)|this|it "
    r"|doing|[a-z' ]*choice|[a-z ]*chooses?|they|no ties|ties do not|random|instead of|first|"
    r"end of|cap|to a m|min|red or|yours|including|at random|per|each|in )"
)
_TITLE = re.compile(
    r"[a-z', ]+: |[a-z' ]{,30},(?= (?:when|if|while|once|at|an?|any\w*|whoever|attackers?|the|this|each|you|cannot)\b) "
)
_EPITHET = re.compile(r"\bthis((?: [a-z]+){1,4})")
_PLAIN_EPITHETS = (
    "hungry",
    "little",
    "poor",
    "big",
    "old",
    "very",
    "young",
    "small",
    "guy",
    "fellow",
    "thing",
    "eater",
    "baby",
)
_ITS_NAME = re.compile(r"\b(?:(?:this|the) (?:one|animal|carnivore)|yourself|one bit|eater)\b")
_ADVERB = re.compile(r" (?!(?:rare|hard|bare|scarce|part|partial|doub|near|most|sole|exclusive)ly)[a-z]{3,}ly\b")
_AWAY = re.compile(r"\b([a-z]+s) (?:away|off|to safety|out of (?:reach|the way))\b")
_STORY = re.compile(r"((?:it|this animal) [a-z ]+?) (when [a-z ]+), so ")  # "It sheds its skin when attacked, so"
_A_CRY = re.compile(
    r"\b(?:do not (?:be sad|worry|panic|cry)|no worries|good news|bad news|lucky you|guess what|oh, and|"
    r"oh no|oh|uh oh|oops|yay|ouch|boom|sorry|alas|hooray|poof|yum|congratulations|bad luck)[,!]? "
    r'|\b(?:shout|yell|say|cry) "[^"]*" and '
)
_REASON = re.compile(r"[^.;:]*?(?:\b(?:so|such) [a-z ]{1,30}? that |, (?:so|which means|and that means)(?: that)? )")
_IS_A_RULE = re.compile(
    r'["\d]|\b(?:one|when\w*|if|while|unless|once|each|every|at the|may|can|cannot|cards?|fed|round|turn|phase)\b'
)
_BETWEEN = re.compile(r",? (?:and|so|to|but|because|since|like|which is) |[,;:] ")
_A_SUBJECT = re.compile(r"(?:it|he|she|they|you|the|this|an?|each|every\w*|nobody|your|its) ")
_WHY = ("to", "because", "since", "like", "which is")
_A_TIME = re.compile(r"(?:at|in|on|during|after|before|unless|whenever|once|for|with|without|by|against|from)\b")
_OTHERS = re.compile(
    r"opponent|enemy|rival|(?<!the )player|the player,? (?:who|which|with|that|to|on|having)|whoever"
    r"|(?:some|every|any)(?:one|body)"
    r"|attacker|attacking|target|prey|(?:that|an|each|any|carnivore's) (?:animal's )?owner|(?:an|any) (?:animal|carn)"
    r"|a carnivore|another animal|(?:each|all|other) animal"
)
_THE_PLAYER = re.compile(r"\bthe player\b")
_THEIR = re.compile(r"\b(?:their|his)(?= (?:own |other |next )?(?:turn|hand|discard|animal|feeding|cards|score))")
_DENIAL = r"\b(?:no|not|cannot|never|immune|ignores?|safe)\b"


def respelt(text: str, names: Names) -> str:
    """In lower case, with traits in quotes and one spelling for each thing."""
    for word in reversed(words_in(text, names)):
        typed = text[word.start : word.end]
        is_english = typed.lower() in known_words() and (typed.islower() or not word.start)
        if word.kind == TRAIT and not is_english:
            text = f'{text[: word.start]}"{word.value}"{text[word.end :]}'
    text = re.sub(r'"[^"]*"|[a-z]+', lambda word: _without_slips(word[0], names), text.lower())
    for line in table("spelling"):
        text = line.applied(text)
    if len(re.findall(r"carnivore|attacker|opponent|target|prey|(?<!this )(?<!the )animal", text)) == 1:
        text = re.sub(r"(?<= (?:to|of|by) )the same (?:player|owner)\b", "you", text)  # as this animal's
    if not _OTHERS.search(text):  # "the player" and "their" can then only be this animal's owner
        text = _THE_PLAYER.sub("the owner", text)
        text = _THEIR.sub("your", text) if "owner" in text else text
    return text


def _without_slips(word: str, names: Names) -> str:
    """Two letters swapped, or one doubled or not, make no other English word of a long one."""
    if word in _DIGITS or len(word) < _LONG_WORD or is_known(word) or stem(word) in vocabulary():
        return str(_DIGITS.get(word, word))
    swapped = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1))
    doubled = (word[:at] + word[at - 1 :] for at in range(2, len(word)))
    for near in (*swapped, *doubled, re.sub(r"(.)\1", r"\1", word, count=1)):
        if stem(near) in vocabulary() or is_known(near) or near in _OFTEN_MISSPELT:
            return near
        if near != word and (name := names.find(near)):
            return f'"{name}"'
    return word


def versions_of(text: str, names: Names) -> Iterator[tuple[str, int]]:
    """Of respelt text, each with its cost: as it is, and without what may be no part of the rule."""
    text = _NOTE.sub(lambda note: _stop_after(note) if _is_reminder(note) else note[0], text)
    text = _without_reminders(text)
    is_aside = any(not _IS_A_PART.match(note["note"]) for note in _NOTE.finditer(text))
    versions = {text.strip(". "): GUESS * is_aside}
    for change in (_without_epithets, _without_notes, _untitled, _without_asides, _without_colour, _mended):
        for version, cost in list(versions.items())[:_MOST_VERSIONS]:
            for changed, is_guess in change(version, names):
                before = cost % GUESS if change is _without_notes else cost  # the aside was the guess
                versions.setdefault(changed.strip("., "), before + GUESS * is_guess)
    yield from sorted(versions.items(), key=lambda one: one[1])[:_MOST_VERSIONS]


def without_brackets(text: str) -> str:
    """And without reminders and asides, none of which a reading need account for."""
    return _GRANTED.sub("", _without_reminders(_NOTE.sub(_stop_after, text)))


def reminders_in(text: str) -> Iterator[tuple[tuple[int, int], str]]:
    """The letters of each that is left out, and the pattern of the readings whose rule it repeats."""
    tables = sections("reminders")
    notes = [one for note in _NOTE.finditer(text) if _is_reminder(note) for one in _NOTE_STOP.split(note["note"])]
    sentences = [one.rstrip(".;") for one in _STOP.split(_NOTE.sub(_stop_after, text))[1:]]
    for kind, clauses in (("notes", notes), ("anywhere", notes + sentences)):
        for line, clause in product(tables[kind], clauses):
            if line.pattern.fullmatch(clause):
                yield (text.rfind(clause), text.rfind(clause) + len(clause)), line.words


def _without_reminders(text: str) -> str:
    first, *rest = _STOP.split(text)
    lines = sections("reminders")["anywhere"]
    kept = (one for one in rest if not any(line.pattern.fullmatch(one.rstrip(".;")) for line in lines))
    return " ".join((first, *kept)).rstrip(";")


def unknown_words(text: str, names: Names, counters: Collection[str] = ()) -> list[re.Match[str]]:
    return [
        token
        for token in tokens_in(text)
        if token[0].isalpha()
        and not (is_known(token[0]) or names.find(token[0]) or {token[0], token[0].removesuffix("s")} & {*counters})
    ]


def is_flavour(text: str, names: Names) -> bool:
    """English with nothing in it that a rule is made of."""
    text = respelt(text, names).replace("this one", "it")
    is_a_cry = re.fullmatch(r"(?!(?:it|this|you|the|draw|discard|kill)\b)\w+ \w+[!?]", text)
    is_a_title = len(text.split()) == 1 and stem(text.strip(".!?:,")) not in vocabulary()
    is_strange = bool(text.endswith(("!", ":", ": ")) or is_a_cry or is_a_title or unknown_words(text, names))
    return (
        text.isascii()
        and is_strange
        and not _OF_PARTIES.search(text)
        and not (_ESSENTIAL.search(text) or _OF_RULES.search(text))
    )


def house_rule_in(text: str, names: Names) -> list[str]:
    """Where its key is, if the text is one."""
    text = respelt(text, names)
    if re.search(r"\bthis (animal|card|trait)\b|\b(if|while|unless) (you|it)\b", text):
        return []
    return [line.words for line in table("house_rules") if line.pattern.search(text)][:1]


def missing_parts(text: str, names: Names) -> list[str]:
    """What the text seems to ask for, and card text has not."""
    text = respelt(text, names)
    found = [line.words for line in table("missing") if line.pattern.search(text)][:2]
    if any(not _is_reminder(note) for note in _NOTE.finditer(text)):
        found.append("A note in brackets is left out only if it cannot change the rule. Make it a sentence, or cut it.")
    return found


def _without_notes(text: str, _: Names) -> Iterator[tuple[str, bool]]:
    yield _NOTE.sub(lambda note: note[0] if _adds_to_the_rule(note) else _stop_after(note), text), True
    if named := re.fullmatch(r"[a-z]+(?: [a-z]+)? \((.+?)\.?\)", text):  # a keyword, and what it means
        yield named[1], True


def _without_asides(text: str, names: Names) -> Iterator[tuple[str, bool]]:
    """Phrases that only say how or why. Whatever of the game they name, the rest of the sentence names too."""
    for phrase in (*_GRANTED.finditer(text), *_PURPOSE.finditer(text)):
        yield text[: phrase.start()] + text[phrase.end() :], True
    for phrase in _MANNER.finditer(text):
        start, end = phrase.span(1)
        rest = text[:start] + text[end:]
        is_idle = all(word in rest for word in _OF_THE_GAME.findall(phrase[1])) and not _ESSENTIAL.search(phrase[1])
        if is_idle and (phrase[1].endswith(":") or unknown_words(phrase[1], names)):
            yield rest, True


def _without_epithets(text: str, names: Names) -> Iterator[tuple[str, bool]]:
    """ "This" says which animal is meant, whatever else it is called: "this prickly animal", "this early bird"."""
    for found in _EPITHET.finditer(text):
        words = found[1].split()
        strange = list(takewhile(lambda word: word in _PLAIN_EPITHETS or unknown_words(word, names), words))
        is_named = words[len(strange) :][:1] in (["animal"], ["carnivore"], ["one"], ["card"], ["trait"])
        if (
            strange and strange[-1] != "hungry" and not (strange[-1].endswith("s") and not is_named)
        ):  # which may be its verb
            rest = text[found.start(1) + len(" ".join(strange)) + 1 :]
            is_sure = is_named or strange[-1] in ("guy", "fellow", "thing")
            yield f"{text[: found.start()]}this{'' if is_named else ' animal'}{rest}", not is_sure


def _without_colour(text: str, names: Names) -> Iterator[tuple[str, bool]]:
    """Without the clauses that only tell a story: "It has a thick shell, so ...", "... to cheer yourself up"."""
    text = _ADVERB.sub(lambda word: "" if unknown_words(word[0], names) else word[0], text)
    text = _AWAY.sub(lambda verb: "gets away" if unknown_words(verb[1], names) else verb[0], text)
    text = _A_CRY.sub("", text)
    if (reason := _REASON.match(text)) and not _IS_A_RULE.search(_ITS_NAME.sub("", reason[0])):
        text = text[reason.end() :]
    elif (story := _STORY.match(text)) and unknown_words(story[1], names) and not _IS_A_RULE.search(story[1]):
        text = f"{story[2]}, {text[story.end() :]}"
    joints, clauses = ["", *_BETWEEN.findall(text)], _BETWEEN.split(text)
    kept, waiting = "", None
    for place, joint in enumerate(joints):
        clause = clauses[place]
        words, is_last = _ITS_NAME.sub("", clause), place == len(clauses) - 1
        is_colour = (unknown_words(clause, names) or " is a " in clause) and not (
            _OF_THE_GAME.search(words) or _ESSENTIAL.search(words)
        )
        # One that could be a time, or the last effect, stays.
        if is_colour and " " in clause and not _A_TIME.match(clause) and (not is_last or joint.strip(", ") in _WHY):
            waiting = joint if waiting is None else waiting
            subject = re.match(r"(?:it|they|this animal|the carnivore) ", clause)
            if subject and not is_last and joints[place + 1] == " and " and not _A_SUBJECT.match(clauses[place + 1]):
                clauses[place + 1] = subject[0] + clauses[place + 1]  # "they get a tummy ache and discard a card"
        else:
            kept, waiting = kept + (joint if waiting is None else waiting) + clause, None
    yield kept.strip(), True


def _stop_after(note: re.Match[str]) -> str:
    return "." if note["stop"] or note[0].endswith(".") else ""


def _adds_to_the_rule(note: re.Match[str]) -> bool:
    """It is an order, or has a number, a denial, a party or a time that the rest of the text lacks."""
    inner, outer = (re.sub(_DENIAL, "not", text) for text in (note["note"], _NOTE.sub(" ", note.string)))
    is_sentence = note["stop"] or note[0].endswith(".)")
    is_new = set(_ESSENTIAL.findall(inner)) - set(_ESSENTIAL.findall(outer) if is_sentence else ())
    return bool(_A_RULE.match(inner) or is_new or set(_NARROWING.findall(inner)) - set(_NARROWING.findall(outer)))


def _is_reminder(note: re.Match[str]) -> bool:
    lines = [line for lines in sections("reminders").values() for line in lines]
    return all(any(line.pattern.fullmatch(one) for line in lines) for one in _NOTE_STOP.split(note["note"]))


def _mended(text: str, names: Names) -> Iterator[tuple[str, bool]]:
    """With misspelt words put right."""
    spellings = {word: word for word in (*vocabulary().values(), *sorted(known_words()), *_OFTEN_MISSPELT)}
    spellings |= {name.replace("_", " "): f'"{name}"' for name in names.labels}
    mended = text
    for token in reversed(unknown_words(text, names)):
        for typed, end in ((token[0], ""), (token[0].removesuffix("s"), "s")):
            alike = [one for one in spellings if one[0] == typed[:1] and abs(len(one) - len(typed)) < 2]
            swapped = [one for one in alike if sorted(one) == sorted(typed)]
            if near := swapped[:1] or difflib.get_close_matches(typed, alike, n=1, cutoff=0.8):
                mended = mended[: token.start()] + spellings[near[0]] + end + mended[token.end() :]
                break
    if mended != text:
        yield respelt(mended, names), True


def _untitled(text: str, names: Names) -> Iterator[tuple[str, bool]]:
    """The text after its title, and whether that is a guess. A title could be a time, unless a time follows it."""
    title = _TITLE.match(text)
    is_a_time = title and re.match(r"(?:on|upon|at|after|before|in|during|per) ", text)
    if title and is_flavour(title[0], names) and not is_a_time:
        rest, words = text[title.end() :], re.findall(r"\w+", title[0])
        is_a_name = len(unknown_words(title[0], names)) == len(words) < 3 and not re.search(r"(ed|ing|ly)\b", title[0])
        yield rest, not (is_a_name and rest.startswith("when "))
