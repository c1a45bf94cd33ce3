"""What every playing function does: check, claim the folder, play, report."""

import atexit
import os
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from evobalance.api.command import Flags, command_line
from evobalance.api.options import DEFAULT_TOLERANCE, Options, as_folder, check_options, storable
from evobalance.api.result import Result
from evobalance.config.card_text.sentence_rows import sentences_by_row
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.errors import InputError, WorkError
from evobalance.running.pool import Pool, ThisThread, Threads, usable_cores
from evobalance.running.progress import Progress
from evobalance.running.resuming import Size, check_resumable, passed_the_precision, resumed_size
from evobalance.running.runner import Runner
from evobalance.store.folder import PAGE, claim, remove_empty_result
from evobalance.store.manifest import Count, Manifest
from evobalance.store.saved import Setup, how_to_resume, open_saved
from evobalance.store.steps import as_stored
from evobalance.store.writer import ResultWriter

Play = Callable[[Runner], object]


def run_experiment(setup: Setup, play: Play, options: Options, *, default_games: int, flags: Flags) -> Result:
    """`flags` are the function's own arguments, as the command line names them."""
    options = check_options(options)
    for strategy in setup.strategies:
        if strategy.code:
            strategy.code.compiled()  # or refused, before any game is played
    if (out := options.get("out")) is not None:
        if not str(out):
            raise InputError("--out is empty. Name a folder, or leave the option out.")
        return _run_in(as_folder(out), setup, play, options, default_games, flags)
    scratch = Path(tempfile.mkdtemp(prefix="evobalance-"))
    try:
        result = _run_in(scratch, setup, play, options, default_games, flags)
    except BaseException:
        shutil.rmtree(scratch, ignore_errors=True)
        raise
    if result.files:  # their paths outlive the object, as in tune().files["strategy.toml"]
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    else:
        weakref.finalize(result, shutil.rmtree, scratch, ignore_errors=True)
    return result


def _run_in(folder: Path, setup: Setup, play: Play, options: Options, default_games: int, flags: Flags) -> Result:
    is_plain = any(strategy.is_plain_python for strategy in setup.strategies)
    shown = options.get("progress", True)
    progress = Progress(show=False, listener=shown) if callable(shown) else Progress(show=shown, bars=not is_plain)
    keep = "out" in options
    existed = os.path.lexists(folder)
    with claim(folder, resume=options.get("resume", False)) as stored:
        size = _size(options, stored, default_games)
        if stored:
            check_resumable(folder, stored, _manifest(setup, options, stored, size, flags), setup)
            size = resumed_size(folder, stored, size, progress.warn)
        manifest = _manifest(setup, options, stored, size, flags)
        writer = ResultWriter(folder, manifest, progress.warn)
        if stored and manifest != stored:
            writer.begin_work()  # if the old report cannot be removed, run.json stays as it is
        try:
            if manifest != stored:
                writer.save()
            with _pool(setup, options, progress, is_plain) as pool:
                play(Runner(writer, pool, progress))
                if stored and size.precision and passed_the_precision(stored, size.precision, writer.arms.values()):
                    # Only a number of games reproduces this result.
                    size = Size(max(arm.games for arm in writer.arms.values()) * manifest.progress.shared_by)
                    manifest = _manifest(setup, options, manifest, size, flags)
                    writer = ResultWriter(folder, manifest, progress.warn)
                    play(Runner(writer, pool, progress))
            writer.finish()
            progress.finish()
        except BaseException as failure:
            if stored is None and writer.is_empty and isinstance(failure, Exception):
                remove_empty_result(folder, keep_folder=existed)
            elif keep:
                with suppress(WorkError):
                    writer.save()
                failure.add_note(f"What was played is kept. {how_to_resume(folder, manifest)}")
            raise
        result = Result(open_saved(folder.absolute()), temporary=not keep)
        if keep and not options.get("no_report") and not (folder / PAGE).exists():
            result.report()
        return result


def _size(options: Options, stored: Manifest | None, default_games: int) -> Size:
    if stored and "games" not in options and "precision" not in options:
        return Size(stored.games, stored.precision)
    return Size(int(options.get("games") or default_games), options.get("precision"))


def _manifest(setup: Setup, options: Options, stored: Manifest | None, size: Size, flags: Flags) -> Manifest:
    """What is asked now. On resuming, the page's words stay as they were unless given again."""
    values: dict[str, object] = {"tolerance": DEFAULT_TOLERANCE, "title": "", "note": ""}
    if stored:
        values = {key: getattr(stored, key) for key in values}
    values |= {key: value for key, value in options.items() if key in values}
    values |= size._asdict()
    if stored:
        values["progress"] = progress = stored.progress.model_copy(deep=True)
        if size != (stored.games, stored.precision):  # what was planned for the old size binds no more
            progress.arms = {name: Count(games=arm.games, planned=arm.games) for name, arm in progress.arms.items()}
    seed, sums_only = options.get("seed", 0), bool(options.get("sums_only"))
    stop = "precision" if size.precision else "games"
    shared = {stop: values[stop], "seed": seed, "sums_only": sums_only}
    if values["tolerance"] != DEFAULT_TOLERANCE:
        shared["tolerance"] = values["tolerance"]
    return Manifest.model_validate(
        {
            **values,
            "kind": setup.kind,
            "command": command_line(setup.kind, {**flags, **shared}),
            "seed": seed,
            "sums_only": sums_only,
            "players": setup.players,
            "settings": as_stored(dict(setup.settings)),
            "rules": {storable(label): rules_text(rules, with_wording=True) for label, rules in setup.rules.items()},
            "strategies": as_stored([strategy.to_json() for strategy in setup.strategies]),
        }
    )


@contextmanager
def _pool(setup: Setup, options: Options, progress: Progress, is_plain: bool) -> Iterator[Pool]:
    if "scheduler" in options:
        from evobalance.running.cluster import Cluster

        with closing(Cluster(options["scheduler"], progress)) as cluster:
            yield cluster
    else:
        from evobalance.running.compiling import announce_compiling, compile_side_by_side, parts_for

        with (
            announce_compiling(progress),
            closing(ThisThread() if is_plain else Threads(options.get("jobs"))) as threads,
        ):
            practises = setup.kind not in ("run", "balance", "tournament") and not setup.settings.get("no_tune")
            has_text = any(map(sentences_by_row, setup.rules.values()))
            parts = parts_for(setup.strategies, practises=practises, has_text=has_text)
            compile_side_by_side(parts, options.get("jobs") or usable_cores())
            yield threads
