"""Fixtures for tests marked `browser`: import both into a conftest or a test file, and ask for `tab`."""

import shutil

import pytest


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    installed = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed)


@pytest.fixture
def tab(chromium):
    """A script error in the page fails the test."""
    errors = []
    with chromium.new_context(offline=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []
