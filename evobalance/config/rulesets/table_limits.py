"""The limits that depend on the number of players."""

from evobalance.config import limits
from evobalance.config.card_text.choosing import picks_a_card, picks_a_trait
from evobalance.config.card_text.meaning import chosen_by
from evobalance.config.card_text.parts import ATTACK_NOW, OUTWIT
from evobalance.config.dice import highest_roll
from evobalance.config.rules import GAME_TEXT, Rules, Trait

_NAMING = (ATTACK_NOW, OUTWIT)  # effects with which an attack may name a card


def largest_bank(rules: Rules, players: int) -> int:
    """The highest roll, with every card played as the trait that adds most food."""
    adds = {trait.name: trait.adds_food for trait in rules.traits}
    added = sum(card.copies * max(adds.get(trait, 0) for trait in card.traits) for card in rules.cards)
    return highest_roll(rules.food_for(players)) + rules.decks_for(players) * added


def most_legal_moves(rules: Rules, players: int) -> int:
    """No position that the cards in play can form has more legal moves than this."""
    cards = rules.cards_used(players)
    return max(_most_development_moves(rules, cards), _most_feeding_moves(cards) + _most_uses(rules, players))


def _most_development_moves(rules: Rules, cards: int) -> int:
    """As if the hand held every kind of card, and all cards but one were animals that take any trait."""
    targets = {trait.name: _most_targets(trait, animals=max(cards - 1, 0)) for trait in rules.traits}
    as_traits = sum(targets.get(trait, 0) for card in rules.cards for trait in card.traits)
    return 1 + len(rules.cards) + as_traits


def _most_targets(trait: Trait, animals: int) -> int:
    if trait.link is None:
        return animals
    ordered_pairs = animals * (animals - 1)
    return ordered_pairs if trait.is_directed else ordered_pairs // 2


def _most_feeding_moves(cards: int) -> int:
    """Also bounds the answers to an attack, of which each card gives at most one, beside `run` and `evade`."""
    # Each hunter needs a trait card, which is then no target: the product peaks at half and half.
    attacks = thefts = cards * cards // 4
    burns = cards * limits.MAX_NUMBER
    on_one_animal = 4 * cards  # feed, forage, graze, hibernate
    return 1 + attacks + thefts + burns + on_one_animal


def _most_uses(rules: Rules, players: int) -> int:
    """As if every copy of every ability were open at once, with all that it could choose."""
    cards, total = rules.cards_used(players), 0
    for trait in rules.traits_and_game:
        copies = rules.decks_for(players) * sum(card.copies for card in rules.cards if trait.name in card.traits)
        copies += trait.name == GAME_TEXT
        for ability in trait.abilities:
            picks = bool(chosen_by(ability)) + any(
                picks_a_trait(step) or step.kind in _NAMING for step in ability.steps
            )
            in_hand = len(rules.cards) if picks_a_card(ability) else 1
            total += copies * (2 if trait.link else 1) * (1, cards, cards * cards // 4)[picks] * in_hand
    return total


def most_cards(rules: Rules) -> int:
    """The game's own sentences take up the places of a few cards."""
    return limits.MAX_CARDS_WITH_GAME_TEXT if rules.text else limits.MAX_CARDS


def decks_in_words(decks: int) -> str:
    return {1: "one deck", 2: "two decks"}.get(decks, f"{decks} decks")


def table_problems(rules: Rules, players: int) -> list[tuple[str, str]]:
    """Why so many cannot play these rules: the key at fault, and a sentence."""
    cards, used, hands = rules.cards_shuffled(players), rules.cards_used(players), rules.hand_sizes(players)
    bank, moves = largest_bank(rules, players), most_legal_moves(rules, players)
    decks = rules.decks_for(players)
    table = f"{players} players" + (f" ({decks_in_words(decks)})" if decks > 1 else "")
    problems = []
    if used > cards:
        shortage = f"{cards} cards are too few to use {used} with {table}"
        problems.append(("game.cards_in_play", f"{shortage}. Lower it, or raise game.decks."))
    elif used < sum(hands):
        deal = f"{hands[0]} each" if len(set(hands)) == 1 else f"{sum(hands)} in all"
        key, remedy = ("deck", "Add cards") if used == cards else ("game.cards_in_play", "Raise it")
        problems.append(
            (key, f"{used} cards are too few to deal {deal} to {table}. {remedy}, or lower game.hand_size.")
        )
    if cards > most_cards(rules):
        excess = f"{cards} cards in play with {table} are past the limit of {most_cards(rules)}"
        remedy = "Remove cards, or lower game.decks" if rules.decks.at(players) else "Remove cards"
        problems.append(("deck", f"{excess}. {remedy}."))
    elif moves > limits.MAX_LEGAL_MOVES:
        excess = f"{table} could meet {moves:,} legal moves at once, past the limit of {limits.MAX_LEGAL_MOVES:,}"
        problems.append(("deck", f"{excess}. Use fewer cards, or fewer kinds of card with a link or a choice."))
    if bank > limits.MAX_BANK:
        excess = f"with adds_food, the bank of {table} could reach {bank}, past the limit of {limits.MAX_BANK}"
        problems.append((f"food.{players}", f"{excess}. Lower the roll, adds_food or the copies that have it."))
    return problems
