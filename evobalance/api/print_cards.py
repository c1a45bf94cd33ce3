"""`print_cards`: from rules to a page of cards for the table."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from evobalance.api.inputs import Changes, RulesSource, check_players, listed
from evobalance.config.files.reading import shown_path
from evobalance.config.names import default_label
from evobalance.config.rules import Card, Rules
from evobalance.config.rulesets.box import box_of
from evobalance.config.rulesets.load import check_table, is_preset, load_preset, load_rules, parse_rules
from evobalance.errors import InputError, WorkError
from evobalance.reports.output.cards_page import MARK, render_cards
from evobalance.reports.tabletop.players_page import players_page
from evobalance.reports.tabletop.print_run import print_run
from evobalance.running.progress import Progress
from evobalance.store.atomic import write_whole
from evobalance.store.manifest import MANIFEST, read_manifest

if TYPE_CHECKING:
    from evobalance.reports.report import Report

MOST_TRIES = 10  # that are opened, of those that had one of the cards
_UNNAMED = "New cards"
_USUAL_PLACES = ("*", "studio/*/tries/*/result")  # of results, under runs/

Folder = str | os.PathLike[str]


def print_cards(
    rules: RulesSource,
    out: str | os.PathLike[str] = "cards.html",
    *,
    set: Changes = (),
    all_cards: bool = False,
    against: RulesSource | None = None,
    players: int = 4,
    tries: Folder | Sequence[Folder] | None = None,
    title: str | None = None,
) -> Path:
    """Write the new and changed cards, and a page for the players, as one page to print. Returns its path.

    The keywords are the options of `evobalance print`: `all_cards` is `--all`, and `tries` is `--try`.
    """
    target, loaded = _target(out), load_rules(rules, set)
    check_table(loaded, check_players(players))
    owned = load_rules(against) if against else load_preset("publisher") if is_preset(rules) and not set else None
    folders = _usual_tries(Path(rules)) if tries is None else [_named_try(Path(one)) for one in listed(tries)]
    name = str(title or (_UNNAMED if Path(rules).stem == "rules" else default_label(Path(rules).stem)))
    html, warnings = _page(loaded, name, all_cards, players, folders, owned)
    try:
        write_whole(target, html.encode(errors="replace"))
    except WorkError as error:
        raise InputError(f"--out: {error} Choose another place.") from None
    for warning in warnings:
        Progress().warn(f"Warning: {warning}")
    return target


def cards_page(
    rules: Rules, *, title: str = "", all_cards: bool = False, players: int = 4, tries: Iterable[Path] = ()
) -> str:
    """`tries` are result folders, newest first. Those that cannot be read are passed over."""
    return _page(rules, title or _UNNAMED, all_cards, players, tries, None)[0]


def _page(
    rules: Rules, title: str, all_cards: bool, players: int, tries: Iterable[Path], owned: Rules | None
) -> tuple[str, list[str]]:
    from evobalance.reports.tabletop.watch_list import watch_list  # pandas

    box = box_of(rules)
    run, new = print_run(rules, owned or box), print_run(rules, box).printed
    watch_for = watch_list(rules, new, islice(_reports(tries, new), MOST_TRIES))
    if all_cards:
        run = replace(run, printed=rules.cards, taken_out=())
    cards = [replace(card, copies=card.copies * rules.decks_for(players)) for card in run.printed]
    html, warnings = render_cards(rules, cards, players_page(rules, box, owned or box, run, watch_for), title)
    nothing = "no card is new or changed, so there is only the page for the players. --all prints every card."
    return html, warnings if cards else [nothing]


def _target(out: str | os.PathLike[str]) -> Path:
    path = Path(out)
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f'--out: "{shown_path(path)}" must end in .html. For a PDF, print that page from a browser.')
    try:
        if path.exists() and not (path.is_file() and (MARK.encode() in path.read_bytes() or not path.stat().st_size)):
            raise InputError(f"--out: {shown_path(path)} holds something other than earlier cards. Name another file.")
    except OSError as error:
        raise InputError(f"--out: cannot write {shown_path(path)}: {error.strerror}.") from None
    return path


def _named_try(folder: Path) -> Path:
    manifest = read_manifest(folder)
    if manifest.kind != "try" or not manifest.progress.finished:
        raise InputError(f"--try: {shown_path(folder)} holds no finished try. Name the folder that `try` printed.")
    return folder


def _usual_tries(rules: Path) -> list[Path]:
    """Those under runs/, and the one that wrote this rules file."""
    manifests = [file for place in _USUAL_PLACES for file in Path("runs").glob(f"{place}/{MANIFEST}")]
    manifests += rules.parent.glob(MANIFEST)
    return [file.parent for file in sorted(manifests, key=lambda file: file.stat().st_mtime, reverse=True)]


def _reports(folders: Iterable[Path], cards: Sequence[Card]) -> Iterator["Report"]:
    """Of the finished tries that had any of these cards."""
    from evobalance.api.result import load

    names = {card.name for card in cards}
    for folder in folders:
        with suppress(InputError):
            manifest = read_manifest(folder)
            if manifest.kind == "try" and manifest.progress.finished:
                before, *_, tried = map(parse_rules, manifest.rules.values())
                if any(card.name in names for card in print_run(tried, before).printed):
                    yield load(folder)._contents()
