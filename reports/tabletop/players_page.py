"""What the players must know: how to make the deck, the house rules, the food, and what to watch for."""

from collections.abc import Sequence
from dataclasses import dataclass

from evobalance.config.card_text import parts
from evobalance.config.rules import PLAIN_COUNTER, Card, Rules, counters_in
from evobalance.config.rulesets.table_limits import table_problems
from evobalance.config.schema import TABLE_SIZES
from evobalance.reports.tabletop.print_run import PrintRun
from evobalance.reports.text.house_rules import cards_in_words, food_in_words, house_rules
from evobalance.reports.text.labels import card_label, trait_labels
from evobalance.reports.text.words import listing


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
    needs: Sequence[str]  # that the box lacks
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
        _needs(rules),
        house_rules(box, rules),
        [size(players) for players in TABLE_SIZES if not any(table_problems(rules, players))],
        watch_for,
    )


def _needs(rules: Rules) -> list[str]:
    in_play = [one for one in rules.traits_and_game if one.name in rules.printed or one not in rules.traits]
    names = [name or PLAIN_COUNTER for name in counters_in(in_play)]
    abilities = [ability for trait in in_play for ability in trait.abilities if ability.trigger != parts.GAME_ENDS]
    needs = [f"coins or beads as {listing(names, len(names))} counters"] if names else []
    if any(step.kind == parts.SCORE for ability in abilities for step in ability.effect.chain()):
        needs.append("a pencil for the points that are scored along the way")
    return needs
