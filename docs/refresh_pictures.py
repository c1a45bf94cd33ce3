"""Takes the pictures of the studio again. It needs Chromium and `make test`'s packages, and takes a minute or two.

python docs/refresh_pictures.py
"""

import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

DOCS = Path(__file__).parent
MOVES = 12  # into the game


def take_cards(page: Page) -> None:
    page.get_by_role("button", name="New card").click()
    page.get_by_label("Name").fill("Legacy")
    page.get_by_label("What it does").fill("When this animal dies, draw 2 cards.")
    page.get_by_label("Points", exact=True).fill("6")
    page.get_by_role("checkbox", name="2").uncheck()
    page.locator("#save-and-try").click()
    page.locator("#earlier details").wait_for()
    page.locator("#running").wait_for(state="hidden")
    page.locator("#compiling").wait_for(state="hidden")
    page.locator("#deck .face").first.click()
    page.locator("#estimate .answer-word").wait_for()
    page.evaluate("scrollTo(0, 0)")
    page.screenshot(path=DOCS / "studio.png")


def take_play(page: Page) -> None:
    page.route("**/api/deal", lambda route: route.continue_(post_data=route.request.post_data_json | {"seed": 1}))
    page.get_by_role("link", name="Play").click()
    page.get_by_label("Your first hand has").select_option("legacy")
    page.get_by_role("button", name="Deal").click()
    for _ in range(MOVES):
        page.get_by_role("button", name="Hint", exact=True).click()
        page.get_by_role("button", name="Hint: ").click()
        page.get_by_role("button", name="Hint: ").wait_for(state="detached")
    page.evaluate("scrollTo(0, 0)")
    page.screenshot(path=DOCS / "studio-play.png")


def main() -> None:
    command = [sys.executable, "-P", "-m", "evobalance", "studio", "--no-browser"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1280, "height": 760})
            page.set_default_timeout(600_000)
            page.goto(server.stdout.readline().strip())
            take_cards(page)
            take_play(page)
        finally:
            server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
