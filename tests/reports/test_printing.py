"""Cards for the table, and the page for the players."""

import re
import zlib
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from changed_rules import QUICK, rules_file
from click.testing import CliRunner
from report_pages import PageText, report_of, with_cells

import evobalance
from evobalance.cli.main import cli
from evobalance.config import schema
from evobalance.config.rulesets.load import load_rules
from evobalance.reports.tabletop.watch_list import watch_list
from evobalance.reports.text.house_rules import house_rules
from evobalance.stats.inference import verdicts

MM = 96 / 25.4  # pixels
SAGA = (
    "Once a round, as a free action, if this animal is unfed and this is not the last round, it falls asleep. "
    "When an opponent's animal is about to take a red token, this animal may attack that animal, ignoring Burrowing. "
    "As a defence, if a die shows at least 4, stop the attack. When this animal becomes fed, you get 1 new animal "
    "with 1 food. At the end of the game, if this animal has at least 4 fat, score 10 points."
)
AWKWARD = f"""
deck = {{ "saga/nerves" = 2, "spines/fat_tissue" = 4, fin = 2, "gills/fin/nerves/spines" = 1, giant = 1, pact = 1 }}
traits.saga = {{ text = "{SAGA}", points = 12, extra_food = 10 }}
traits.nerves = {{ label = "Высокочувствительность", text = "When this animal dies, draw two cards." }}
traits.spines = {{ label = "毒刺の甲羅", poisons = true, extra_food = 1 }}
traits.fin = {{ label = "סנפיר גב", protected_unless = "gills" }}
traits.gills.label = "خياشيم"
traits.giant.label = "<script>window.ran=1</script>{"W" * 50}"
traits.pact.link = "blue"
"""
HEIRLOOM = 'deck.heirloom = 3\ntraits.heirloom.text = "When this animal dies, draw two cards."\n'


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def printed(changes, **options):
    return evobalance.print_cards(rules_file(Path(), "design.toml", changes), **options).read_text(encoding="utf-8")


def cards_in(html):
    cards = re.findall(r"<article.*?</article>", html, re.DOTALL)
    return Counter("/".join(re.findall(r'<span dir="auto">(.*?)</span>', card)) for card in cards)


def for_the_players(html):
    return PageText(html[html.index('<div class="players"') :]).text


def test_it_prints_the_new_and_the_changed_cards_and_says_which_to_take_out():
    html = printed(f"{HEIRLOOM}deck.swimming = 10\ndeck.running = 1\ntraits.parasite.extra_food = 1")
    assert cards_in(html) == {"Heirloom": 3, "Swimming": 2, "Parasite/Carnivorous": 4, "Parasite/Fat tissue": 4}
    taken_out = "Take out of each deck 4 × Parasite / Carnivorous 4 × Parasite / Fat tissue 3 × Running Put into"
    assert taken_out in for_the_players(html)
    assert "A deck then has 86 cards." in for_the_players(html)


def test_the_numbers_follow_the_options():
    assert cards_in(printed(HEIRLOOM, players=5)) == {"Heirloom": 6}
    assert cards_in(printed(HEIRLOOM, all_cards=True)).total() == 87
    earlier = rules_file(Path(), "earlier.toml", HEIRLOOM)
    assert cards_in(printed(HEIRLOOM, set=["deck.heirloom=5"], against=earlier)) == {"Heirloom": 2}


def test_an_expansion_is_printed_only_when_it_is_asked_for_by_name():
    Path("mine.toml").write_text(f'extends = "gift_cards"\n{HEIRLOOM}')
    assert cards_in(evobalance.print_cards("mine.toml").read_text(encoding="utf-8")) == {"Heirloom": 3}
    assert cards_in(evobalance.print_cards("gift_cards").read_text(encoding="utf-8")).total() == 18


def test_a_card_has_its_designers_words_and_its_price():
    card = re.search(r"<article.*?</article>", printed(f"{HEIRLOOM}traits.heirloom.extra_food = 2"), re.DOTALL)[0]
    assert PageText(card).text == "3 points Heirloom +2 food When this animal dies, draw two cards. Design"


