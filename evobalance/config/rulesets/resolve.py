"""From a draft to rules, with the checks that need all of it."""

from collections.abc import Collection

from evobalance.config import limits, schema
from evobalance.config.card_text.classes import works_without_its_card
from evobalance.config.card_text.parts import GAIN_TRAIT, GRANT, PLAY_AS_TRAIT, TURN_OVER
from evobalance.config.mistakes import warn
from evobalance.config.names import TYPO_LIKENESS, nearest, normal, printable, suggest_trait
from evobalance.config.rules import GAME_TEXT, Card, Rules, Switches, Trait, as_trait, counters_in
from evobalance.config.rulesets.changes import CHANGE_SOURCE
from evobalance.config.rulesets.draft import Draft
from evobalance.config.rulesets.table_limits import table_problems
from evobalance.config.rulesets.traits import check_known, resolve_game_text, resolve_traits, traits_named


def resolve(draft: Draft, source: str, base_traits: Collection[str], *, is_printed: bool = False) -> Rules:
    """Raises an InputError with every mistake of the draft."""
    mistakes = draft.mistakes
    if len(draft.traits) > limits.MAX_TRAITS:
        mistakes.add(f"{source}: traits", f"{len(draft.traits)} traits are past the limit of {limits.MAX_TRAITS}.")
    if len(draft.traits) > 10 * limits.MAX_TRAITS:
        mistakes.refuse()  # resolving so many would take long
    values = {name: {key: given.value for key, given in keys.items()} for name, keys in draft.sections.items()}
    switches = Switches(**dict.fromkeys(schema.REQUIRED["switches"], True) | values["switches"])
    text = values["game"]["text"] = resolve_game_text(draft, is_printed=is_printed)
    traits = resolve_traits(draft, switches, text, is_printed=is_printed)
    cards = _cards(draft, source)
    _check_unused_traits(draft, traits + as_trait(text), base_traits)
    _check_given_traits(draft, traits + as_trait(text))
    if text and len(traits) == limits.MAX_TRAITS:
        mistakes.add(f"{source}: {GAME_TEXT}", f"counts as a trait, which is past the limit of {limits.MAX_TRAITS}.")
    if len(counters := counters_in(traits + as_trait(text))) > limits.MAX_COUNTERS:
        excess = f"{len(counters)} kinds of counter are past the limit of {limits.MAX_COUNTERS}"
        mistakes.add(f"{source}: traits", f"{excess}. Give some the same name: {', '.join(counters)}.")
    if any(key not in values[section] for section, keys in schema.REQUIRED.items() for key in keys):
        mistakes.refuse()  # each missing value has been named already
    rules = Rules(
        switches=switches,
        **values["game"],
        food=tuple(values["food"][str(players)] for players in schema.TABLE_SIZES),
        cards=cards,
        traits=_unused_last(traits, cards, base_traits),
    )
    if draft.deck_is_whole and all(table_problems(rules, players) for players in schema.TABLE_SIZES):
        for key, problem in table_problems(rules, limits.MIN_PLAYERS):
            mistakes.add(f"{source}: {key}", problem)
    mistakes.refuse()
    return rules


def warn_of_shared_labels(draft: Draft) -> None:
    labels = draft.labels()
    sharing: dict[str, list[str]] = {}
    for name, label in labels.items():
        sharing.setdefault(normal(label), []).append(name)
    for names in sharing.values():
        if len(names) > 1:
            given = [draft.traits[name]["label"] for name in names if "label" in draft.traits[name]]
            where = max(given, key=lambda setting: setting.layer).where if given else draft.introduced[names[-1]]
            shared = f'{" and ".join(names)} share the label "{printable(labels[names[0]])}"'
            warn(where, f"{shared}, so their rows in a report look the same. Give each its own.")


def _cards(draft: Draft, source: str) -> tuple[Card, ...]:
    cards = []
    for name, copies in sorted(draft.deck.items()):
        traits = tuple(name.split("/"))
        for trait in traits:
            check_known(draft, trait, copies.where)
        if copies.value:
            cards.append(Card(name, traits, copies.value))
    if len(cards) > limits.MAX_CARD_KINDS:
        problem = f"{len(cards)} kinds of card are past the limit of {limits.MAX_CARD_KINDS}."
        draft.mistakes.add(f"{source}: deck", problem)
    return tuple(cards)


def _unused_last(traits: tuple[Trait, ...], cards: tuple[Card, ...], base_traits: Collection[str]) -> tuple[Trait, ...]:
    """Bots break ties by a trait's number, which a new trait on no card must therefore not move."""
    numbered = {*base_traits, *(trait for card in cards for trait in card.traits)}
    return tuple(sorted(traits, key=lambda trait: trait.name not in numbered))


def _check_given_traits(draft: Draft, traits: tuple[Trait, ...]) -> None:
    unfit = {trait.name for trait in traits if trait.link or trait.played_on == "animal"}
    needs_its_card = {trait.name for trait in traits if not works_without_its_card(trait)}
    for trait in traits:
        where = draft.sections["game"]["text"].where if trait.name == GAME_TEXT else draft.introduced[trait.name]
        for step in (step for ability in trait.abilities for step in ability.steps):
            if step.kind == TURN_OVER and step.trait in unfit:
                problem = f"a card cannot be turned over as {step.trait}, which does not go on one animal."
                draft.mistakes.add(where, f"{problem} Name another.")
            if step.kind in (PLAY_AS_TRAIT, GAIN_TRAIT) and step.trait in (*unfit, "@link"):
                problem = (
                    f"text cannot give an animal {step.trait.replace('@', 'a ')}, which does not go on one animal."
                )
                draft.mistakes.add(where, f"{problem} Name another.")
            if step.kind == GRANT and step.trait in needs_its_card:
                problem = f"an animal cannot count as having {step.trait}, which works only from its own card."
                draft.mistakes.add(where, f"{problem} Write out what it does.")


def _check_unused_traits(draft: Draft, traits: tuple[Trait, ...], base_traits: Collection[str]) -> None:
    """A misspelt heading makes a new trait that nothing uses, and leaves the one that was meant as it was."""
    used = {*base_traits, *(trait for card in draft.listed for trait in card.split("/"))}
    used |= {name for keys in draft.traits.values() for name, _ in traits_named(keys)}
    used |= {name for trait in traits for name in trait.named}
    known = sorted(used & draft.traits.keys())
    for name in sorted(draft.traits.keys() - used):
        where = draft.introduced[name]
        looks_like_typo = where.startswith(CHANGE_SOURCE) or nearest(name, known, TYPO_LIKENESS)
        if looks_like_typo and "like" not in draft.traits[name]:
            remedy = "If it is a new trait, list a card with it in the deck."
            draft.mistakes.add(where, f'unknown trait "{name}". {suggest_trait(name, known)} {remedy}')
        elif not draft.mistakes:
            warn(where, "this trait is on no card, so no game will show it. List a card with it in the deck.")
