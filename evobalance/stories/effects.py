"""An effect of card text as an event of a story."""

import re
from dataclasses import replace

from evobalance.config.card_text import parts as p
from evobalance.config.card_text.ability import ALL, CARD, HOST, TARGET, Ability, Effect, Who
from evobalance.config.card_text.choosing import kind_of
from evobalance.config.card_text.parts import EFFECTS, Subject
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.trait_text import names_of
from evobalance.config.limits import MAX_ABILITIES
from evobalance.sim.abilities.rows import MAX_STEPS
from evobalance.sim.state import Event
from evobalance.sim.vocabulary import NOBODY
from evobalance.stories.board import Board
from evobalance.stories.story import Json


def effect_event(board: Board, event: Event) -> Json:
    """`told` is its wording. The other keys are for the slots in that, and `seat` is who may know its card."""
    part, rules, labels = EFFECTS[event.detail], board.rules, board.notation.labels
    row, place = divmod(event.step, MAX_STEPS)
    step = rules.traits_and_game[row // MAX_ABILITIES].abilities[row % MAX_ABILITIES].steps[place]
    if step.lasts and step.which:
        step = replace(step, trait=rules.traits[event.thing].name, whom=None)
    told = _as_printed(board, step, event) if step.lasts else part.told
    told = " ".join(told.replace("{counter}", step.counter).split())
    is_death = event.detail == p.KILL or (event.detail in (p.RETURN_ANIMAL, p.CHANGE_SIDES) and event.amount)
    effect = {"kind": "killed" if is_death else "did", "told": told, "who": "", "amount": event.amount}
    if part.of == Subject.PLAYER:
        effect |= {"who": f"Player {event.subject + 1}", "told": f"{{who}} {told}"}
    elif part.of == Subject.ANIMAL:
        holder = "The card on {who}" if step.who == Who(CARD) else "{who}"
        effect |= {"who": labels[event.subject], "told": f"{holder} {told}"}
    elif "{who}" in told:
        effect["who"] = labels[event.subject]
    if event.detail == p.STEAL_FOOD:
        effect["is_meal"] = True  # the tokens of the next event
    if event.other != NOBODY and not step.lasts:
        is_player = kind_of(step, "whom") == Subject.PLAYER
        effect["whom"] = f"Player {event.other + 1}" if is_player else labels[event.other]
    if event.thing != NOBODY and "{card}" in told:
        effect["card"] = rules.cards[event.thing].name
        effect |= {"seat": board.game.animals[event.subject].owner + 1} if part.of == Subject.ANIMAL else {}
    elif event.thing != NOBODY and not step.lasts:
        effect["trait"] = rules.traits[event.thing].name
    return effect


def _as_printed(board: Board, step: Effect, event: Event) -> str:
    """Without its subject, with the amount that it came to, and with names for the words that mean somebody."""
    is_named = step.whom and event.other != NOBODY and kind_of(step, "whom") == Subject.ANIMAL
    whom = Who(HOST) if is_named else step.whom  # a stand-in, as the target is for the subject
    alone = Effect(step.kind, step.who and Who(TARGET), whom, lasts=step.lasts, rounds=step.rounds, only=step.only)
    size = min(abs(event.amount), ALL) if EFFECTS[step.kind].has_amount else 0
    alone = replace(alone, amount=size, is_less=step.is_less, trait=step.trait, way=step.way)
    told = re.sub(r"^The target('s owner)? |\.$", "", sentence_of(Ability(alone), names_of(board.rules).by_label))
    labels, you = board.notation.labels, f"Player {board.game.animals[event.holder].owner + 1}"
    names = {"your": f"{you}'s", "you": you} | ({"the host": labels[event.other]} if is_named else {})
    return re.sub(rf"\b({'|'.join(names)})\b", lambda word: names[word[0]], told)
