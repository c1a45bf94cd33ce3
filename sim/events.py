"""What the engine notes as it plays: events for telling a game, and counts of what each trait did."""

from evobalance.sim.jit.head import bits_in
from evobalance.sim.jit.kernel import kernel
from evobalance.sim.jit.primitives import lowest_bit
from evobalance.sim.state import MAX_EVENTS, Animal, Game
from evobalance.sim.vocabulary import ACTED, ACTED_ON, DID, OPPOSING_TARGETS, OWN_TARGETS


@kernel
def tell(game: Game, kind: int, subject: int, detail: int, amount: int) -> None:
    """Log a consequence of the move in hand.

    kind                  subject  detail                          amount
    DREW                  player   card                            1 if by an ability
    ROLLED                         why                             face
    FOOD_SET                                                       bank
    ROUND_BEGAN           first                                    round
    TOOK_RED, TOOK_BLUE   animal   the link's piece, or NOBODY     tokens that fitted
    TARGETED              prey     hunter
    GOT_POISONED          hunter   prey
    DIED                  animal   fate
    BANKED                player                                   points
    FEEDING_ENDED                                                  bank
    EXTINCTION_CAME
    REACHED, LEFT_TOKEN   animal   the link's piece, or NOBODY
    USED                  animal   row
    BORN                  animal   card                            food
    """
    if game.telling and game.event_count < MAX_EVENTS:
        event = game.events[game.event_count]
        event.kind, event.subject, event.detail, event.amount = kind, subject, detail, amount
        game.event_count += 1


@kernel
def tell_effect(game: Game, effect: int, subject: int, amount: int, other: int, thing: int) -> None:
    """What an ability did. Its part says whether these are animals or players, and `thing` is a trait or a card."""
    if game.telling and game.event_count < MAX_EVENTS:
        event = game.events[game.event_count]
        event.other, event.thing, event.step, event.holder = other, thing, game.step_told, game.holder_told
        tell(game, DID, subject, effect, amount)


@kernel
def add_uses(game: Game, traits: int, use: int, amount: int) -> None:
    for trait in bits_in(traits * game.counting):
        game.uses[trait, use] += amount


@kernel
def credit_traits(game: Game, traits: int, use: int, amount: int) -> None:
    """Count that each of the traits acted once, and to what effect."""
    add_uses(game, traits, ACTED, 1)
    add_uses(game, traits, use, amount)


@kernel
def meet(game: Game, traits: int, how: int, others: int) -> None:
    for trait in bits_in(traits * game.counting):
        for other in bits_in(others):
            game.meetings[how, trait, other] += 1


@kernel
def credit_target(game: Game, traits: int, actor: Animal, target: Animal) -> None:
    add_uses(game, traits, OWN_TARGETS if target.owner == actor.owner else OPPOSING_TARGETS, 1)
    meet(game, traits, ACTED_ON, target.traits)


@kernel
def givers_of(game: Game, power: int) -> int:
    """The traits that give a power."""
    return game.rules.givers[lowest_bit(power)]


@kernel
def givers(game: Game, animal: Animal, power: int) -> int:
    """The animal's traits that give it a power."""
    return animal.traits & givers_of(game, power)


@kernel
def credit(game: Game, animal: Animal, power: int, use: int, amount: int) -> None:
    credit_traits(game, givers(game, animal, power), use, amount)
