"""What every result says of itself: its rules, its bots, and the reasons to read it with care."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from evobalance.config.limits import MIN_PLAYERS
from evobalance.config.rules import Rules
from evobalance.config.rulesets.difference import ABSENT, Difference, differences, nearest_preset
from evobalance.config.rulesets.load import load_preset, load_rules
from evobalance.config.rulesets.table_limits import decks_in_words
from evobalance.reports.report import Report
from evobalance.reports.text import words
from evobalance.reports.text.labels import card_label, trait_labels

# What each switch means when it is off, and when it is on.
SWITCHES = {
    "carnivores_take_red": ("carnivores may not take red tokens", "carnivores may take red tokens"),
    "refill_needs_empty_hand": (
        "a player with no animals gets the refill even with cards in hand",
        "the refill needs an empty hand",
    ),
    "empty_bank_ends_feeding": ("feeding goes on with an empty bank", "feeding ends when the bank is empty"),
    "mimicry_once_per_round": ("mimicry works once in each attack", "mimicry works once a round"),
    "food_before_development": ("food is rolled after development", "food is rolled before development"),
    "owner_orders_tokens": ("links resolve in a fixed order", "the owner orders the tokens of links"),
}


@dataclass(frozen=True)
class RulesInForce:
    name: str
    preset: str  # the nearest
    departures: tuple[str, ...]  # from the publisher's rules

    @property
    def text(self) -> str:
        if not self.departures:
            return "The publisher’s rules."
        shown = self.departures[: words.LONGEST_LIST]
        rest = len(self.departures) - len(shown)
        more = f"; and {rest} more, listed under “How to reproduce”" if rest else ""
        return f"{words.capital(self.name)}. Unlike the publisher’s: {'; '.join(shown)}{more}."


@lru_cache(maxsize=8)
def rules_in_force(rules: Rules) -> RulesInForce:
    nearest = nearest_preset(rules)
    changes = len(differences(load_preset(nearest), rules))
    name = f"the {nearest} rules" + (f" with {words.counted(changes, 'change')}" if changes else "")
    return RulesInForce(name, nearest, tuple(changes_in_words(load_rules("publisher"), rules)))


def changes_in_words(old: Rules, new: Rules) -> list[str]:
    labels = trait_labels(old) | trait_labels(new)
    changed, new_traits, new_cards = [], [], []
    for difference in differences(old, new):
        match difference.key.split("."):
            case ["traits", _, "label"]:
                pass
            case ["traits", name] if difference.old == "none":
                new_traits.append(labels[name])
            case ["deck", name] if difference.old == "0":
                new_cards.append(f"{difference.new} × {card_label(name, labels)}")
            case _:
                changed.append(_in_words(difference, labels))
    added = {"trait": new_traits, "card": new_cards}
    return changed + [f"new {noun}{'s' if new[1:] else ''}: {words.listing(new)}" for noun, new in added.items() if new]


def _in_words(difference: Difference, labels: dict[str, str]) -> str:
    section, name, *key = difference.key.split(".")
    values = f"{difference.old} → {difference.new}"
    match section:
        case "switches":
            return SWITCHES[name][difference.new == "true"]
        case "game" if name == "first_player":
            return (
                "the player in last place starts" if difference.new == "last_place" else "the start passes to the left"
            )
        case "game" if name in ("decks", "cards_in_play", "rounds"):
            values = values.replace(ABSENT, "as usual")
        case "food":
            return f"food for {name} players {values}"
        case "deck":
            return f"copies of {card_label(name, labels)} {values}"
        case "traits" if key == ["text"]:
            return f"{labels[name]} reads “{difference.new.removesuffix('.')}”"
        case "traits" if key:
            return f"{labels[name]}’s {key[0].replace('_', ' ')} {values}"
        case "traits":
            return f"no {labels[name]}"
    return f"{name.replace('_', ' ')} {values}"


def players_text(report: Report) -> str:
    return f"{words.listing(map(str, report.players), limit=8)} players"


def bots_text(report: Report) -> str:
    names = list(dict.fromkeys(bot.name for bot in report.bots))
    return f"{words.listing(names)} {'bot' if len(names) == 1 else 'bots'}"


def facts(report: Report) -> list[str]:
    """Games played to tune a bot are not among the games that tables cover, so there may be none of those."""
    games = [f"{report.games:,} {'game' if report.games == 1 else 'games'}"] if report.games else []
    return [*games, players_text(report), *([bots_text(report)] if report.bots else []), f"seed {report.seed}"]


def boxed_game(report: Report) -> str:
    """Most readers own the box, and take the default rules for its rules."""
    if rules_in_force(report.rules).preset != "default":
        return ""
    option = "the preset publisher" if report.kind == "compare" else "--rules publisher"
    return f"For the boxed game, whose best seat can differ, use {option}."


def caveats(report: Report) -> list[str]:
    tuning = [] if report.kind == "tune" else _tuned_elsewhere(report)  # there, the bot is only where tuning starts
    return [*_unfinished(report), *report.warnings, *tuning, *deck_size_caveat(report.rules, report.players)]


def _unfinished(report: Report) -> list[str]:
    if report.planned_games is None:
        return []
    if not report.games:
        return ["Unfinished: this covers only the steps that are done. --resume plays the rest."]
    if report.games >= report.planned_games:
        return [f"Unfinished: this covers the {report.games:,} games played so far. --resume plays the rest."]
    share = words.percent(100 * report.games / report.planned_games)
    covered = f"{report.games:,} of {report.planned_games:,} games ({share})"
    return [f"Unfinished: this covers {covered}. --resume plays the rest."]


def _tuned_elsewhere(report: Report) -> list[str]:
    by_tuning: dict[str, dict[str, None]] = {}
    for bot in report.bots:
        if bot.tuned_for and not bot.is_tuned:
            by_tuning.setdefault(bot.tuned_for, {})[bot.name] = None
    if not by_tuning:
        return []
    told = [
        f"{words.listing(names)} {'was' if len(names) == 1 else 'were'} tuned for {tuning}"
        for tuning, names in by_tuning.items()
    ]
    return [f"Bots may misjudge a game that they were not tuned for: {'; '.join(told)}."]


def deck_size_caveat(rules: Rules, players: Sequence[int]) -> list[str]:
    publisher = load_rules("publisher")
    unusual = [count for count in players if rules.cards_used(count) != publisher.cards_used(count)]
    if not unusual:
        return []
    tables: dict[tuple[int, int, int], list[str]] = {}
    for count in unusual:
        sizes = rules.decks_for(count), rules.cards_used(count), publisher.cards_used(count)
        tables.setdefault(sizes, []).append(str(count))
    size, told = sum(card.copies for card in rules.cards), []
    for (decks, used, usual), counts in tables.items():
        who, cards = f"{words.listing(counts, limit=8)} players", f"{used} cards"
        if used != decks * size:
            told.append(f"{who} use {cards}, not the publisher’s {usual}")
        elif decks == 1 and usual == publisher.cards_used(MIN_PLAYERS):
            told.append(f"the deck has {cards}, not the publisher’s {usual}")
        else:
            told.append(f"{who} use {decks_in_words(decks)}, so {cards} are in play, not the publisher’s {usual}")
    is_more = all(used > usual for _, used, usual in tables)
    follows = "More cards make a longer game" if is_more else "Fewer cards make a shorter game"
    return [f"{words.capital('; '.join(told))}. {follows}, which moves every number here."]
