"""Pieces on how an untuned `expert` plays cards that were not written for it."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from goal_scripts import script
from pieces import GALLERY, Check, Figures, effect, kept, wins

from evobalance.api.experiment import run_experiment
from evobalance.config.card_text.sentence_rows import sentences_by_row
from evobalance.config.card_text.trait_text import text_of
from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import load_rules
from evobalance.experiments.practice import lesson_in, practised
from evobalance.running.runner import Runner
from evobalance.sim.vocabulary import COPIES_PAID
from evobalance.stats.setting import games_in
from evobalance.stats.tables.run import run_tables
from evobalance.store.job import Job
from evobalance.store.saved import Setup, open_saved
from evobalance.strategies.files.loading import load_strategy

Card = Mapping[str, Any]  # the keys of its trait

SEED = 2011
WRITTEN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
GOALS = WRITTEN["goals"] | WRITTEN["known_goals"]
FROM_THE_GALLERY = {
    "counters_and_time": ("quills", "cocoon"),
    "players_and_choices": ("opportunist", "toll"),
    "moving_cards": ("egg_laying", "cache"),
}
ONLY_AN_ANIMAL = {"text": "Play this card only as an animal."}
CARDS_IN_A_DECK = 4
EVEN, MOST_FOR_A_SCRIPT, MOST_BELOW_AN_ANIMAL = 25, 26, 0.5


def dealing(cards: Mapping[str, Card], copies: int = 4) -> dict[str, object]:
    keys = {f"traits.{name}.{key}": value for name, card in cards.items() for key, value in card.items()}
    return {f"deck.{name}": copies for name in cards} | keys


def printed(card: Card) -> str:
    others = ", ".join(f"`{key} = {value}`" for key, value in card.items() if key != "text")
    return f"{card['text']} ({others})" if others else card["text"]


def played(folder: Path, rules: Rules, one: object, three: object, games: int, practice_games: int = 0) -> Any:
    """The arm in which one bot meets three others, which may practise first. No alerts are looked for."""
    first, other = (load_strategy(source, rules, 4) for source in (one, three))

    def play(runner: Runner) -> None:
        (bot,) = practised(runner, other.name, other, (rules, 4), lesson_in(rules, 4), practice_games, [0])
        runner.play_all({"match": Job(rules, 4, (first, bot, bot, bot), SEED)})

    setup = Setup("tune" if practice_games else "run", {"new": rules}, (4,), (first, other))
    run_experiment(setup, play, kept(folder), default_games=games, flags={})
    return open_saved(folder).arms["match"]


def row_of(bot: str, arm: Any) -> Any:
    return run_tables(arm.setting, arm.sums)["strategies"].set_index("strategy").loc[bot]


def matches(work: Path, cards: Mapping[str, Card], practice_games: int, games: int, least: int) -> Figures:
    even = 0
    for name, card in cards.items():
        rules = load_rules("default", dealing({"new": card}))
        row = row_of("expert", played(work / name, rules, "expert", "classic", games, practice_games))
        even += row.win_rate >= EVEN
        yield {"card": printed(card), "`expert` wins": wins(row)}
    yield Check(f"`expert` wins an even share on {least} of {len(cards)}", f"{even} of {len(cards)}", even >= least)


def unseen_cards(work: Path, *, cards: int = 20, practice_games: int = 4800, games: int = 8000) -> Figures:
    """One untuned `expert` plays {games:,} games against three `classic` bots that have practised the card for
    {practice_games:,} games. The deck has four copies. A model wrote the cards without sight of the bot."""
    chosen = dict(list(WRITTEN["cards"].items())[:cards])
    yield from matches(work, chosen, practice_games, games, least=round(cards * 17 / 20))


def unseen_counters_and_choices(work: Path, *, practice_games: int = 4800, games: int = 8000) -> Figures:
    """The same match, of {games:,} games after {practice_games:,} of practice, on cards of `examples/gallery/` with
    counters, lasting effects, choices and cards that move."""
    cards = {}
    for file, names in FROM_THE_GALLERY.items():
        rules = load_rules(GALLERY / f"{file}.toml")
        cards |= {trait.name: {"text": text_of(trait, rules)} for trait in rules.traits if trait.name in names}
    yield from matches(work, cards, practice_games, games, least=len(cards) - 1)


def prizes_in_100_games(goal: str, arm: Any) -> float:
    """Copies whose last sentence, which gives the prize, came to pass."""
    traits = [trait for trait, _ in sentences_by_row(arm.setting.rules).values()]
    return 100 * dict(zip(traits, arm.sums["sentence_notes"], strict=True))[goal][COPIES_PAID] / games_in(arm.sums)


def unseen_goals(work: Path, *, games: int = 24_000, prize_games: int = 1000) -> Figures:
    """One script of `benchmarks/goal_scripts.py` plays {games:,} games against three untuned `expert` bots. It makes
    the moves that serve the card's goal, and hands all others to `expert`. The deck has four copies. A model wrote the
    unseen cards and their scripts without sight of the bot, whose plans were made with the others in view. The prizes
    are the copies that reach their goal in 100 games between four of one bot, counted in {prize_games:,} games."""
    rates: dict[bool, list[float]] = {True: [], False: []}
    prizes = []
    for name, card in GOALS.items():
        rules = load_rules("default", dealing(GOALS, copies=0) | dealing({name: card}))
        row = row_of("script", played(work / name, rules, script, "expert", games))
        scripts, experts = (
            prizes_in_100_games(name, played(work / f"{name}-{number}", rules, bot, bot, prize_games))
            for number, bot in enumerate((script, "expert"))
        )
        rates[name in WRITTEN["goals"]].append(row.win_rate)
        prizes.append(scripts)
        yield {
            "card": printed(card),
            "unseen": "yes" if name in WRITTEN["goals"] else "no",
            "the script wins": wins(row),
            "prizes of scripts": f"{scripts:.1f}",
            "of `expert`": f"{experts:.1f}",
        }
    for kind, highest in (("an unseen", max(rates[True])), ("another", max(rates[False]))):
        claim = f"No script wins over {MOST_FOR_A_SCRIPT}% with {kind} card"
        yield Check(claim, f"at most {highest:.1f}%", highest <= MOST_FOR_A_SCRIPT)
    yield Check("Each script reaches its goal in some games", f"at least {min(prizes):.1f} prizes", min(prizes) > 0)


def no_worse_than_an_animal(work: Path, *, games: int = 100_000) -> Figures:
    """Any card can be played as an animal, so none should be worse to draw than a card that can be nothing else. Four
    cards with a goal, a harm or no use lie in one deck with such a card, in four copies each. Four untuned `expert`
    bots play {games:,} games with each deck. The cells are `draw_effect`, in pp. The bot's plans were adjusted with
    these figures in view."""
    cards, gaps = list((GOALS | WRITTEN["poor_cards"]).items()), []
    decks = -(-len(cards) // CARDS_IN_A_DECK)
    for number in range(decks):
        deck = dict(cards[number::decks])
        rules = load_rules("default", dealing(deck | {"only_an_animal": ONLY_AN_ANIMAL}))
        arm = played(work / str(number), rules, "expert", "expert", games)
        table = run_tables(arm.setting, arm.sums)["cards"].set_index("card")
        animal = table.loc["only_an_animal"]
        for name, card in deck.items():
            gaps.append(table.draw_effect[name] - animal.draw_effect)
            yield {"card": printed(card), "its effect": effect(table.loc[name]), "only an animal": effect(animal)}
    yield Check(
        f"No card is over {MOST_BELOW_AN_ANIMAL} pp below one that is only an animal",
        f"the least difference is {min(gaps):+.2f} pp".replace("-", "−"),
        all(gap >= -MOST_BELOW_AN_ANIMAL for gap in gaps),
    )


PIECES = (unseen_cards, unseen_counters_and_choices, unseen_goals, no_worse_than_an_animal)
