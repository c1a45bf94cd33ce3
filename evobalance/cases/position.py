"""Lays a case's position on the engine's table, and refuses one that no play could reach or no array hold."""

from collections.abc import Mapping
from dataclasses import replace

from evobalance.cases.reading import Case, CaseAnimal
from evobalance.cases.values import at
from evobalance.config import limits
from evobalance.config.card_text.ability import CARD, Who, nodes_in
from evobalance.config.card_text.parts import LIE_LOOSE
from evobalance.config.names import card_name, printable
from evobalance.config.rules import ByPlayers, Card, Rules
from evobalance.config.rulesets.table_limits import most_cards, most_legal_moves
from evobalance.errors import InputError
from evobalance.sim.abilities.holding import begin_text
from evobalance.sim.abilities.standing import refresh
from evobalance.sim.agenda import enter, give_move
from evobalance.sim.animals import add_animal, add_trait, lies_on
from evobalance.sim.feeding import begin_turn
from evobalance.sim.hands import add_to_hand, put_away
from evobalance.sim.rounds import begin_round, open_round, prepare_development
from evobalance.sim.state import MAX_ROUNDS, MAX_SCRIPTED_DICE, ON_PIECES, ON_PLAYERS
from evobalance.sim.step import settle
from evobalance.sim.table import new_game
from evobalance.sim.vocabulary import FEEDING, NOBODY
from evobalance.stories.board import Board


def lay_out(case: Case, rules: Rules) -> Board:
    _check_size(case, rules)
    # The case brings its own cards, so the size of the rules' deck does not matter.
    no_deck = _with_cards(rules, tuple(replace(card, copies=0) for card in rules.cards))
    labels = [label for player in case.players for label in player.animals]
    if twice := next((label for label in labels if labels.count(label) > 1), None):
        raise InputError(f"two animals have the label {printable(twice)}.")
    board = Board(new_game(no_deck, len(case.players)), rules, labels)
    game = board.game
    if game.rules.has_abilities:
        begin_text(game)
    _check_round(case, rules)
    game.round = case.round - 1

    game.deck_size, game.scripted_dice, game.first = len(case.deck), len(case.dice), case.first - 1
    game.script[: len(case.dice)] = case.dice
    with at("deck"):
        for place, card in enumerate(case.deck):
            game.deck[place].card = board.notation.card(card)
    for seat in range(len(case.players)):
        _lay_player(board, case, seat)

    with at("loose"):
        for trait in case.loose:
            _lay_loose(board, board.notation.trait(trait))

    if case.phase == "deal":
        game.bank = case.bank
        _fill_animals(board, case)
        open_round(game)
    else:
        _enter_phase(board, case)
    settle(game)
    board.notation.label_newborn(game.animal_count)
    return board


def _enter_phase(board: Board, case: Case) -> None:
    game = board.game
    begin_round(game)
    game.bank, game.food_roll = case.bank, case.bank if case.food_roll is None else case.food_roll
    give_move(game, (case.to_move or case.first) - 1)
    _fill_animals(board, case)
    if case.phase == "feeding":
        enter(game, FEEDING)
        game.in_turns = True
        begin_turn(game, game.to_move)
    else:
        prepare_development(game, board.rules.switches.food_before_development and not case.bank)


def _fill_animals(board: Board, case: Case) -> None:
    """Standing effects may change what an animal can hold, and may depend on what it holds."""
    game = board.game
    if game.listening:
        refresh(game)
    for player in case.players:
        for label, animal in player.animals.items():
            _fill(board, label, animal)
    if game.listening:
        refresh(game)
    for number in range(game.animal_count if game.rules.has_abilities else 0):
        game.marks[number].was_fed = board.is_fed(number)


def _lay_loose(board: Board, trait: int) -> None:
    game = board.game
    if not any(step.kind == LIE_LOOSE for ability in board.rules.traits[trait].abilities for step in ability.steps):
        raise InputError(f"{board.rules.traits[trait].name} has no text that lets it lie loose.")
    piece = game.pieces[game.piece_count]
    piece.trait, piece.card, piece.removed, piece.is_loose = trait, NOBODY, True, True
    game.piece_count += 1
    game.loose_count += 1


def _with_cards(rules: Rules, cards: tuple[Card, ...]) -> Rules:
    return replace(rules, cards=cards, decks=ByPlayers(), cards_in_play=ByPlayers())


def _check_round(case: Case, rules: Rules) -> None:
    if case.round > (rules.rounds or case.round):
        raise InputError(f"round: the game has only {rules.rounds}.")
    if case.round + len(case.deck) // len(case.players) >= MAX_ROUNDS:
        raise InputError(f"round: with this deck the game could pass the limit of {MAX_ROUNDS} rounds. Lower it.")


def _check_size(case: Case, rules: Rules) -> None:
    playable = [*case.deck, *(card for player in case.players for card in (*player.hand, *player.discarded))]
    playable += (card for player in case.players for animal in player.animals.values() for card in animal.under)
    cards = len(playable) + len(case.loose)
    for player in case.players:
        cards += len(player.links) + sum(1 + len(animal.traits) for animal in player.animals.values())
    if cards > most_cards(rules):
        raise InputError(f"{cards} cards in the deck, hands and table are past the limit of {most_cards(rules)}.")
    if len(case.dice) > MAX_SCRIPTED_DICE:
        raise InputError(f"dice: {len(case.dice):,} faces are past the limit of {MAX_SCRIPTED_DICE:,}.")
    names = set(map(card_name, playable))
    kinds = [replace(card, copies=0) for card in rules.cards if card.name in names]
    moves = most_legal_moves(_with_cards(rules, (*kinds, Card("", (), cards))), limits.MIN_PLAYERS)
    if moves > limits.MAX_LEGAL_MOVES + 1:  # the card that stands for the count adds one
        excess = f"could meet {moves:,} legal moves at once, past the limit of {limits.MAX_LEGAL_MOVES:,}"
        raise InputError(f"this position {excess}. Use fewer cards, or fewer kinds of card with a link.")


