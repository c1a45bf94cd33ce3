"""What `evobalance replay` does: play one stored game again, and write it out."""

from collections.abc import Sequence
from pathlib import Path

from evobalance.cases.story import Story
from evobalance.cases.writing import case_text, needs_rules_file
from evobalance.config.rules import Rules
from evobalance.config.text_files import shown_path
from evobalance.config.write import rules_text
from evobalance.errors import InputError
from evobalance.experiments.replay import prepare, replayed_arm
from evobalance.running.progress import Progress
from evobalance.running.record import open_record
from evobalance.store.atomic import write_whole
from evobalance.store.manifest import MANIFEST
from evobalance.strategies.files import load_strategy


def replay(folder: Path, game: int, strategies: Sequence[str], html: Path | None, case: Path | None) -> Story:
    record, progress = open_record(folder), Progress()
    job = replayed_arm(record).job
    _check_targets({"--html": html, "--case": case}, folder)
    given = [load_strategy(source, job.rules, job.players) for source in strategies]
    play = prepare(record, game, given, progress.warn)

    from evobalance.running.compiling import announce_compiling  # Numba

    with announce_compiling(progress):
        story = play()
    files = (_page(html, story, job.rules) if html else {}) | (_case(case, story, job.rules) if case else {})
    for path, text in files.items():
        write_whole(path, text.encode())
        progress.say(f"Wrote {shown_path(path)}")
    return story


def _check_targets(targets: dict[str, Path | None], folder: Path) -> None:
    taken = {(folder / MANIFEST).resolve(): "the result itself"}
    for flag, path in targets.items():
        if path is None:
            continue
        if path.is_dir():
            raise InputError(f"{flag}: {shown_path(path)} is a folder. Name a file.")
        if not path.parent.is_dir():
            raise InputError(f"{flag}: there is no folder {shown_path(path.parent)}.")
        if (user := taken.setdefault(path.resolve(), flag)) != flag:
            raise InputError(f"{flag}: {shown_path(path)} is needed for {user}. Name another file.")


def _page(path: Path, story: Story, rules: Rules) -> dict[Path, str]:
    from evobalance.reports.replay.stepper import replay_page
    from evobalance.reports.setting import rules_in_force

    return {path: replay_page(story, rules_in_force(rules).name)}


def _case(path: Path, story: Story, rules: Rules) -> dict[Path, str]:
    rules_file = path.with_name(f"{path.stem}.rules.toml")
    beside = {rules_file: rules_text(rules)} if needs_rules_file(rules) else {}
    return beside | {path: case_text(story, rules, rules_file.name)}
