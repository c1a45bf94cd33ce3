"""Strategies as TOML files, as people type and save them."""

from dataclasses import replace

import numpy as np
import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from result_checks import simulate

from evobalance import InputError
from evobalance.config.limits import MAX_EXTENDS
from evobalance.config.rulesets.load import load_rules
from evobalance.strategies.files.loading import built_in_strategies, load_strategy
from evobalance.strategies.files.writing import strategy_text
from evobalance.strategies.heuristic.matrix import matrix_of, strategy_of
from evobalance.strategies.heuristic.policy.layout import POLICY
from evobalance.strategies.strategy import Strategy

RULES = load_rules("default")
CLEAN = 'extends = "generalist"\ndescription = "Café"\n\n[cards]\nin_hand = 1.5\n\n[eating]\nfed_animal = 3\n'
SEEDED = settings(
    max_examples=150,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def load(source):
    return load_strategy(source, RULES, 4)


@pytest.fixture
def saved(tmp_path):
    def save(content, name="mine.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def refusal(source):
    with pytest.raises(InputError) as caught:
        load(source)
    return str(caught.value)


def test_a_file_changes_the_weights_that_it_names_and_no_others(saved):
    mine = load(saved(CLEAN))
    assert (mine.name, mine.description, mine.kind) == ("mine", "Café", "heuristic")
    assert mine.weights == load("generalist").weights | {"cards.in_hand": 1.5, "eating.fed_animal": 3.0}


def test_a_weight_changes_the_play(saved):
    hoarder = saved('extends = "generalist"\ncards.in_hand = 1000\ncards.in_hand_at_the_end = 1000')
    assert simulate(games=5, strategies=[hoarder]).games["score"].max() == 0


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n  ").rstrip(),
        CLEAN.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}"),
        CLEAN.replace('"generalist"', "“Generalist”"),
        CLEAN.replace('"generalist"', "generalist"),
        CLEAN.replace("[cards]", "[Cards]").replace("in_hand", "In-Hand").replace("extends", "EXTENDS"),
        CLEAN.replace("in_hand", '"in hand"'),
        CLEAN.replace("[cards]\n", "cards."),
        CLEAN.replace("[cards]\nin_hand = 1.5", "cards = { in_hand = +1.50 }"),
        CLEAN + "\n[attacking]\n# harm_to_leader = 1\n",
    ],
    ids=range(14),
)
def test_a_file_as_people_save_and_type_it_reads_as_the_clean_one(saved, content):
    assert load(saved(content, "typed/mine.toml")) == load(saved(CLEAN))


def test_all_mistakes_come_at_once_with_the_nearest_names(saved):
    message = refusal(
        saved(
            'extends = "generalst"\ndescripton = "x"\nin_hand = 2\n'
            '[cards]\nin_hnd = 1\nin_hand = "much"\nname = "late"\n'
            "[eating]\nfed_animal = 1,5\n[atacking]\nharm_to_leader = 1\n[eeting]\n"
        )
    )
    for expected in (
        "9 mistakes",
        'mine.toml: extends: unknown strategy "generalst". Did you mean "generalist"?',
        'descripton: unknown key. Did you mean "description"?',
        ': in_hand: unknown key. Did you mean "cards.in_hand"?',
        'cards.in_hnd: unknown key. Did you mean "cards.in_hand"?',
        "cards.in_hand: must be a number",
        "cards.name: move name to the top of the file",
        "line 9: `fed_animal = 1,5` is not valid TOML. Write a decimal point",
        'atacking.harm_to_leader: unknown key. Did you mean "attacking.harm_to_leader"?',
        'eeting: unknown key. Did you mean "eating"?',
    ):
        assert expected in message


@pytest.mark.parametrize(
    ("line", "told"),
    [
        *((f"cards.in_hand = {value}", "must be a number") for value in ("nan", "inf", "1e7", "true", "[1]", "{}")),
        ("cards.in_hand = 1\nCards.In_Hand = 2", "given twice"),
        ("format = 4", "format: must be 1 to 3"),
        ("[traits.piracy]\nlikeing = 1", 'Did you mean "traits.piracy.liking"'),
        ("[network]\n'cards.in_hand' = 'AAAA'", "must be a row as tune wrote it"),
        ("playouts = -1", "playouts: must be 0 to"),
        ('name = "two\\nlines"', "name: must be a short name"),
    ],
)
def test_a_wrong_value_is_refused(saved, line, told):
    assert told in refusal(saved(f'extends = "swarm"\n{line}'))


def test_extends_is_relative_to_the_file_and_the_nearest_weight_wins(saved):
    saved('extends = "swarm"\nname = "base"\ncards.in_hand = 7\neating.fed_animal = 7', "shared/base.toml")
    mine = load(saved("extends = '..\\shared\\base.toml'\ncards.in_hand = 8", "bots/mine.toml"))
    assert mine.name == "mine"
    assert mine.weights == load("swarm").weights | {"cards.in_hand": 8, "eating.fed_animal": 7}


def test_extends_must_lead_to_a_built_in(saved):
    saved('extends = "mine.toml"', "other.toml")
    assert "mine.toml extends itself" in refusal(saved('extends = "other.toml"'))
    assert "mine.toml extends itself" in refusal(saved('extends = "./mine.toml"'))
    assert "mine.toml: extends: " in refusal(saved('extends = "absent.toml"'))
    assert "a plug-in has no weights" in refusal(saved('extends = "bots.py:first"'))
    assert "it has no weights" in refusal(saved(""))
    chain = [saved(f'extends = "{number + 1}.toml"', f"{number}.toml") for number in range(MAX_EXTENDS)]
    saved('extends = "swarm"', f"{MAX_EXTENDS}.toml")
    assert load(chain[1]).weights == load("swarm").weights
    assert "past the limit" in refusal(chain[0])