def test_the_players_get_the_house_rules_and_the_food():
    text = for_the_players(printed('game.hand_limit = 5\nfood.3 = "1d6+4"\ngame.cards_in_play = { 2 = 50 }'))
    assert "A carnivore may not take red tokens from the food bank. After each deal, discard down to 5 cards." in text
    assert "Players 2* 3* 4 5 6 7 8 Food 1 die + 2 1 die + 4 2 dice + 2" in text
    assert "Cards 50 cards of 1 deck 1 deck 1 deck 2 decks" in text


@pytest.mark.parametrize("key", [*schema.SECTIONS["switches"], *schema.SECTIONS["game"]])
def test_every_rule_of_the_game_has_a_sentence(key):
    box = load_rules("publisher")
    if key in schema.SECTIONS["switches"]:
        change = {f"switches.{key}": not getattr(box.switches, key)}
    else:
        values = {
            "first_player": "last_place",
            "decks": 3,
            "cards_in_play": 70,
            "text": "Food left in the bank carries over.",
        }
        change = {f"game.{key}": values.get(key, 7)}
    changed = load_rules("publisher", change)
    for told in (house_rules(box, changed), house_rules(changed, box)):
        assert len(told) == (0 if key in ("decks", "cards_in_play") else 1)  # which the food table has
        assert all(re.fullmatch(r"[A-Z][^_]+ [^_]+\.", sentence) for sentence in told)


