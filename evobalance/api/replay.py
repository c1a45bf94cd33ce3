"""What `evobalance replay` does: play one stored game again, and write it out."""

from collections.abc import Sequence
from pathlib import Path

from evobalance.cases.writing import case_text
from evobalance.config.files.reading import shown_path
from evobalance.config.rules import Rules
from evobalance.errors import InputError
from evobalance.experiments.replay import prepare, replayed_arm
from evobalance.running.progress import Progress
from evobalance.store.atomic import write_whole
from evobalance.store.saved import open_saved
from evobalance.stories.story import Story
from evobalance.strategies.files.loading import load_strategy

_PAGE_MARK = b'<body class="evobalance" data-one-game>'
_CASE_START = b'[[case]]\nname = "game '


def replay(folder: Path, game: int, strategies: Sequence[str], html: Path | None, case: Path | None) -> Story:
    saved, progress = open_saved(folder), Progress()
    job = replayed_arm(saved).job
    for flag, target in (("--html", html), ("--case", case)):
        if target:
            _check_target(flag, target)
    if html and case and html.resolve() == case.resolve():
        raise InputError(f"--case: {shown_path(case)} is needed for --html. Name another file.")
    given = [load_strategy(source, job.rules, job.players) for source in strategies]
    play = prepare(saved, game, given, progress.warn)

    from evobalance.running.compiling import announce_compiling  # Numba

    with announce_compiling(progress):
        story = play()
    files = (_page(html, story, job.rules) if html else {}) | ({case: case_text(story, job.rules)} if case else {})
    for path, text in files.items():
        write_whole(path, text.encode())
        progress.say(f"Wrote {shown_path(path)}")
    return story


def _check_target(flag: str, path: Path) -> None:
    shown = shown_path(path)
    try:
        if path.is_dir():
            raise InputError(f"{flag}: {shown} is a folder. Name a file.")
        if not path.parent.is_dir():
            raise InputError(f"{flag}: there is no folder {shown_path(path.parent)}.")
        if path.exists() and not (path.is_file() and _is_replaceable(flag, path.read_bytes())):
            raise InputError(f"{flag}: {shown} holds something other than an earlier replay. Name another file.")
    except OSError as error:
        raise InputError(f"{flag}: cannot write {shown}: {error.strerror}.") from error


def _is_replaceable(flag: str, content: bytes) -> bool:
    if flag == "--html":
        return not content or _PAGE_MARK in content
    return not content or (content.startswith(_CASE_START) and content.count(b"[[case]]") == 1)


def _page(path: Path, story: Story, rules: Rules) -> dict[Path, str]:
    from evobalance.reports.replay.stepper import replay_page
    from evobalance.reports.text.context import rules_in_force

    return {path: replay_page(story, rules_in_force(rules).name)}