def test_two_different_strategies_with_one_name_are_not_confused(saved):
    one, other = saved(CLEAN, "a/mine.toml"), saved(CLEAN.replace("1.5", "2"), "b/mine.toml")
    for pair in ([one, other], [saved(CLEAN, "swarm.toml"), "swarm"]):
        with pytest.raises(InputError, match="are both called"):
            simulate(games=1, strategies=pair)
    assert set(simulate(games=1, strategies=[one, one]).games["strategy"]) == {"mine"}


@pytest.mark.parametrize("name", [name for name in built_in_strategies() if name not in ("random", "master")])
def test_a_built_in_is_written_and_read_back_as_it_was(saved, name):
    original = load(name)
    again = load(saved(strategy_text(original)))
    assert original.base or np.array_equal(matrix_of(again, RULES), matrix_of(original, RULES))
    assert replace(again, weights={}) == replace(original, weights={})


@pytest.mark.parametrize("head", ["", "format = 1\n", "format = 2\n"])
@pytest.mark.parametrize("base", ["expert", "rival", "master", "classic"])
def test_named_weights_that_were_set_on_a_tuned_bot_extend_classic_and_the_user_is_told_once(saved, caplog, head, base):
    file = saved(f'{head}extends = "{base}"\n[cards]\nin_hand = 7\n')
    bot, classic = load(file), load("classic")
    assert (bot.weights, bot.network, bot.base) == (classic.weights | {"cards.in_hand": 7}, classic.network, None)
    assert (bot.playouts, bot.is_master) == (load(base).playouts, base == "master")
    assert load(file) == bot
    assert caplog.text.count('so this file extends classic. To say so, write: extends = "classic"') == (
        base != "classic"
    )


def test_a_new_file_that_sets_named_weights_on_a_network_is_told_what_to_write(saved):
    tuned = strategy_text(load("expert"))
    saved(tuned, "tuned.toml")
    for text in ('format = 3\nextends = "expert"\n', 'extends = "tuned.toml"\n', tuned):
        assert 'extends = "classic"' in refusal(saved(f"{text}[cards]\nin_hand = 7\n"))


def test_a_file_that_only_names_a_network_is_that_network(saved, caplog):
    assert (load(saved('extends = "expert"')).kind, load(saved('extends = "rival"')).base) == (
        "network",
        load("rival").base,
    )
    assert load(saved('extends = "expert"\nplayouts = 9')).kind == "search"
    assert not caplog.text


@pytest.mark.parametrize(
    "damage", [lambda text: text[:-9000] + "'''", lambda text: text[:-9000] + "AAAA" + text[-8996:]]
)
def test_a_network_s_damaged_weights_are_refused(saved, damage):
    assert "mine.toml: base.weights: must be as tune wrote it" in refusal(saved(damage(strategy_text(load("expert")))))


def test_a_trait_s_own_weight_counts_for_that_trait_alone(saved):
    bot = load(saved('extends = "generalist"\n[traits.piracy]\nliking = -50\n[traits.unknown]\nliking = 9\n'))
    played = simulate(games=40, strategies=[saved(strategy_text(bot), "again.toml")]).games
    assert played["played:piracy"].sum() == 0 < played["played:tail_loss"].sum()


def test_a_tuned_strategy_is_written_and_read_back_as_it_was(saved):
    matrix = np.random.default_rng(0).normal(size=matrix_of(load("swarm"), RULES).shape).astype(np.float32)
    matrix[..., 0] *= np.isin(range(POLICY.height), [POLICY.named_rows()[name] for name in POLICY.meanings])
    tuned = replace(strategy_of(matrix, RULES), name='Ёж "1"', description="Two\nlines # and more")
    assert load(saved(strategy_text(tuned))) == tuned == Strategy.from_json(tuned.to_json())


KEYS = st.sampled_from(["extends", "name", "playouts", "judgement", "cards", "in_hand", *list(POLICY.meanings)[:3]])
LEAVES = st.floats() | st.integers(-5, 10**7) | st.booleans() | st.text(max_size=6) | st.dates()
NAMED = st.sampled_from(["swarm", "search", "mine.toml", ".", "x" * 300, "a\0b.toml"])
VALUES = st.recursive(
    LEAVES | NAMED, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3)
)
DOCUMENTS = st.dictionaries(KEYS | st.text(max_size=4), VALUES, max_size=3).map(tomli_w.dumps)
DAMAGED = st.tuples(st.integers(0, len(CLEAN)), st.binary(max_size=4)).map(
    lambda cut: CLEAN.encode()[: cut[0]] + cut[1] + CLEAN.encode()[cut[0] + 1 :]
)


@pytest.mark.slow
@SEEDED
@given(st.binary() | DAMAGED | DOCUMENTS | NAMED.map(lambda name: tomli_w.dumps({"extends": name})))
def test_any_bytes_give_a_strategy_or_a_refusal_that_names_the_file(saved, content):
    try:
        assert np.isfinite(matrix_of(load(saved(content)), RULES)).all()
    except InputError as error:
        assert "mine.toml" in str(error)
