"""What the player to move is asked, and what follows from each answer, with the animals under their own names."""

import re
from functools import cached_property

from evobalance.config.card_text.ability import ATTACKER, TARGET, THAT, Ability
from evobalance.config.card_text.parts import ESCAPE_SHIFT, WOULD_STARVE, standing_bits
from evobalance.config.card_text.printing import sentence_of
from evobalance.config.card_text.uses import alternative_of
from evobalance.config.dice import FACES
from evobalance.config.limits import MAX_ABILITIES
from evobalance.reports.replay.phrases import count, listing
from evobalance.reports.text.labels import trait_labels
from evobalance.reports.text.words import capital
from evobalance.sim import vocabulary as v
from evobalance.sim.abilities.rows import Row
from evobalance.sim.moves import FOR_AN_OPTION, unpack, unpack_ask, unpack_choices
from evobalance.stories.board import Board
from evobalance.stories.story import Json

_QUESTIONS = {
    v.DEVELOPMENT: "Choose a card to play.",
    v.FEEDING: "Choose an animal to feed or to act with.",
    v.SCAVENGING: "An animal has been eaten. Choose who eats next.",
    v.DISCARDING: "Choose a card to discard.",
    v.ORDERING: "Choose where the next token goes.",
}
_WHOM = {ATTACKER: "the attacker", TARGET: "the target", THAT: "that animal"}


class Situation:
    def __init__(self, board: Board) -> None:
        self.board, self._game = board, board.game

    def question(self) -> Json:
        """`victims` are the animals that an answer would attack."""
        game = self._game
        if game.phase == v.DEFENCE:
            words = f"{self._attack()} Choose your answer."
        elif game.phase == v.CHOOSING and unpack_ask(self._uses[0]):
            words = f"{self._attack()} {self.offered()} asks you to choose.".strip()
        elif game.phase == v.CHOOSING:
            words = f"{self._attack()} Choose how to use {self.offered()}.".strip()
        else:
            words = _QUESTIONS[game.phase]
        victims = {self.victim_of(move) for move in self._uses} - {v.NOBODY}
        return {"words": words, "victims": [self.board.notation.labels[victim] for victim in sorted(victims)]}

    def name(self, animal: int) -> str:
        """With its owner, unless that is the player to move."""
        owner, label = self._game.animals[animal].owner, self.board.notation.labels[animal]
        return label if owner == self._game.to_move else f"Player {owner + 1}'s {label}"

    def offered(self) -> str:
        """The traits that can be used."""
        return listing({self.board.rules.traits_and_game[unpack(move)[2]].label: None for move in self._uses})

    def row_of(self, use: int) -> Row:
        return self._game.rules.rows[unpack(use)[2] * MAX_ABILITIES + unpack_choices(use)[0]]

    def victim_of(self, use: int) -> int:
        """The animal that it attacks without being told which, or NOBODY."""
        row = self.row_of(use)
        return (
            v.NOBODY if row.attack_step == v.NOBODY else self._cast.get(row.steps[row.attack_step].whom.kind, v.NOBODY)
        )

    def what_follows(self, move: int) -> str:
        """Empty where the move's own words say it all."""
        action, _, _, animal, other = unpack(move)
        if action == v.USE:
            return self._sentence(move)
        if self._game.phase == v.DEFENCE:
            return self._after_defence(action, other)
        match action:
            case v.PASS if self._game.phase == v.DEVELOPMENT:
                return "You play no more cards in this round."
            case v.DECLINE if self._ability(self._uses[0]).trigger == WOULD_STARVE:
                return "The animal starves, unless another card saves it."
            case v.DECLINE:
                return "The game goes on without it."
            case v.BURN:
                return f"{self.name(animal)} turns it into food."
            case v.GRAZE:
                return "This takes food out of the bank, and feeds nobody."
            case v.HIBERNATE:
                return f"{self.name(animal)} counts as fed, and cannot eat, in this round."
        return ""

    @cached_property
    def _uses(self) -> list[int]:
        return [move for move in self.board.legal_moves() if unpack(move)[0] == v.USE]

    @cached_property
    def _cast(self) -> dict[int, int]:
        """The animals that the words of a card mean here."""
        game, cast = self._game, {}
        if game.phase == v.DEFENCE:
            cast = {ATTACKER: game.hunter, TARGET: game.prey}
        elif game.phase == v.CHOOSING:
            task = game.tasks[game.task_count - 1]
            cast = {ATTACKER: task.attacker, TARGET: task.target, THAT: task.that}
        return {kind: animal for kind, animal in cast.items() if animal != v.NOBODY}

    def _attack(self) -> str:
        game = self._game
        if not game.open_attack:
            return ""
        hunter, prey = (name if " " in name else f"your {name}" for name in map(self.name, (game.hunter, game.prey)))
        return f"{capital(hunter)} attacks {prey}."

    def _ability(self, use: int) -> Ability:
        return self.board.rules.traits_and_game[unpack(use)[2]].abilities[unpack_choices(use)[0]]

    def _sentence(self, use: int) -> str:
        names = {_WHOM[kind]: self.name(animal) for kind, animal in self._cast.items()}
        if unpack(use)[2] != self._game.rules.game_text:
            names["this animal"] = self.name(unpack(use)[3])
        if unpack_choices(use)[2] != v.NOBODY:
            names.pop(_WHOM[THAT], None)  # it is the chosen one
        ability = self._ability(use)
        if unpack_ask(use) == FOR_AN_OPTION:
            ability = alternative_of(ability, unpack_choices(use)[1])
        sentence = sentence_of(ability, trait_labels(self.board.rules).__getitem__)
        if not names:
            return sentence
        return re.sub("|".join(names), lambda found: names[found[0].lower()], sentence, flags=re.IGNORECASE)

    def _after_defence(self, action: int, other: int) -> str:
        hunter, prey = self.name(self._game.hunter), self.name(self._game.prey)
        match action:
            case v.RUN:
                least = None if self._game.standing & standing_bits(ESCAPE_SHIFT) else self._number_of_prey("escape_on")
                odds = f"On {least} or more ({FACES + 1 - least} in {FACES})" if least else "If it is high enough,"
                return f"Roll a die. {odds} {prey} gets away. Otherwise the attack goes on."
            case v.MIMIC:
                return f"{prey} is spared. {self.name(other)} is eaten, unless it can defend itself."
            case v.EVADE:
                return f"{prey} is spared. {hunter} may attack again on a later turn."
            case v.DROP | v.DROP_LINK:
                tokens = self._number_of_prey("shed_food")
                return f"{prey} survives. {hunter} gets {'food' if tokens is None else count(tokens, 'blue token')}."
        return f"{prey} is eaten."

    def _number_of_prey(self, key: str) -> int | None:
        """None if its traits disagree, since the attacker may be ignoring one of them."""
        traits = (self.board.rules.traits[piece.trait] for piece in self.board.pieces_on(self._game.prey))
        numbers = {getattr(trait, key) for trait in traits} - {None}
        return numbers.pop() if len(numbers) == 1 else None
