"""What the players must know: how to make the deck, the house rules, the food, and what to watch for."""

from collections.abc import Sequence
from dataclasses import dataclass

from evobalance.config.rules import Card, Rules
from evobalance.config.rulesets.table_limits import table_problems
from evobalance.config.schema import TABLE_SIZES
from evobalance.reports.tabletop.print_run import PrintRun
from evobalance.reports.text.house_rules import cards_in_words, food_in_words, house_rules
from evobalance.reports.text.labels import card_label, trait_labels


@dataclass(frozen=True)
class TableSize:
    players: int
    food: str
    cards: str
    is_changed: bool  # from the box


@dataclass(frozen=True)
class PlayersPage:
    taken_out: Sequence[tuple[int, str]]  # copies and name
    put_in: Sequence[tuple[int, str]]
    deck_size: int
    house_rules: Sequence[str]
    sizes: Sequence[TableSize]
    watch_for: Sequence[str]


def players_page(rules: Rules, box: Rules, owned: Rules, run: PrintRun, watch_for: Sequence[str]) -> PlayersPage:
    def listed(cards: Sequence[Card], deck: Rules) -> list[tuple[int, str]]:
        return [(card.copies, card_label(card.name, trait_labels(deck))) for card in cards]

    def size(players: int) -> TableSize:
        ours, theirs = ((food_in_words(one, players), cards_in_words(one, players)) for one in (rules, box))
        return TableSize(players, *ours, is_changed=ours != theirs)

    return PlayersPage(
        listed(run.taken_out, owned),
        listed(run.printed, rules),
        sum(card.copies for card in rules.cards),
        house_rules(box, rules),
        [size(players) for players in TABLE_SIZES if not any(table_problems(rules, players))],
        watch_for,
    )
