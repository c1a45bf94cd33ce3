"""How `expert` plays [card text](card-text.md) that it has not practised. The cards' texts are in
`benchmarks/card_text.py`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pieces import Check, Figures, effect, kept, with_cards

import evobalance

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


def played(folder: Path, changes: Mapping[str, object], games: int, table: str = "cards") -> Any:
    """The table of cards or of traits, by their names."""
    found = evobalance.simulate(set=changes, games=games, sums_only=True, **kept(folder)).tables[table]
    return found.set_index(table.removesuffix("s"))


def cards_in_other_words(work: Path, *, games: int = 20_000) -> Figures:
    """Three base cards are given a condition that always holds. The game is then the same, but the bot must read them
    as it reads a new card. Each deck plays {games:,} games, and the cells are the cards' `draw_effect`."""
    usual = played(work / "usual", {}, games)
    reworded = played(work / "reworded", {f"traits.{name}.text": text for name, text in REWORDED.items()}, games)
    for card in REWORDED:
        yield {
            "card": usual.label[card],
            "as usual": effect(usual.loc[card], digits=1),
            "in other words": effect(reworded.loc[card], digits=1),
        }


def unseen_cards(work: Path, *, games: int = 20_000, harm_games: int = 4000) -> Figures:
    """These cards have triggers that no card of the training had. A card and a plainly worse one lie in one deck for
    {games:,} games: the worse gives one card, point or token in place of three, or is blank in place of an optional
    ability. Cards that only harm their animal play {harm_games:,} games."""
    better = 0
    for start in range(0, len(PAIRS), 2):
        numbers = start, start + 1
        texts = {f"{side}_{n}": text for n in numbers for side, text in zip(("worse", "better"), PAIRS[n], strict=True)}
        cards = played(work / f"pairs-{start}", with_cards(texts), games)
        for n in numbers:
            good, poor = cards.loc[f"better_{n}"], cards.loc[f"worse_{n}"]
            better += good.draw_effect > poor.draw_effect
            yield {"card": PAIRS[n][1], "`draw_effect`": effect(good, digits=1), "the worse": effect(poor, digits=1)}
    own, theirs = [], []
    for number, text in enumerate(HARMS):
        changes = with_cards({"own": text, "theirs": f"Play this card on an opponent's animal. {text}"})
        rates = played(work / f"harm-{number}", changes, harm_games, "traits").play_rate
        own.append(rates["own"])
        theirs.append(rates["theirs"])
    yield (
        f"The harmful cards went on an own animal from at most {max(own):.0f}% of their copies, "
        f"and on an opponent's from {min(theirs):.0f} to {max(theirs):.0f}%."
    )
    yield Check("The better card of each pair measures higher", f"{better} of {len(PAIRS)}", better == len(PAIRS))


PIECES = (cards_in_other_words, unseen_cards)
