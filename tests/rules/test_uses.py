"""What the engine counts of each trait, for the trait profiles of a report."""

import pytest
from case_boards import played

from evobalance.sim import vocabulary as v

USES = {
    v.ACTED: "acted",
    v.ATTACKS_MADE: "attacks",
    v.ATTACKS_STOPPED: "stopped",
    v.ROUNDS_SHELTERED: "sheltered",
    v.TOKENS_GAINED: "tokens",
    v.TOKENS_DENIED: "denied",
    v.ROUNDS_BURDENED: "burdened",
    v.DEATHS: "deaths",
    v.CARDS_GAINED: "cards",
    v.POINTS_BANKED: "points",
    v.OWN_TARGETS: "friends",
    v.OPPOSING_TARGETS: "foes",
}
FEEDING = 'rules = "examples/expansion.toml"\nphase = "feeding"\n'
HUNTER = '{ animals.A.traits = ["carnivorous"] }'


def uses_after(text):
    board, _ = played(text)
    counts = zip(board.rules.traits, board.game.uses.tolist(), strict=False)
    return {trait.name: {USES[use]: n for use, n in enumerate(row) if n} for trait, row in counts if any(row)}


def test_a_kill_counts_for_the_hunter_its_key_the_poison_and_the_scavenger():
    assert uses_after(f"""{FEEDING}
        player = [
          {{ animals.A = {{ traits = ["carnivorous", "sharp_vision", "running"], food = 1 }} }},
          {{ animals.B.traits = ["camouflage", "poisonous"], animals.S.traits = ["scavenger"] }},
        ]
        steps = ["attack A B", "scavenge S"]""") == {
        "carnivorous": {"acted": 1, "attacks": 1, "tokens": 1, "deaths": 1, "foes": 1},  # the second token did not fit
        "sharp_vision": {"acted": 1, "attacks": 1},
        "poisonous": {"acted": 1, "deaths": 1},
        "scavenger": {"acted": 1, "tokens": 1},
    }


@pytest.mark.parametrize(
    ("trait", "answer", "die", "is_stopped", "tokens"),
    [
        ("running", "run", 4, True, 0),
        ("running", "run", 3, False, 2),
        ("mimicry", "mimic C", 1, True, 2),
        ("tail_loss", "drop tail_loss", 1, True, 1),
        ("ink_cloud", "evade", 1, True, 0),
    ],
)
def test_a_defence_counts_when_it_works(trait, answer, die, is_stopped, tokens):
    uses = uses_after(f"""{FEEDING}dice = [{die}]
        player = [{HUNTER}, {{ animals.B.traits = ["{trait}"], animals.C = {{}} }}]
        steps = ["attack A B", "{answer}"]""")
    stand_in = {"friends": 1} if trait == "mimicry" else {}
    gains = {0: {}, 1: {"tokens": 1}, 2: {"tokens": 2, "deaths": 1}}[tokens]
    assert uses.pop("carnivorous") == {"acted": 1, "attacks": 1, "foes": 1} | gains
    assert uses == ({trait: {"acted": 1, "stopped": 1} | stand_in} if is_stopped else {})


@pytest.mark.parametrize(
    ("animal", "move", "expected"),
    [
        ('["parasite", "fat_tissue", "fat_tissue"], fat = 2', "burn A 2", {"fat_tissue": {"acted": 1, "tokens": 2}}),
        ('["parasite", "hibernation"], food = 1', "hibernate A", {"hibernation": {"acted": 1, "tokens": 2}}),
        ('["piracy"]', "pirate A V", {"piracy": {"acted": 1, "tokens": 1, "denied": 1, "foes": 1}}),
        ('["specialization"]', "forage A", {"specialization": {"acted": 1, "tokens": 1}}),
        ('["grazing"]', "graze A", {"grazing": {"acted": 1, "denied": 1}}),
        ('["grazing", "fat_tissue"]', "feed A", {}),
    ],
)
def test_an_action_counts_for_the_trait_that_gives_it(animal, move, expected):
    assert expected == uses_after(f"""{FEEDING}bank = 2
        deck = ["piracy"]
        player = [{{ animals.A = {{ traits = {animal} }} }}, {{ animals.V = {{ traits = ["parasite"], food = 1 }} }}]
        steps = ["{move}"]""")