def _lay_player(board: Board, case: Case, seat: int) -> None:
    game, player = board.game, case.players[seat]
    game.to_move = seat
    game.players[seat].discards = player.discards + len(player.discarded)
    with at(f"P{seat + 1}.discarded"):
        for card in player.discarded:
            put_away(game, board.notation.card(card), seat, NOBODY)
    with at(f"P{seat + 1}.counters"):
        _lay_counters(board, ON_PLAYERS + seat, player.counters)
    with at(f"P{seat + 1}.hand"):
        for card in player.hand:
            add_to_hand(game.players[seat], board.notation.card(card))
    for label, animal in player.animals.items():
        with at(f"animals.{label}.card"):
            number = add_animal(game, seat, NOBODY if animal.card is None else board.notation.card(animal.card))
        with at(f"animals.{label}.traits"):
            for trait in animal.traits:
                _lay_trait(board, board.notation.trait(trait), number)
    for link in player.links:
        with at(f'P{seat + 1}.links: "{printable(link)}"'):
            _lay_link(board, link, seat)
    for label, animal in player.animals.items():
        _lay_stock(board, label, animal)


def _lay_stock(board: Board, label: str, given: CaseAnimal) -> None:
    """Counters, and the cards under it."""
    game, number = board.game, board.notation.animal(label)
    with at(f"animals.{label}.under"):
        if given.under and not game.rules.has_abilities:
            raise InputError("no text of these rules puts a card under an animal.")
        for card in given.under:
            put_away(game, board.notation.card(card), game.animals[number].owner, number)
            game.marks[number].under += 1
    with at(f"animals.{label}.counters"):
        _lay_counters(board, number, given.counters)
    with at(f"animals.{label}.card_counters"):
        if given.card_counters:
            _lay_counters(board, ON_PIECES + _holder_of_counters(board, number), given.card_counters)


def _holder_of_counters(board: Board, animal: int) -> int:
    """The first of its cards whose text has counters on "this card"."""
    for number, piece in enumerate(board.game.pieces[: board.game.piece_count]):
        nodes = (node for ability in board.rules.traits[piece.trait].abilities for node in nodes_in(ability))
        if lies_on(piece, animal) and Who(CARD) in nodes:
            return number
    raise InputError('none of its cards has a text with counters on "this card".')


def _lay_counters(board: Board, holder: int, counters: Mapping[str, int]) -> None:
    for name, count in counters.items():
        board.game.counters[holder].of[board.counter(name)] = count


def _lay_trait(board: Board, trait: int, animal: int) -> None:
    name = board.rules.traits[trait].name
    if board.rules.traits[trait].link:
        raise InputError(f'{name} is a link. Give it to the player, as links = ["{name} A B"].')
    if board.rules.traits[trait].played_on == "animal":
        raise InputError(f'{name} is played only as an animal. Give it as card = "{name}".')
    _check_fit(board, trait, animal)
    _add(board, trait, animal, animal)


def _add(board: Board, trait: int, first: int, second: int) -> None:
    game = board.game
    piece = game.pieces[add_trait(game, trait, NOBODY, first, second)]
    if board.rules.traits[trait].played_on == "opponent":
        piece.played_by = (game.to_move + 1) % game.player_count


def _lay_link(board: Board, typed: str, seat: int) -> None:
    trait, labels = board.notation.split_trait(typed.split())
    if not board.rules.traits[trait].link:
        raise InputError(f"{board.rules.traits[trait].name} is no link. List it among an animal's traits.")
    ends = [board.notation.animal(label) for label in labels]
    if len(ends) != 2 or len(set(ends) & set(board.animals(seat))) != 2:
        raise InputError("a link joins two different animals of this player.")
    if any(piece.trait == trait and {piece.animal, piece.partner} == set(ends) for piece in board.pieces_on(ends[0])):
        raise InputError("two animals share at most one link of each kind (rule 3.5).")
    for animal in ends:
        _check_fit(board, trait, animal)
    _add(board, trait, *board.notation.ends(trait, *ends))


def _check_fit(board: Board, trait: int, animal: int) -> None:
    if clash := board.game.animals[animal].traits & board.game.rules.traits[trait].conflicts:
        name, other = board.rules.traits[trait].name, board.rules.traits[clash.bit_length() - 1].name
        raise InputError(f"{name} cannot join an animal that has {other} (rule 3.4).")


def _fill(board: Board, label: str, given: CaseAnimal) -> None:
    animal = board.game.animals[board.notation.animal(label)]
    if given.food > animal.need:
        raise InputError(f"animals.{label}.food: {given.food} is more than its need of {animal.need}.")
    if given.fat > animal.stores:
        raise InputError(f"animals.{label}.fat: {given.fat} is more than the {animal.stores} that its traits store.")
    animal.food, animal.fat = given.food, given.fat
    animal.may_sleep_from = board.game.round + 1 if given.slept else 0
