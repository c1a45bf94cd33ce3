import pytest
from browser_tab import chromium, tab  # noqa: F401
from report_pages import report_of
from told_once import each_story_told_once  # noqa: F401

import evobalance


@pytest.fixture(scope="session")
def run_report():
    return report_of(evobalance.simulate(games=2000, strategies=["generalist", "random"], seed=1))


@pytest.fixture(scope="session")
def balance_report():
    return report_of(evobalance.balance(games=120, seed=1))


@pytest.fixture(scope="session")
def grid_report():
    return report_of(evobalance.balance(games=40, players=[2, 3], each_strategy=["random", "swarm"], seed=1))


@pytest.fixture(scope="session")
def largest_report():
    """As many traits and kinds of card as the limits allow, with long labels and a long note."""
    new = [f"new_{number}" for number in range(29)]
    changes = {f"traits.{name}.label": f"A long label for {name}" for name in new}
    cards = [*new, *(f"{name}/running" for name in new), *(f"{name}/piracy" for name in new[:22])]
    result = evobalance.balance(games=100, strategies=["random"], set=changes | {f"deck.{card}": 1 for card in cards})
    return report_of(result, title="A title that is long " * 4, note="A note that goes on and on. " * 20)


@pytest.fixture(scope="session")
def awkward_report():
    """Labels that HTML, matplotlib, a spreadsheet or a terminal might take for something other than text."""
    labels = {
        "running": "<script>window.ran=1</script>",
        "mimicry": "$x^$ [bold]y[/z]",
        "piracy": "=1+1",
        "swimming": "Водоплавающее",
        "poisonous": "毒刺",
    }
    changes = {f"traits.{name}.label": label for name, label in labels.items()}
    result = evobalance.simulate(games=200, strategies=["random"], set=changes)
    return report_of(result, title="<i>Title</i> [/]", note="$5 & <b>more \x1b[31m")