def test_what_to_watch_for_comes_from_a_try_of_the_card_as_it_is():
    design = rules_file(Path(), "design.toml", "deck.gold = 4\ntraits.gold.points = 30")
    result = evobalance.try_card(design, games=1000, out="runs/first", **QUICK)
    assert "For the computer players, Gold was too strong with 4 players." in for_the_players(
        printed(design.read_text().partition("\n")[2])
    )
    assert "No computer player has tried" in for_the_players(printed("deck.gold = 4\ntraits.gold.points = 29"))

    rules, older = load_rules("default", ["deck.gold=4", "traits.gold.points=30"]), report_of(result)
    newer = with_cells(older, "trial", "card", {"gold": {"verdict": "fair"}})
    gold = [card for card in rules.cards if card.name == "gold"]
    told = watch_list(replace(rules, hand_limit=5), gold, [newer, older])
    assert [line for line in told if "computer players," in line] == [
        "For the computer players, Gold was fair with 4 players."
    ]
    unsettled = with_cells(older, "trial", "card", {"gold": {"verdict": verdicts.UNCLEAR, "reason": ""}})
    assert "The computer players could not tell whether Gold was fair." in watch_list(rules, gold, [unsettled])


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("At the end of the game, score 2 points.", []),
        ("When this animal dies, score 2 points.", ["a pencil for the points that are scored along the way"]),
        (
            "When the round ends, put 1 age counter on this animal. When it dies, draw 1 card.",
            ["coins or beads as age counters"],
        ),
    ],
)
def test_the_players_are_told_what_the_box_lacks(text, needed):
    page = for_the_players(printed(f'deck.elder = 2\ntraits.elder.text = "{text}"'))
    assert re.findall(r"You also need (.*?)\.", page) == needed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--out", "cards.pdf"], "must end in .html"),
        (["--out", "mine.html"], "holds something other than earlier cards"),
        (["--out", "no/such/folder/cards.html"], "Choose another place"),
        (["--try", "."], "is not a result"),
        (["--players", "9"], "--players"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(arguments, message):
    Path("mine.html").write_text("mine")
    answer = CliRunner().invoke(cli, ["print", "gift_cards", *arguments])
    assert (answer.exit_code, Path("mine.html").read_text()) == (2, "mine")
    assert message in answer.stderr


def test_the_command_writes_over_its_own_page_and_says_when_it_has_no_card():
    answers = [CliRunner().invoke(cli, ["print", rules, "--out", "cards.html"]) for rules in ("gift_cards", "default")]
    assert [answer.exit_code for answer in answers] == [0, 0]
    assert ["no card is new or changed" in answer.stderr for answer in answers] == [False, True]
    assert not cards_in(Path("cards.html").read_text(encoding="utf-8"))


@pytest.fixture
def awkward(tab):
    tab.goto(evobalance.print_cards(rules_file(Path(), "design.toml", AWKWARD)).absolute().as_uri())
    tab.emulate_media(media="print")
    return tab


@pytest.mark.browser
def test_a_card_is_63_by_88_mm_and_all_of_its_text_is_on_it(awkward):
    boxes = [card.bounding_box() for card in awkward.locator(".card").all()]
    assert [(round(box["width"] / MM, 1), round(box["height"] / MM, 1)) for box in boxes] == [(63, 88)] * 11
    spills = """(all) => all.filter((one) => {
        const range = document.createRange();
        range.selectNodeContents(one);
        const [text, frame] = [range, one.closest("header, .frame")].map((part) => part.getBoundingClientRect());
        return text.left < frame.left || text.right > frame.right || text.top < frame.top || text.bottom > frame.bottom;
    }).map((one) => one.textContent)"""
    assert awkward.locator(".face :is(h2 span, p)").evaluate_all(spills) == []
    sizes = awkward.locator(".frame").evaluate_all("all => all.map((one) => +one.style.getPropertyValue('--size'))")
    assert max(sizes) == 10
    assert 5 < min(sizes) < 9
    assert awkward.evaluate("window.ran") is None


@pytest.mark.browser
def test_the_second_trait_is_upside_down_at_the_other_end_and_each_script_runs_its_own_way(awkward):
    card = awkward.locator(".card", has_text="Fat tissue").first
    frame, first, second = (part.bounding_box() for part in card.locator(".frame, header").all())
    assert first["y"] == pytest.approx(frame["y"], abs=1)
    assert second["y"] + second["height"] == pytest.approx(frame["y"] + frame["height"], abs=1)
    assert card.locator(".face").evaluate_all("all => all.map((one) => getComputedStyle(one).rotate)") == [
        "none",
        "180deg",
    ]
    fin = awkward.locator(".face", has_text="סנפיר גב").first.locator("h2 span, .text p, .text bdi")
    assert fin.evaluate_all("all => all.map((one) => getComputedStyle(one).direction)") == ["rtl", "ltr", "rtl"]


@pytest.mark.browser
@pytest.mark.parametrize(("paper", "width", "height"), [("A4", 210, 297), ("Letter", 215.9, 279.4)])
def test_in_a_pdf_the_cut_marks_are_63_and_88_mm_apart_and_on_the_paper(awkward, paper, width, height):
    pdf = awkward.pdf(format=paper)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 3
    corners = cut_marks(pdf)
    for ends, side, step, cards in ((0, width, 63, 3), (1, height, 88, 3)):
        places = [corner[ends] for corner in corners]
        lines = sorted(place for place, times in Counter(places).items() if times >= 8)
        assert [line - lines[0] for line in lines] == pytest.approx([step * n for n in range(cards + 1)], abs=0.15)
        assert lines[0] > 6.4 and lines[-1] < side - 6.4  # what a printer cannot reach


def cut_marks(pdf):
    """The ends of their strokes on the first sheet, in millimetres. They are its longest path."""
    streams = re.findall(rb"/FlateDecode\s*/Length \d+>>\s*stream\r?\n(.*?)endstream", pdf, re.DOTALL)
    sheet = next(text for text in map(zlib.decompress, streams) if b"\n0 -1 m\n" in text)
    matrices, path, longest = [(1, 1, 0, 0)], [], []  # scales and shifts, as none of this is rotated
    for *numbers, operator in filter(None, map(bytes.split, sheet.split(b"\n"))):
        wide, high, right, up = matrices[-1]
        if operator == b"q":
            matrices.append(matrices[-1])
        elif operator == b"Q":
            matrices.pop()
        elif operator == b"cm":
            a, _, _, d, e, f = map(float, numbers)
            matrices[-1] = wide * a, high * d, right + wide * e, up + high * f
        elif operator in (b"m", b"l"):
            x, y = map(float, numbers)
            path.append((round((right + wide * x) / 72 * 25.4, 2), round((up + high * y) / 72 * 25.4, 2)))
        else:
            longest, path = max(longest, path, key=len), []
    return longest
