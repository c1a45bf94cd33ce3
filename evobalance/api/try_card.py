"""`try_card`: from a sentence to a verdict and a fix."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from evobalance.api.change_arguments import all_bots, listed_changes, load_lineups, playable_rules, tuning_settings
from evobalance.api.experiment import run_experiment
from evobalance.api.inputs import Changes, RulesSource, StrategySources, TableSizes, sizes_text, table_sizes
from evobalance.api.options import Options, storable, whole_number
from evobalance.api.ranges import Ranges, as_typed, check_allowed, read_factors
from evobalance.api.result import Result
from evobalance.config.limits import MAX_CARDS
from evobalance.config.names import default_label, name_for, normal, printable
from evobalance.config.rules import Rules
from evobalance.config.rulesets.changes import CHANGE_SOURCE
from evobalance.config.rulesets.difference import nearest_preset
from evobalance.config.rulesets.load import check_table, extended_rules, is_preset, load_preset, load_rules
from evobalance.errors import InputError
from evobalance.experiments.changes import try_card as trying
from evobalance.experiments.changes.estimates import Watcher
from evobalance.experiments.changes.factors import Base, Factor
from evobalance.experiments.changes.touched import touched_cards
from evobalance.experiments.changes.try_tables import levers_of
from evobalance.store.saved import Setup

TRY_GAMES = trying.TRY_GAMES
USUAL_COPIES = 4
USUAL_NAME = "new_card"
_EXAMPLE = '--text "When this animal dies, draw 2 cards."'


def try_card(
    design: RulesSource | None = None,
    *,
    text: str | None = None,
    name: str | None = None,
    copies: int | None = None,
    allow: Ranges = (),
    rules: RulesSource | None = None,
    set: Changes = (),
    players: TableSizes = 4,
    strategies: StrategySources = ("expert",),
    no_tune: bool = False,
    tune_games: int | str | None = None,
    on_estimate: Watcher | None = None,
    **options: Unpack[Options],
) -> Result:
    """Is a card fair, and what would make it so? `try_card(text="When this animal dies, draw 2 cards.")`

    Or name a rules file with new or changed cards. The keywords are the options of `evobalance try`; see `simulate`.
    The answer is in `tables["trial"]` and `tables["fixes"]`, and `files["rules.toml"]` holds the first fix.
    `on_estimate` is called with the cards' effects so far, each time that they sharpen.
    """
    sizes, changes, tuning = table_sizes(players), listed_changes(set), tuning_settings(no_tune, tune_games)
    flags: dict[str, Any] = {"": design, "text": text, "name": name, "copies": copies, "rules": rules, "set": set}
    typed = as_typed(allow or (), pairs_are_ranges=True)
    flags |= {"allow": typed, "players": sizes_text(sizes), "strategy": strategies, **tuning}
    of_cards = tuple(change for change in changes if normal(change).startswith(("traits.", "deck.")))
    of_game = tuple(change for change in changes if change not in of_cards)
    if text is None:
        source, without = (rules, None) if design is None else (design, rules)
        base = Base(_file(source, name, copies), changes, sizes, "--allow")
        tried, labels = playable_rules(base.source, changes, sizes), [without or "the game without it", base.source]
        baseline = playable_rules(without, of_game, sizes) if without else _started_from(base.source, of_game, sizes)
    else:
        if design is not None and rules is not None:
            raise InputError("With --text, name the rules that the card joins once: as RULES or with --rules.")
        labels = [design or rules or "default", USUAL_NAME if name is None else name]
        baseline = playable_rules(labels[0], of_game, sizes)
        card = _card(baseline, text, storable(labels[1]), copies)
        base = Base(labels[0], (*of_game, *card, *of_cards), sizes, "--allow")
        tried = _with_card(base, "--text or --set" if of_cards else "--text")

    old, new = map(storable, labels)
    lineups = load_lineups(strategies, baseline, sizes)
    factors = read_factors(typed, "--allow")
    settings = {"allow": [[factor.key, factor.values] for factor in factors], **tuning}
    setup = Setup(
        "try", {old: baseline, f"{new} (2)" if new == old else new: tried}, sizes, all_bots(lineups), settings
    )
    if not touched_cards(baseline, [tried]):
        raise InputError(
            f"{printable(new, 200)} has no new or changed card. For a change of other rules, use `evobalance compare`."
        )
    check_allowed(base, tried, factors)
    allowed = _by_trait(factors, levers_of(setup)) if factors else None
    return run_experiment(
        setup,
        lambda runner: trying.play(runner, setup, lineups, base, allowed, on_estimate),
        options,
        default_games=TRY_GAMES,
        flags=flags,
    )


def _by_trait(factors: Sequence[Factor], levers: Mapping[str, Sequence[str]]) -> dict[str, list[Factor]]:
    """Several cards are mended in one deck, so each key must then be one card's own."""
    found: dict[str, list[Factor]] = {}
    for factor in factors:
        own = [
            trait
            for trait, cards in levers.items()
            if len(levers) == 1
            or factor.key.startswith(f"traits.{trait}.")
            or factor.key.removeprefix("deck.") in cards
        ]
        if not own:
            raise InputError(
                f"--allow {printable(factor.key)}: this is no key of a card that is tried. "
                "Name a key of one of them, or use `evobalance rebalance`."
            )
        found.setdefault(own[0], []).append(factor)
    return found


def _file(source: RulesSource | None, name: str | None, copies: int | None) -> RulesSource:
    if source is None:
        raise InputError(f"Give a card to try, as in {_EXAMPLE} Or name a rules file.")
    if name is not None or copies is not None:
        raise InputError("--name and --copies go with --text. A rules file names and counts its own cards.")
    is_words = isinstance(source, str) and len(source.split()) > 3 and not is_preset(source)
    if is_words and not os.path.exists(source):  # noqa: PTH110 (Path raises on a long name)
        raise InputError(f'There is no file "{printable(str(source))}". To try a sentence, put --text before it.')
    return source


def _started_from(source: RulesSource, changes: Sequence[str], sizes: Sequence[int]) -> Rules:
    rules = load_rules(extended_rules(source) or load_preset(nearest_preset(load_rules(source))), changes)
    for players in sizes:
        check_table(rules, players)
    return rules


def _card(baseline: Rules, text: str, label: str, copies: int | None) -> list[str]:
    """As changes. A name that the rules have already gets the new text, and keeps its cards."""
    if not isinstance(text, str) or not text.strip():
        raise InputError(f"--text is empty. Write what the card does, as in: {_EXAMPLE}")
    if not label.strip():
        raise InputError("--name is empty. Name the card, or leave the option out.")
    key = next((trait.name for trait in baseline.traits if normal(trait.label) == normal(label)), name_for(label))
    changes, is_known = [f"traits.{key}.text={text}"], key in baseline.printed
    if not is_known and label.strip() not in (key, default_label(key)):
        changes.append(f"traits.{key}.label={label}")
    if copies is not None or not is_known:
        count = USUAL_COPIES if copies is None else whole_number(copies, "--copies", 1, MAX_CARDS)
        changes.append(f"deck.{key}={count}")
    return changes


def _with_card(base: Base, options: str) -> Rules:
    try:
        return playable_rules(base.source, base.changes, base.sizes)
    except InputError as error:
        raise InputError(str(error).replace(CHANGE_SOURCE, options)) from None
