"""One person's game against bots, on the one engine. It is stored as a seed and the moves."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from pydantic import BaseModel, Field

from evobalance.config.limits import MAX_PLAYERS, MIN_PLAYERS
from evobalance.config.names import find_card
from evobalance.config.rulesets.document import as_written
from evobalance.config.rulesets.load import check_table, parse_rules
from evobalance.errors import InputError
from evobalance.reports.replay.stepper import first_frame, for_script, frames_of
from evobalance.sim.jit.callback import Callback
from evobalance.sim.loop import Seats, play_on, write_deciders
from evobalance.sim.table import new_game, start_game
from evobalance.sim.vocabulary import NOBODY, OVER
from evobalance.store.upgrade import studio_bot_of_format_2
from evobalance.stories.board import Board
from evobalance.stories.recording import Recorder
from evobalance.stories.seen import start_seen_by, steps_seen_by, table_seen_by
from evobalance.stories.story import Json, changed
from evobalance.strategies.deciders import make_decider
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.network.judging import Chances
from evobalance.studio.deck import BOTS
from evobalance.studio.faces import faces_of
from evobalance.studio.moves import move_json
from evobalance.studio.situation import Situation
from evobalance.studio.telling import told_to

YOU = "you"
MOST_DEALS = 20_000  # that are tried for one with the chosen card


class Record(BaseModel):
    rules: str
    seats: Annotated[list[str], Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]  # `YOU`, and bots
    seed: int
    card: str = ""  # that the person starts with
    moves: list[str] = []  # those that the person chose
    steps: list[str] = []  # everybody's, so that the game stays the same when the bots have changed


class Match:
    def __init__(self, record: Record, *, is_of_format_2: bool = False) -> None:
        self.record, self.rules = record, parse_rules(record.rules)
        if record.seats.count(YOU) != 1 or not set(record.seats) <= {YOU, *BOTS}:
            raise InputError(f"A game needs you, and bots of these kinds: {', '.join(BOTS)}.")
        self.seat, self.players = record.seats.index(YOU), len(record.seats)
        check_table(self.rules, self.players)
        self._game, self._seats = new_game(self.rules, self.players), Seats.new()
        self._secrets = {trait.name for trait in self.rules.traits if trait.played_on == "animal"}
        self._judge = Chances(self.rules, self.players)
        self._number = self._deal_with(record.card)
        if is_of_format_2:
            self._seat_bots([studio_bot_of_format_2(name, self.rules, self.players) for name in record.seats])
            self._catch_up()
        self._seat_bots(record.seats)
        self._catch_up()

    @property
    def is_over(self) -> bool:
        return self._game.phase == OVER

    @property
    def steps(self) -> int:
        return len(self._recorder.steps)

    def decider(self, name: str) -> Callback:
        return make_decider(load_strategy(name, self.rules, self.players), self.rules, self.players)

    def play(self, move: str) -> None:
        if (legal := self._legal(move)) is None:
            raise InputError("That move is not open now.")
        try:
            self._make(legal)
        except InputError:  # cards that set one another off without end leave the game in mid-move
            self._catch_up()
            raise
        self.record.moves.append(move)
        self._note_steps()

    def undo(self) -> None:
        if not self.record.moves:
            raise InputError("There is no move of yours to take back.")
        self.record.moves.pop()
        self._catch_up()

    def hint(self) -> str:
        return self._board.notation.write(self.masters_move())

    def masters_move(self) -> int:
        """Always the same in one position: the lots that it draws from this seat's stream are put back."""
        if self.is_over:
            raise InputError("The game is over.")
        self._board.legal_moves()
        player = self._game.players[self.seat]
        stream, move = player.stream, self._master.function(self._game, self._master.own)
        player.stream = stream
        return move

    def replay(self) -> Iterator[tuple[Board, int]]:
        """From the deal on. Stops before each move that the person chose, with the board and that move.

        A record that this version cannot follow to its end is cut where it fails.
        """
        self._board = Board(self._game, self.rules)
        self._recorder = Recorder.of_new_game(self._board, self.record.seed, self._number)
        self._story = self._recorder.story(strategies=self.record.seats)
        self._table, self._told = self._story["start"], 0
        seen = start_seen_by(self.seat + 1, self._story)
        self._shown, self._frames = seen["start"], told_to(self.seat + 1, [first_frame(self._story | seen)])
        self._chances = [self._judge.of(self._game)]
        self._let_others_move()
        for number, typed in enumerate(self.record.moves):
            if (move := self._legal(typed)) is None:
                del self.record.moves[number:]
                break
            yield self._board, move
            self._make(move)
        self._note_steps()

    def story(self) -> Json:
        """All of it, with every hand open."""
        facts = {"game": self._number, "seed": self.record.seed, "strategies": self.record.seats}
        return self._recorder.story(**facts, chances=self._chances)

    def to_json(self) -> Json:
        """Until the game is over, only what the person's seat may see."""
        about = {"seat": self.seat + 1, "is_over": self.is_over, "played": len(self.record.moves)}
        view = {"you": self.seat + 1, "faces": self._faces, "face_down": self._face_down()}
        if not self.rules.switches.food_before_development:
            view["food"] = str(as_written(self.rules.food_for(self.players)))
        if self.is_over:
            story = for_script(self.story())
            news_from = sum(frame["step"] <= self._old_steps for frame in story["frames"])
            view |= {"frames": told_to(self.seat + 1, story["frames"]), "news_from": news_from}
            return about | {"story": story | view, "moves": [], "question": None}
        story = {key: self._story[key] for key in ("labels", "texts", "strategies")}
        story |= {"start": table_seen_by(self.seat + 1, self._story["start"]), "frames": self._frames, "wins": None}
        story |= view | {"news_from": self._news_from}
        moves = [move_json(self._board, move) for move in self._board.legal_moves()]
        return about | {"story": story, "moves": moves, "question": Situation(self._board).question()}

    @cached_property
    def _faces(self) -> Json:
        printed = self.rules.printed
        named = {name for trait in self.rules.traits if trait.name in printed for name in trait.named}
        return {name: face for name, face in faces_of(self.rules).items() if name in printed | named}

    def _face_down(self) -> dict[str, list[str]]:
        """By the person's animal, the traits that work while its card lies face down."""
        game, found = self._game, {}
        for number in self._board.animals(self.seat) if self._secrets else ():
            if (card := game.animals[number].card) != NOBODY and not game.marks[number].is_turned:
                traits = self.rules.cards[card].traits
                found[self._board.notation.labels[number]] = [trait for trait in traits if trait in self._secrets]
        return found

    @cached_property
    def _master(self) -> Callback:
        return self.decider("master")

    def _seat_bots(self, names: list[str]) -> None:
        bots = {name: self.decider(name) for name in names if name != YOU}
        self._bots = [bots.get(name) or next(iter(bots.values())) for name in names]  # yours is never asked
        write_deciders(self._seats.deciders, self._bots)

    def _deal_with(self, card: str) -> int:
        """The number of the first game whose deal gives the person that card."""
        wanted = find_card(self.rules, card) if card else None
        for number in range(MOST_DEALS):
            start_game(self._game, self.record.seed, number)
            if wanted is None or self._game.players[self.seat].hand[wanted]:
                return number
        raise InputError("No deal gave you that card.")

    def _catch_up(self) -> None:
        for _ in self.replay():
            pass

    def _note_steps(self) -> None:
        self.record.steps = [step["move"] for step in self._recorder.steps]

    def _legal(self, typed: str) -> int | None:
        moves = [] if self.is_over else self._board.legal_moves()
        return next((move for move in moves if self._board.notation.write(move) == typed), None)

    def _make(self, move: int) -> None:
        self._board.make(move)
        self._note_move()
        self._let_others_move()

    def _let_others_move(self) -> None:
        """And the person's forced moves make themselves."""
        game, made = self._game, self.record.steps
        while not self.is_over and (game.to_move != self.seat or len(self._board.legal_moves()) == 1):
            if game.to_move == self.seat:
                self._board.make(self._board.legal_moves()[0])
            elif self.steps < len(made) and (move := self._legal(made[self.steps])) is not None:
                self._board.make(move)
            else:
                play_on(game, self._seats, 1)
            self._note_move()
        self._tell_news()

    def _note_move(self) -> None:
        self._recorder.note_move()
        self._chances.append(self._judge.of(self._game))

    def _tell_news(self) -> None:
        steps, seat = self._recorder.steps[self._told :], self.seat + 1
        news = {
            "start": table_seen_by(seat, self._table),
            "steps": steps_seen_by(seat, steps, self._table, self._secrets),
        }
        for step in steps:
            self._table = changed(self._table, step["changes"])
        self._old_steps, self._told, self._news_from = self._told, len(self._recorder.steps), len(self._frames)
        if not self.is_over:
            frames, self._shown = frames_of(self._story | news, self._shown)
            self._frames += told_to(seat, frames)
