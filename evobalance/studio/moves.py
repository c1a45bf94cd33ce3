"""A legal move for the page: its words, what follows from it, and what is clicked to make it."""

from collections.abc import Callable

from evobalance.config.card_text.parts import DISCARD_TRAIT, MOVE_TRAIT, RETURN_TRAIT
from evobalance.config.card_text.uses import NOTHING
from evobalance.reports.text.labels import card_label, trait_labels
from evobalance.sim import vocabulary as v
from evobalance.sim.moves import FOR_AN_OPTION, NO_CARD, far_end_of, unpack, unpack_ask, unpack_choices
from evobalance.stories.board import Board
from evobalance.stories.notation import trait_played_by
from evobalance.stories.story import Json
from evobalance.studio.situation import Situation

NEW_ANIMAL = "new"

# The words, and the clicks. A is the move's animal, B its other one, T its trait and C its card.
_FORMS = {
    v.PLAY_ANIMAL: ("Play {C} as an animal", "C+"),
    v.PLAY_TRAIT: ("Play {T} on {A}", "CA"),
    v.PLAY_LINK: ("Play {T} on {A} and {B}", "CAB"),
    v.FEED: ("Feed {A} from the bank", "A"),
    v.ATTACK: ("Attack {B} with {A}", "AB"),
    v.BURN: ("Burn {N} fat of {A}", "A"),
    v.FORAGE: ("Forage with {A}", "A"),
    v.GRAZE: ("Graze with {A}", "A"),
    v.PIRATE: ("Steal from {B} with {A}", "AB"),
    v.HIBERNATE: ("Sleep with {A}", "A"),
    v.RUN: ("Run", ""),
    v.MIMIC: ("Turn the attack to {B}", "B"),
    v.DROP: ("Drop {T}", ""),
    v.DROP_LINK: ("Drop {T}, its link with {B}", ""),
    v.EVADE: ("Evade", ""),
    v.SCAVENGE: ("Scavenge with {A}", "A"),
    v.DISCARD: ("Discard {C}", "C"),
    v.USE: ("Use {T} of {A}", "A"),
    v.CLAIM: ("Claim the loose {T} for {A}", "A"),
    v.TAKE: ("Pass a token to {A}, through {T} with {B}", "A"),
    v.EAT: ("Let {A} eat first", "A"),
}
_TURNS = (v.DEVELOPMENT, v.FEEDING, v.DISCARDING)  # in any other phase, a move answers a question
_SPELT_OUT = (v.USE, v.BURN, v.GRAZE, v.HIBERNATE, v.CLAIM)  # a click on the animal alone would not say what is done
_TAKINGS = {DISCARD_TRAIT: "discarding", MOVE_TRAIT: "moving", RETURN_TRAIT: "returning"}


def move_json(board: Board, move: int) -> Json:
    """`clicks` lists each order of clicks that makes it. An empty one is a button that is shown from the start."""
    situation, action = Situation(board), unpack(move)[0]
    clicks: list[list[str]]
    if action == v.PASS:
        words, clicks = "Pass" if board.game.phase == v.DEVELOPMENT else "End my turn", []
    elif action == v.DECLINE:
        words, clicks = f"Do not use {situation.offered()}", []
    elif unpack_ask(move):
        words, clicks = _answer(situation, move)
    elif action == v.USE and unpack(move)[2] == board.game.rules.game_text:
        words, path = _with_choices(situation, move, "Use the game's rule", [])
        clicks = [path] if path else []
    else:
        words, clicks = _words_and_clicks(situation, move)
    if board.game.phase not in _TURNS or not clicks:
        clicks = [[], *filter(None, clicks)]
    follows = situation.what_follows(move)
    about = {"move": board.notation.write(move), "words": words, "follows": "" if follows == words else follows}
    return about | {"clicks": clicks, "needs_button": action in _SPELT_OUT}


