"""A legal move for the page: its words, and what is clicked to make it."""

from collections.abc import Callable

from evobalance.config.limits import MAX_ABILITIES
from evobalance.reports.text.labels import card_label, trait_labels
from evobalance.sim import vocabulary as v
from evobalance.sim.moves import NO_CARD, far_end_of, unpack, unpack_choices
from evobalance.stories.board import Board
from evobalance.stories.story import Json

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
    v.HIBERNATE: ("Let {A} sleep", "A"),
    v.RUN: ("Run", ""),
    v.MIMIC: ("Turn the attack to {B}", "B"),
    v.DROP: ("Drop {T}", ""),
    v.DROP_LINK: ("Drop {T}, its link with {B}", ""),
    v.EVADE: ("Evade", ""),
    v.SCAVENGE: ("Scavenge with {A}", "A"),
    v.DISCARD: ("Discard {C}", "C"),
    v.USE: ("Use {T} of {A}", "A"),
    v.DECLINE: ("Do not use it", ""),
    v.CLAIM: ("Claim the loose {T} for {A}", "A"),
    v.TAKE: ("Pass a token to {A}, through {T} with {B}", "A"),
    v.EAT: ("Let {A} eat first", "A"),
}
_QUESTIONS = {
    v.DEVELOPMENT: "Click a card, and then where it goes.",
    v.FEEDING: "Click an animal to feed it, attack with it or use it.",
    v.DEFENCE: "Your animal is attacked. Choose its answer.",
    v.SCAVENGING: "Choose who eats.",
    v.DISCARDING: "Click a card to discard.",
    v.CHOOSING: "A card of yours can be used now.",
    v.ORDERING: "Choose where the next token goes.",
}


def question(board: Board) -> str:
    return _QUESTIONS.get(board.game.phase, "")


def move_json(board: Board, move: int) -> Json:
    """`clicks` lists each order of clicks that makes it."""
    action, card, trait, animal, other = unpack(move)
    found = {"move": board.notation.write(move)}
    if action == v.PASS:
        words = "Pass: play no more this round" if board.game.phase == v.DEVELOPMENT else "End my turn"
        return found | {"words": words, "clicks": [[]]}
    form, clicks = _FORMS[action]
    rules, labels = board.rules, board.notation.labels
    slots: dict[str, Callable[[], str]] = {
        "A": lambda: labels[animal],
        "B": lambda: labels[other],
        "N": lambda: str(other),
        "T": lambda: rules.traits[trait].label,
        "C": lambda: card_label(rules.cards[card].name, trait_labels(rules)),
    }
    words = form.format(**{slot: fill() for slot, fill in slots.items() if f"{{{slot}}}" in form})
    path = [
        NEW_ANIMAL if slot == "+" else f"card:{rules.cards[card].name}" if slot == "C" else f"animal:{slots[slot]()}"
        for slot in clicks
    ]
    if action in (v.PLAY_TRAIT, v.PLAY_LINK) and len(rules.cards[card].traits) > 1:
        words += f" (from {slots['C']()})"
    if action == v.PLAY_LINK and rules.traits[trait].is_directed:
        words += f", with {labels[animal]} as the symbiont"
    elif action == v.PLAY_LINK:
        return found | {"words": words, "clicks": [path, [path[0], path[2], path[1]]]}
    elif action in (v.USE, v.ATTACK):
        words, path = _with_choices(board, move, words, path)
    return found | {"words": words, "clicks": [path]}


def _with_choices(board: Board, move: int, words: str, path: list[str]) -> tuple[str, list[str]]:
    game, rules, labels = board.game, board.rules, board.notation.labels
    (action, card, trait, *_), (sentence, partner, chosen, named) = unpack(move), unpack_choices(move)
    piece = rules.traits[game.pieces[named].trait].label if named != v.NOBODY else ""
    if action == v.ATTACK:
        return f"{words}, ignoring {piece}" if piece else words, path
    row = game.rules.rows[trait * MAX_ABILITIES + sentence]
    if "#" in board.notation.write(move):
        words += f" (its sentence {sentence + 1})"
    words += f", linked with {labels[partner]}" if partner != v.NOBODY else ""
    if chosen != v.NOBODY:
        words += f" on Player {chosen + 1}" if row.chooses_player else f" on {labels[chosen]}"
        path = path if row.chooses_player else [*path, f"animal:{labels[chosen]}"]
    if piece:
        end = far_end_of(game, move) if row.trait_step != v.NOBODY else v.NOBODY
        words += f", {'ignoring' if row.trait_step == v.NOBODY else 'taking'} {piece}"
        words += f" (with {labels[end]})" if end != v.NOBODY else ""
    if card != NO_CARD:
        words += f", discarding {card_label(rules.cards[card].name, trait_labels(rules))}"
    # An answer is asked for at once, so it needs no click to say whose it is.
    return words, path if game.phase == v.FEEDING else path[1:]
