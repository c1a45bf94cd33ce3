"""How long the studio takes to answer a move against three `expert` bots, at rest and during a try."""

import json
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

GAMES = 4
CARD = {"kind": "card", "label": "Legacy", "text": "When this animal dies, draw 2 cards.", "copies": "4"}


class Studio:
    def __init__(self, address: str) -> None:
        self._root, _, self._token = address.partition("?token=")

    def ask(self, route: str, **body: object) -> Any:
        content = json.dumps(body).encode() if body else None
        request = Request(f"{self._root}api/{route}", content, {"x-studio-token": self._token})
        with build_opener(ProxyHandler({})).open(request) as answer:
            return json.load(answer)

    def time_moves(self, when: str) -> None:
        lots, seconds = random.Random(0), []
        for seed in range(GAMES):
            game = self.ask("deal", bots=["expert"] * 3, seed=seed)["game"]
            while not game["is_over"]:
                started = time.perf_counter()
                game = self.ask("move", played=game["played"], move=lots.choice(game["moves"])["move"])["game"]
                seconds.append(time.perf_counter() - started)
        median, slowest = 1000 * statistics.median(seconds), 1000 * max(seconds)
        print(f"{len(seconds)} moves {when}: median {median:.0f} ms, slowest {slowest:.0f} ms (at most 100)")


def main() -> None:
    command = [sys.executable, "-P", "-m", "evobalance", "studio", "--no-browser"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            studio = Studio(server.stdout.readline().strip())
            while "master" not in studio.ask("status")["ready"]:
                time.sleep(0.5)
            studio.ask("save", version=studio.ask("cards")["version"], edit=CARD)
            studio.time_moves("at rest")
            studio.ask("try", effort="thorough")
            while not studio.ask("status")["tries"]["running"]["share"]:
                time.sleep(0.5)
            studio.time_moves("during a try")
        finally:
            server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