def _answer(situation: Situation, move: int) -> tuple[str, list[list[str]]]:
    """A `choose`."""
    board, card, (_, answer, _, named) = situation.board, unpack(move)[1], unpack_choices(move)
    if unpack_ask(move) == FOR_AN_OPTION:
        return situation.what_follows(move), []
    things = [situation.name(answer)] if answer != v.NOBODY else []
    if named != v.NOBODY:
        end = far_end_of(board.game, move)
        link = "" if end == v.NOBODY else f" (with {board.notation.labels[end]})"
        things.append(board.rules.traits[board.game.pieces[named].trait].label + link)
    if card != NO_CARD:
        labels, played = trait_labels(board.rules), trait_played_by(board.rules, move)
        printed = card_label(board.rules.cards[card].name, labels)
        things.append(f"{labels[played]} (from {printed})" if played and labels[played] != printed else printed)
    is_only_an_animal = answer != v.NOBODY and len(things) == 1
    return f"Choose {' and '.join(things) or NOTHING}", [
        [f"animal:{board.notation.labels[answer]}"]
    ] if is_only_an_animal else []


def _words_and_clicks(situation: Situation, move: int) -> tuple[str, list[list[str]]]:
    action, card, trait, animal, other = unpack(move)
    form, clicks = _FORMS[action]
    rules, labels = situation.board.rules, situation.board.notation.labels
    slots: dict[str, Callable[[], str]] = {
        "A": lambda: situation.name(animal),
        "B": lambda: situation.name(other),
        "N": lambda: str(other),
        "T": lambda: rules.traits[trait].label,
        "C": lambda: card_label(rules.cards[card].name, trait_labels(rules)),
    }
    targets: dict[str, Callable[[], str]] = {
        "A": lambda: f"animal:{labels[animal]}",
        "B": lambda: f"animal:{labels[other]}",
        "C": lambda: f"card:{rules.cards[card].name}",
        "+": lambda: NEW_ANIMAL,
    }
    words = form.format(**{slot: fill() for slot, fill in slots.items() if f"{{{slot}}}" in form})
    path = [targets[slot]() for slot in clicks]
    if action in (v.PLAY_TRAIT, v.PLAY_LINK) and len(rules.cards[card].traits) > 1:
        words += f" (from {slots['C']()})"
    if action == v.PLAY_LINK and rules.traits[trait].is_directed:
        words += f", with {labels[animal]} as the symbiont"
    elif action == v.PLAY_LINK:
        return words, [path, [path[0], path[2], path[1]]]
    elif action in (v.USE, v.ATTACK):
        words, path = _with_choices(situation, move, words, path)
    return words, [path]


def _with_choices(situation: Situation, move: int, words: str, path: list[str]) -> tuple[str, list[str]]:
    board = situation.board
    game, rules, labels = board.game, board.rules, board.notation.labels
    (action, card, *_), (sentence, partner, chosen, named) = unpack(move), unpack_choices(move)
    piece = rules.traits[game.pieces[named].trait].label if named != v.NOBODY else ""
    if action == v.ATTACK:
        return f"{words}, ignoring {piece}" if piece else words, path
    row = situation.row_of(move)
    if "#" in board.notation.write(move):
        words += f" (its sentence {sentence + 1})"
    words += f", linked with {labels[partner]}" if partner != v.NOBODY else ""
    if chosen != v.NOBODY:
        words += f" on Player {chosen + 1}" if row.chooses_player else f" on {situation.name(chosen)}"
        # A second click on one animal would let go of it.
        path = path if row.chooses_player else list(dict.fromkeys([*path, f"animal:{labels[chosen]}"]))
    elif (victim := situation.victim_of(move)) != v.NOBODY:
        words += f" to attack {situation.name(victim)}"
    if piece and row.trait_step == v.NOBODY:
        words += f", ignoring {piece}"
    elif piece:
        words += f", {_TAKINGS.get(row.steps[row.trait_step].kind, 'choosing')} {piece}"
        words += f" (with {labels[end]})" if (end := far_end_of(game, move)) != v.NOBODY else ""
    if card != NO_CARD:
        words += f", discarding {card_label(rules.cards[card].name, trait_labels(rules))}"
    # An answer is asked for at once, so it needs no click to say whose it is.
    return words, path if game.phase == v.FEEDING else path[1:]
