"""How `expert` plays cards that its training never saw: `make bench-cards`, or `any_card.py pairs` for one part.

Results are kept under runs/any-card; delete it to start afresh.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click
import pandas as pd
from gallery_cards import gallery_texts, with_cards

import evobalance
from evobalance.api.changes import COMPARE_GAMES
from evobalance.api.experiment import run_experiment
from evobalance.config.load import load_rules
from evobalance.config.rules import Rules
from evobalance.experiments.changes.side_by_side import default_tuning_games
from evobalance.experiments.practice import Learner, tuned
from evobalance.running.runner import Runner
from evobalance.store.saved import Setup
from evobalance.strategies.files.loading import load_strategy
from evobalance.strategies.files.writing import strategy_text
from evobalance.strategies.training.schedules import lesson_in

ROOT = Path(__file__).parent.parent
GAMES, TUNED_GAMES = 20_000, 48_000

ALWAYS = "it has at most 99 traits"
REWORDED = {
    "tail_loss": f"As a defence, if {ALWAYS}, discard a trait to stop the attack and the attacker gets 1 blue token.",
    "piracy": f"Once a round, as a free action, if this animal is unfed and {ALWAYS}, "
    "it steals 1 token from another unfed animal.",
    "running": f"As a defence, if {ALWAYS} and a die shows at least 4, stop the attack.",
}

# No random card of the training has one of these triggers. In each pair the second is plainly no worse.
BLANK = "This card has no ability of its own."
PAIRS = [
    *(
        (text.format(1), text.format(3))
        for text in (
            "When one of your animals starves, draw {} cards.",
            "When an attack on this animal ends, draw {} cards.",
            "Once a round, when this animal gets a token, score {} points.",
            "Before the food is rolled, another of your animals gets {} blue tokens.",
        )
    ),
    *(
        (BLANK, text)
        for text in (
            "Before the food is rolled, you may discard 2 cards to score 1 point.",
            "When this animal gets a token, you may discard this card to draw 1 card.",
            "When an opponent's animal attacks, you may spend 1 food to draw 1 card.",
            "When an attack on this animal ends, you may discard a trait to get 1 blue token.",
        )
    ),
]
HARMS = [
    "Before the food is rolled, this animal is poisoned.",
    "When this animal gets a token, lose 2 points.",
    "Before the food is rolled, discard 2 cards.",
]


def kept(name: str) -> dict[str, Any]:
    return {"out": ROOT / "runs" / "any-card" / name, "resume": True, "no_report": True, "progress": False}


def played(name: str, changes: Mapping[str, object], **options: Any) -> dict[str, pd.DataFrame]:
    tables = evobalance.simulate(set=changes, **{"games": GAMES, "sums_only": True} | options, **kept(name)).tables
    return {"cards": tables["cards"].set_index("card"), "traits": tables["traits"].set_index("trait")}


def effect(cards: pd.DataFrame, card: str, digits: int = 1) -> str:
    row = cards.loc[card]
    return f"{row.draw_effect:+.{digits}f} ± {(row.draw_effect_high - row.draw_effect_low) / 2:.{digits}f}"


def words() -> None:
    keys, text = (
        played(name, changes)["cards"]
        for name, changes in (("keys", {}), ("words", {f"traits.{name}.text": one for name, one in REWORDED.items()}))
    )
    print("| `draw_effect` | as a key | in other words |\n|---|---|---|")
    for card in REWORDED:
        print(f"| {keys.label[card]} | {effect(keys, card)} | {effect(text, card)} |")


def pairs() -> None:
    print("| card | `draw_effect` | beside | `draw_effect` |\n|---|---|---|---|")
    for start in range(0, len(PAIRS), 2):
        texts = {f"{side}_{n}": PAIRS[n][place] for n in (start, start + 1) for place, side in enumerate("ab")}
        cards = played(f"pairs-{start}", with_cards(texts))["cards"]
        for n in (start, start + 1):
            print(f"| {PAIRS[n][1]} | {effect(cards, f'b_{n}')} | {PAIRS[n][0]} | {effect(cards, f'a_{n}')} |")


def harms() -> None:
    print("| card | % played, if only on own animals | if only on opponents' |\n|---|---|---|")
    for number, text in enumerate(HARMS):
        changes = with_cards({"mine": text, "theirs": f"Play this card on an opponent's animal. {text}"})
        rates = played(f"harm-{number}", changes, games=4000)["traits"].play_rate
        print(f"| {text} | {rates['mine']:.0f} | {rates['theirs']:.0f} |")


def tuning() -> None:
    """One tuning of each length, where `compare` would pool eight of the shorter."""
    print("| card | untuned | default tuning | ten times as much |\n|---|---|---|---|")
    for name, text in gallery_texts().items():
        changes = with_cards({name: text})
        bots = {"untuned": "expert", **tuned_bots(name, load_rules("default", changes))}
        found = [
            played(f"{name}-{effort}", changes, strategies=bot, games=TUNED_GAMES)["cards"]
            for effort, bot in bots.items()
        ]
        print(f"| {found[0].label[name]} | {' | '.join(effect(one, name, 2) for one in found)} |", flush=True)


def tuned_bots(name: str, rules: Rules) -> dict[str, Path]:
    start, usual = load_strategy("expert", rules, 4), default_tuning_games(COMPARE_GAMES, is_general=False)
    efforts = {"usual": usual, "long": 10 * usual}

    def play(runner: Runner) -> None:
        for effort, games in efforts.items():
            [(bot, _)] = tuned(runner, effort, [Learner(start)], [(rules, 4)], lesson_in(rules, 4), games, games)
            runner.write(f"{effort}.toml", strategy_text(bot))

    run_experiment(Setup("tune", {name: rules}, (4,), (start,)), play, kept(name), default_games=usual, flags={})
    return {effort: kept(name)["out"] / f"{effort}.toml" for effort in efforts}


PARTS: dict[str, Callable[[], None]] = {part.__name__: part for part in (words, pairs, harms, tuning)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    for part in parts or PARTS:
        PARTS[part]()
        print(flush=True)


if __name__ == "__main__":
    main()
