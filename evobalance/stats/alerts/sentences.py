"""What the sentences and cards came to in play: those that never act, those that ask for no decision, and goals."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from evobalance.config.card_text import parts
from evobalance.config.card_text.ability import Ability
from evobalance.config.card_text.choosing import has_else, options_of
from evobalance.config.card_text.game_text import game_text_of
from evobalance.config.card_text.keys import CARD_KEYS, SPOKEN_KEYS
from evobalance.config.card_text.meaning import dice_in
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.sentence_rows import sentences_by_row
from evobalance.config.card_text.trait_text import names_of
from evobalance.config.limits import MAX_ABILITIES
from evobalance.config.rules import GAME_TEXT, Trait
from evobalance.sim import vocabulary as v
from evobalance.sim.tally.counters import DEEDS, Tally
from evobalance.stats.alerts.alert import DULL, IDLE, Alert
from evobalance.stats.setting import Array, Columns, Setting, Sums, games_in

FEWEST = 500  # copies or decisions, to say "never" or "nearly always"
NEVER_PLAYED = 0.01  # of the copies received
KEPT_TO_THE_END, AS_AN_ANIMAL, ONE_WAY = 0.9, 0.9, 0.99
LEAST_PRIZE = 3  # points, for a condition to be a goal


def note_sums(setting: Setting, tally: Tally) -> Sums:
    return {"sentence_notes": tally.notes[list(sentences_by_row(setting.rules))]}


class _Noted(NamedTuple):
    """A sentence. One of the game's own counts as drawn and played once in each game."""

    trait: Trait
    ability: Ability
    words: str
    notes: Array
    played: float  # copies
    received: float


def _noted(setting: Setting, sums: Sums) -> Iterator[_Noted]:
    rules, names = setting.rules, names_of(setting.rules)
    copies = np.c_[sums["trait_play_rate"][:2], [games_in(sums)] * 2]
    for (row, (name, ability)), notes in zip(sentences_by_row(rules).items(), sums["sentence_notes"], strict=True):
        number, is_the_games = row // MAX_ABILITIES, name == GAME_TEXT
        words = game_text_of((ability,), names, by_label=True) if is_the_games else sentence_of(ability, names.by_label)
        yield _Noted(rules.traits_and_game[number], ability, words, notes, *copies[:, number])


def idle_alerts(setting: Setting, sums: Sums) -> Iterator[Alert]:
    played, received = sums["trait_play_rate"][:2]
    deeds = np.sum([sums[f"trait_{deed}"][0] for deed in DEEDS], axis=0)
    is_unplayed = (received >= FEWEST) & (played < NEVER_PLAYED * received)
    for number, trait in enumerate(setting.rules.traits):
        if is_unplayed[number]:
            yield Alert(IDLE, "never_played", (trait.name,), rate=float(100 * played[number] / received[number]))
        elif played[number] >= FEWEST and _has_only_keys(trait) and not deeds[number]:
            yield Alert(IDLE, "never_acts", (trait.name,))
    for one in _noted(setting, sums):
        if one.played >= max(FEWEST, NEVER_PLAYED * one.received) and (cause := _why_idle(one.ability, one.notes)):
            yield Alert(IDLE, cause, (one.trait.name,), sentence=one.words)


def _has_only_keys(trait: Trait) -> bool:
    """That act in a way that is counted. A bare link does not."""
    keys = set(SPOKEN_KEYS) - {*CARD_KEYS, "hunts_only", "link"}
    return not trait.abilities and any(getattr(trait, key) for key in keys)


def _why_idle(ability: Ability, notes: Array) -> str:
    if notes[v.DONE + (ability.cost is not None) :].any():
        return ""
    if notes[v.TESTED] and not notes[v.HELD]:
        return "never_holds"
    if notes[v.COUNTED] and not notes[v.COUNTED_SOME] and all(step.per for step in ability.effect.chain()):
        return "counts_nothing"
    if not ability.trigger:
        return ""
    if notes[v.DECLINED]:
        return "always_declined"
    is_action = ability.trigger in (parts.AS_MAIN_ACTION, parts.AS_FREE_ACTION, parts.AS_DEFENCE, parts.AS_SCAVENGER)
    if not (is_action or notes[v.TRIGGERED]):
        return "never_triggers"
    return ("never_used" if is_action else "does_nothing") + ("_though_it_holds" if notes[v.HELD] else "")


def dull_alerts(setting: Setting, sums: Sums) -> Iterator[Alert]:
    late, played = sums["trait_last_round_rate"][:2]
    is_general = late.sum() >= KEPT_TO_THE_END**2 * played.sum()  # a fault of the game, which its page tells
    is_played = played >= np.maximum(FEWEST, NEVER_PLAYED * sums["trait_play_rate"][1])
    for number in np.flatnonzero(is_played & (late >= KEPT_TO_THE_END * played) & (not is_general)):
        name = setting.rules.traits[number].name
        yield Alert(DULL, "last_round", (name,), rate=float(100 * late[number] / played[number]))
    for card, animals, received in zip(setting.rules.cards, *sums["card_animal_rate"][:2], strict=True):
        is_told = not is_played[setting.carries[setting.rules.cards.index(card)]].any()  # as never played
        if animals >= AS_AN_ANIMAL * received and not is_told:
            yield Alert(DULL, "animal", card.traits, rate=float(100 * animals / received))
    for one in _noted(setting, sums):
        for cause, rate in _one_sided(one.ability, one.notes):
            yield Alert(DULL, cause, (one.trait.name,), rate=100 * rate, sentence=one.words)


def _one_sided(ability: Ability, notes: Array) -> Iterator[tuple[str, float]]:
    taken, asked = int(notes[v.TAKEN]), int(notes[v.TAKEN] + notes[v.DECLINED])
    if ability.is_optional and asked >= FEWEST and taken > 0:
        if taken >= ONE_WAY * asked:
            yield "always_taken", taken / asked
        elif taken <= (1 - ONE_WAY) * asked:
            yield "seldom_taken", taken / asked
    options = np.array(options_of(ability))
    done = [notes[v.DONE + np.flatnonzero(options == option)].max() for option in range(1, options.max() + 1)]
    if sum(done) >= FEWEST and not has_else(ability) and max(done) >= ONE_WAY * sum(done):
        yield "one_option", float(max(done) / sum(done))


def goals_table(setting: Setting, sums: Sums) -> Columns:
    """A goal is a condition with a prize of points. Its plan begins when the card is played by one who reaches it."""
    rows = [
        {
            "trait": trait.name,
            "label": trait.label,
            "sentence": words,
            "reached_rate": 100 * notes[v.COPIES_PAID] / max(received, 1),
            "reached_rate_when_played": 100 * notes[v.COPIES_PAID] / max(played, 1),
            "round_begun": notes[v.PAID_FROM] / notes[v.COPIES_PAID] if notes[v.COPIES_PAID] else np.nan,
        }
        for trait, ability, words, notes, played, received in _noted(setting, sums)
        if _is_goal(ability) and trait.name != GAME_TEXT
    ]
    return {column: [row[column] for row in rows] for column in GOAL_COLUMNS}


GOAL_COLUMNS = ("trait", "label", "sentence", "reached_rate", "reached_rate_when_played", "round_begun")


def _is_goal(ability: Ability) -> bool:
    prizes = [step for step in ability.effect.chain() if step.kind in (parts.SCORE, parts.POINTS) and not step.is_less]
    rolls = bool(dice_in(ability))
    return (
        bool(ability.condition)
        and not (rolls or has_else(ability))
        and any(step.amount >= LEAST_PRIZE for step in prizes)
    )
