"""Rule 5.13: the scavenger of a kill."""

from evobalance.config.card_text.parts import AS_SCAVENGER, NO_CARRION, USES_TRAIT
from evobalance.sim.abilities.choices import list_uses
from evobalance.sim.abilities.holding import listens
from evobalance.sim.abilities.triggers import notice_use
from evobalance.sim.agenda import add_task, ask_player, drop_task, next_task
from evobalance.sim.animals import animals_of, is_banned, left_of
from evobalance.sim.events import credit, givers
from evobalance.sim.jit.kernel import inlined, kernel, rare
from evobalance.sim.links import can_get_blue, give_blue, text_follows_tokens
from evobalance.sim.moves import action_of, animal_of, offer, pack
from evobalance.sim.state import Animal, Game, Task
from evobalance.sim.vocabulary import (
    ALIVE,
    CALL_SCAVENGERS,
    DECLINE,
    EAT,
    MEAL,
    SCAVENGE,
    SCAVENGES,
    SCAVENGING,
    TOKENS_GAINED,
)


@inlined
def call_scavengers(game: Game, seat: int) -> None:
    task = add_task(game, CALL_SCAVENGERS)
    task.seat, task.count = seat, game.player_count


@kernel
def ask_for_scavenger(game: Game, task: Task) -> None:
    while task.count > 0:
        might = game.players[task.seat].powers & SCAVENGES != 0 or listens(game, AS_SCAVENGER)
        if might and list_scavengers(game, task.seat) > 0:
            ask_player(game, task.seat, SCAVENGING)
            return
        task.seat, task.count = left_of(game, task.seat), task.count - 1
    drop_task(game)


@rare
def may_go_first(game: Game, hunter: Animal) -> bool:
    """Its owner has a scavenger, and a link or an ability could make it matter which of the two eats first."""
    could_matter = hunter.links > 0 or text_follows_tokens(game)
    is_called = not is_banned(game, game.animals[game.prey], NO_CARRION)
    return could_matter and is_called and hunter.fate == ALIVE and list_scavengers(game, hunter.owner) > 0


@kernel
def list_scavengers(game: Game, seat: int) -> int:
    """While the hunter is yet to eat, that is one more move."""
    count = 0
    for number in animals_of(game.players[seat]):
        animal = game.animals[number]
        count = offer(
            game, count, pack(SCAVENGE, number, 0), animal.powers & SCAVENGES != 0 and can_get_blue(game, animal)
        )
    total, is_optional = (
        list_uses(game, count, 1 << AS_SCAVENGER, seat) if listens(game, AS_SCAVENGER) else (count, False)
    )
    if next_task(game).kind == MEAL:
        return offer(game, total, pack(EAT, game.hunter, 0), total > 0)
    return offer(game, total, DECLINE, count == 0 < total and is_optional)


@kernel
def answer_call(game: Game, move: int) -> None:
    """Note that a player has answered. A `use` is then the caller's to make."""
    action, is_early = action_of(move), next_task(game).kind == MEAL
    call = game.tasks[game.task_count - 1 - is_early]
    if is_early:
        next_task(game).step = 0
    if action != EAT:
        call.seat, call.count = left_of(game, call.seat), (call.count - 1) * (action == DECLINE)
    if action == SCAVENGE:
        animal = game.animals[animal_of(move)]
        if listens(game, USES_TRAIT):
            notice_use(game, animal.id, givers(game, animal, SCAVENGES))
        credit(game, animal, SCAVENGES, TOKENS_GAINED, give_blue(game, animal, animal.scavenges))
