"""The game's own sentences, `game.text`. They lie on no card, and so have no "this animal"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evobalance.config import limits
from evobalance.config.card_text import ability as a
from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability, Count, Who, nodes_in
from evobalance.config.card_text.choosing import choices_of, has_else, late_steps, options_of, picks_a_trait
from evobalance.config.card_text.meaning import is_of_each_end, named_in
from evobalance.config.card_text.parts import EFFECTS, Mode, Subject
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.trait_text import read_text
from evobalance.config.card_text.words import Names, TextError

_YOU = Who(a.THIS)
_MOVES = (
    parts.AS_MAIN_ACTION,
    parts.AS_FREE_ACTION,
    parts.AS_DEFENCE,
    parts.AS_SCAVENGER,
    parts.TURN_STARTS,
    parts.AS_DEVELOPMENT,
)
_OF_A_CARD = (parts.LIE_LOOSE, parts.TURN_OVER, parts.ONLY_ON)


def read_game_text(text: str, names: Names, *, is_printed: bool = False) -> tuple[Ability, ...]:
    abilities = tuple(_without_an_animal(one) for one in read_text(text, names, is_printed=is_printed))
    if len(abilities) > limits.MAX_ABILITIES:
        raise TextError(f"{len(abilities)} sentences are past the limit of {limits.MAX_ABILITIES}.")
    for ability in abilities:
        for problem in _problems_of(ability):
            raise TextError(f"{problem}.\n    {sentence_of(ability, names.by_label)}")
    return abilities


def game_text_of(abilities: Sequence[Ability], names: Names, *, by_label: bool = False) -> str:
    return " ".join(sentence_of(ability, names.by_label if by_label else names.by_name) for ability in abilities)


def is_of_each_player(ability: Ability) -> bool:
    """It speaks to "you", so each player has it. Any other works once."""
    nodes = list(nodes_in(ability))
    by_side = any(isinstance(node, Who) and node.whose in (a.YOURS, a.OPPONENTS) for node in nodes)
    by_seat = any(who.kind in (a.THIS, a.LEFT, a.RIGHT) for who in named_in(ability, Subject.PLAYER))
    by_animal = any(who.kind in (a.OLDEST, a.YOUNGEST) for who in named_in(ability, Subject.ANIMAL))
    by_count = any(isinstance(node, Count) and node.kind == parts.IS_YOURS for node in nodes)
    by_hand = any(
        step.kind in (parts.PUT_UNDER, parts.PLAY_AS_TRAIT) and step.way != parts.FROM_THE_DECK
        for step in ability.steps
    )
    is_offered = ability.trigger in _MOVES or ability.is_optional
    return by_side or by_seat or by_animal or by_count or by_hand or is_offered


def _without_an_animal(ability: Ability) -> Ability:
    """On a card, "at the end of the round" is its animal's surviving it."""
    if ability.trigger == parts.SURVIVES_EXTINCTION and ability.watched == _YOU:
        return replace(ability, trigger=parts.ROUND_ENDS, watched=None)
    return ability


def _problems_of(ability: Ability) -> Iterator[str]:
    nodes = list(nodes_in(ability))
    kinds = {kind for node in nodes if isinstance(node, Who) for kind in (node.kind, node.owner)}
    counts = {node.kind for node in nodes if isinstance(node, Count)}
    is_other = any(isinstance(node, Who) and node.is_other for node in nodes) and not ability.watched
    if (
        any(EFFECTS[step.kind].mode == Mode.FACT or step.kind in _OF_A_CARD for step in ability.steps)
        or any(step.which in (a.THIS_CARD, a.OTHER_CARD, a.ALL_OTHER_CARDS) for step in ability.steps)
        or kinds & {a.CARD, a.PLAYED_BY, a.PARTNER, a.SYMBIONT, a.HOST}
        or counts & {parts.HAS_THIS_TRAIT, parts.OTHER_TRAITS}
        or ability.trigger == parts.IS_PLAYED
    ):
        yield "the game's own text is on no card. Put this sentence on a trait"
    elif is_of_each_end(ability) or is_other:
        yield 'the game\'s own text has no "this animal". Write "each animal", "an animal" or "one of your animals"'
    elif _needs_a_chooser(ability) and not is_of_each_player(ability):
        yield 'it does not say who chooses. Write "one of your animals", or add "chosen by the first player"'


def _needs_a_chooser(ability: Ability) -> bool:
    steps, choices = ability.steps, choices_of(ability)
    picking = {choice.place for choice in choices} | {at for at in late_steps(ability) if picks_a_trait(steps[at])}
    has_early = any(not choice.is_late for choice in choices)
    has_own_pick = any(not step.chooser and (at in picking or picks_a_trait(step)) for at, step in enumerate(steps))
    return has_early or has_own_pick or (any(options_of(ability)) and not (has_else(ability) or ability.chooser))
