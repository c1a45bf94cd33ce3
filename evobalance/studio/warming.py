"""Gets the engine ready. Another process compiles it, since compiling would hold up the server's own work."""

import subprocess
import sys
import threading
from collections.abc import Callable, Iterator

from evobalance.config.card_text.trait_text import refusal_of
from evobalance.config.card_text.words import Names
from evobalance.config.rulesets.load import load_preset
from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.garbage import collect_less_often

STAGES = ("engine", "master")  # what is ready, in that order


class Warming:
    def __init__(self) -> None:
        self.ready: list[str] = []
        self._process: subprocess.Popen[str] | None = None

    def start(self, then: Callable[[], None]) -> None:
        """`then` is called when the engine is ready."""
        self._process = subprocess.Popen([sys.executable, "-P", "-m", __name__], stdout=subprocess.PIPE, text=True)
        threading.Thread(target=self._follow, args=(self._process, then), daemon=True).start()

    def stop(self) -> None:
        if self._process:
            self._process.kill()

    def _follow(self, process: "subprocess.Popen[str]", then: Callable[[], None]) -> None:
        """Each stage is loaded from the cache once the other process has put it there."""
        refusal_of("Can't be attacked, mostly.", Names({}))  # or the first keystroke would wait for the parser's tables
        stages = _exercise()
        with process:
            for _ in STAGES:
                if process.stdout and not process.stdout.readline() and process.wait() < 0:
                    return  # it was stopped
                self.ready.append(next(stages))
                if self.ready == [STAGES[0]]:
                    then()


def _exercise() -> Iterator[str]:
    from evobalance.studio.match import YOU, Match, Record  # Numba

    match = Match(Record(rules=rules_text(load_preset("default")), seats=["expert", YOU], seed=0))
    match.play(match.to_json()["moves"][0]["move"])
    while not match.is_over:
        match.play(match.to_json()["moves"][-1]["move"])
    yield STAGES[0]
    match.undo()
    match.hint()
    yield STAGES[1]


if __name__ == "__main__":
    from evobalance.running.compiling import compile_side_by_side  # Numba
    from evobalance.running.pool import usable_cores

    collect_less_often()
    compile_side_by_side({"engine", "network", "chances", "tally"}, usable_cores())
    for stage in _exercise():
        print(stage, flush=True)