def test_a_link_counts_the_tokens_that_it_gives_and_not_the_offers_that_lapse():
    assert uses_after(f"""{FEEDING}bank = 2
        steps = ["feed A"]
        [[player]]
        animals = {{ A = {{}}, B = {{}}, C = {{}}, D = {{}}, E = {{}} }}
        links = ["communication A B", "communication A C", "cooperation A D", "cooperation D E"]
        [[player]]""") == {"communication": {"acted": 1, "tokens": 1}, "cooperation": {"acted": 2, "tokens": 2}}


def test_added_food_counts_at_each_roll_while_its_animal_lives():
    assert uses_after(f"""{FEEDING}deck = ["piracy"]
        dice = [1]
        steps = ["pass", "pass", "pass", "pass"]
        [[player]]
        animals.A = {{ traits = ["aedificator", "running"], food = 1 }}
        animals.B = {{ traits = ["aedificator"], food = 1 }}
        [[player]]
        animals.STARVES.traits = ["aedificator"]""") == {"aedificator": {"acted": 2, "tokens": 4}}


def test_a_shelter_counts_once_a_round_and_only_against_an_opponents_carnivore_that_it_keeps_off():
    once = {"acted": 1, "sheltered": 1}
    assert uses_after(f"""{FEEDING}steps = ["pass", "pass"]
        [[player]]
        animals.A.traits = ["carnivorous", "sharp_vision"]
        animals.B.traits = ["carnivorous", "sharp_vision"]
        animals.FRIEND.traits = ["high_body_weight"]
        [[player]]
        animals.SEEN.traits = ["camouflage"]
        animals.FED = {{ traits = ["burrowing", "swimming"], food = 1 }}
        animals.UNFED.traits = ["burrowing"]
        animals.BIRD.traits = ["flight"]
        links = ["symbiosis SEEN UNFED"]""") == dict.fromkeys(["burrowing", "swimming", "flight", "symbiosis"], once)


def test_the_end_of_a_game_keeps_shares_of_the_win_and_what_each_animal_was_worth():
    board, _ = played(f"""{FEEDING}steps = ["pass", "pass", "pass"]
        player = [
          {{ animals.A.food = 1, animals.B = {{}} }},
          {{ animals.C.food = 1, discards = 1 }},
          {{ animals.D.traits = ["parasite", "running"] }},
        ]""")
    assert board.wins() == [0.5, 0.5, 0]
    assert board.game.animals["points"][:4].tolist() == [2, 2, 2, 6]


def test_card_text_counts_when_it_acts_and_when_it_bears_on_an_attack():
    uses = uses_after("""rules = "time_to_fly"
        phase = "feeding"
        set.deck = { thin = 1, frugal = 1, idle = 1 }
        set.traits.thin.text = "A carnivore that eats this animal gets 1 blue token fewer."
        set.traits.frugal.text = "This animal needs 1 token fewer."
        set.traits.idle.text = "This animal ignores Swimming."
        player = [
          { animals.A.traits = ["carnivorous", "intellect", "frugal", "idle"] },
          { animals.B.traits = ["camouflage", "thin", "ink_cloud"] },
        ]
        steps = [
          "attack A B ignoring camouflage", "use ink_cloud B", "pass", "pass", "attack A B", "pass", "pass", "pass",
        ]""")
    assert {name: uses.get(name) for name in ("intellect", "ink_cloud", "thin", "frugal", "idle")} == {
        "intellect": {"acted": 1},
        "ink_cloud": {"acted": 1, "stopped": 1},
        "thin": {"acted": 1},
        "frugal": {"acted": 1},
        "idle": None,
    }


def test_harm_counts_for_the_card_that_does_it():
    uses = uses_after(f"""{FEEDING}steps = ["pass", "pass"]
        player = [{{}}, {{ animals.A = {{ traits = ["parasite"], food = 3 }}, animals.B.traits = ["parasite"] }}]""")
    assert uses == {"parasite": {"burdened": 2, "deaths": 1}}
