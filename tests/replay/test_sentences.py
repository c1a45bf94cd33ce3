"""The words for everything that can happen."""

import pytest
from case_boards import played

from evobalance.reports.replay.text import story_lines

EXPANSION = 'rules = "examples/expansion.toml"\n'
FEEDING = EXPANSION + 'phase = "feeding"\n'


def told(text):
    return [line.strip() for line in story_lines(played(text)[1]) if line.startswith("    ")]


@pytest.mark.parametrize(
    ("effect", "sentence"),
    [
        ("the attacker cannot attack this animal until the round ends", "A cannot attack B until the round ends."),
        (
            "this animal cannot be attacked by the attacker in the next round",
            "B cannot be attacked by A in the next round.",
        ),
        (
            "the attacker cannot take red tokens until your next turn",
            "A cannot take red tokens until Player 2's next turn.",
        ),
        (
            "the attacker cannot attack another of your animals until your next turn",
            "A cannot attack D until Player 2's next turn.",
        ),
    ],
)
def test_an_effect_that_lasts_names_whom_it_means(effect, sentence):
    choice = ', "use burrowing B D"' if "another" in effect else ""
    lines = told(f"""{FEEDING}bank = 3
        set.traits.burrowing.text = "When this animal is attacked, {effect}."
        steps = ["attack A B"{choice}]
        player = [
          {{ animals.A.traits = ["carnivorous"], animals.C = {{}} }},
          {{ animals.B.traits = ["burrowing", "running"], animals.D = {{}} }},
        ]""")
    assert sentence in " ".join(lines)


def test_development_and_the_roll():
    assert told(f"""{EXPANSION}dice = [4]
        steps = [
          "animal from piracy", "trait parasite A from parasite/fat_tissue", "trait symbiosis C A from symbiosis",
          "trait trematode C A from trematode/fat_tissue", "trait aedificator C from aedificator", "pass", "pass",
        ]
        player = [
          {{ hand = ["piracy", "symbiosis", "aedificator"], animals.A = {{}} }},
          {{ hand = ["parasite/fat_tissue", "trematode/fat_tissue", "running"], animals.B = {{}} }},
        ]""") == [
        "Player 1 plays animal C (Piracy, face down).",
        "Player 2 plays Parasite on Player 1's A.",
        "Player 1 plays Symbiosis on C and A: C protects A.",
        "Player 2 plays Trematode on Player 1's A and C.",
        "Player 1 plays Aedificator on C.",
        "Player 2 passes, keeping 1 card.",
        "Player 1 passes, with no cards left.",
        "The die shows 4. The bank holds 8 red tokens, 2 of them added by traits.",
    ]


@pytest.mark.parametrize(
    ("move", "sentence"),
    [
        ("feed B", "Player 1 feeds B from the bank (fed). Through Communication with B, C gets 1 red token (fed)."),
        ("burn A 1", "Player 1's A burns 1 fat (1 of 3 food, 1 fat)."),
        ("graze B", "Player 1's B grazes 1 token away, leaving 2."),
        ("pirate B V", "Player 1's B (now fed) steals 1 token from Player 2's V."),
        ("forage C", "Player 1's C forages 1 blue token (fed)."),
        ("hibernate C", "Player 1's C falls asleep for the round."),
    ],
)
def test_an_action(move, sentence):
    assert [sentence] == told(f"""{FEEDING}bank = 3
        deck = ["piracy"]
        steps = ["{move}"]
        [[player]]
        links = ["communication B C"]
        animals.A = {{ traits = ["parasite", "fat_tissue", "fat_tissue"], fat = 2 }}
        animals.B.traits = ["grazing", "piracy"]
        animals.C.traits = ["specialization", "hibernation"]
        [[player]]
        animals.V = {{ traits = ["parasite"], food = 1 }}""")


@pytest.mark.parametrize(
    ("answer", "die", "sentence"),
    [
        ("run", 4, "B runs and rolls 4: it gets away."),
        ("run", 3, "B runs and rolls 3: it does not get away."),
        ("evade", 1, "B evades the attack. A may try again on a later turn."),
        ("drop running", 1, "B uses Tail loss: it drops Running and survives. A gets 1 blue token (1 of 2 food)."),
        (
            "drop cooperation C",
            1,
            "B uses Tail loss: it drops Cooperation, its link with C, and survives. A gets 1 blue token (1 of 2 food).",
        ),
        ("mimic C", 1, "B turns the attack on C. C (Cooperation) is eaten. A gets 2 blue tokens (fed)."),
    ],
)
def test_a_defence(answer, die, sentence):
    assert ["Player 1's A attacks Player 2's B.", sentence] == told(f"""{FEEDING}dice = [{die}]
        steps = ["attack A B", "{answer}"]
        [[player]]
        animals.A.traits = ["carnivorous"]
        [[player]]
        links = ["cooperation B C"]
        animals = {{ B.traits = ["running", "ink_cloud", "tail_loss", "mimicry"], C = {{}} }}""")


def test_a_kill_and_the_end_of_a_round():
    assert told(f"""{FEEDING}deck = ["piracy", "running", "piracy"]
        dice = [1]
        steps = ["attack A P", "run", "scavenge S", "pass", "pass", "pass"]
        player = [
          {{ animals.A.traits = ["carnivorous"] }},
          {{ animals = {{ P.traits = ["poisonous", "running"], S.traits = ["scavenger", "parasite"] }} }},
        ]""")[1:] == [
        "P runs and rolls 1: it does not get away. P (Poisonous, Running) is eaten. A is poisoned. "
        "A gets 2 blue tokens (fed).",
        "Player 2's S scavenges 1 blue token (1 of 3 food).",
        "Player 1's A (Carnivorous) dies of poison.",
        "Player 2's S (Scavenger, Parasite) starves, with 1 of 3 food.",
        "Player 1 draws Piracy ×2.",
        "Player 2 draws Running.",
        "Points: Player 1 has 0 and Player 2 has 0.",
    ]


@pytest.mark.parametrize(
    ("second", "sentence"),
    [
        ("", "Player 1 wins with 2 points."),
        ("animals.B.food = 1, discards = 1", "Player 2 wins with 2 points, breaking the tie by more discards."),
        ("animals.B.food = 1", "Players 1 and 2 share the win, with 2 points and 0 discards each."),
    ],
)
def test_the_outcome(second, sentence):
    assert (
        told(f'{FEEDING}steps = ["pass", "pass"]\nplayer = [{{ animals.A.food = 1 }}, {{ {second} }}]')[-1] == sentence
    )


def test_an_ambush_and_an_anglerfish():
    assert told("""rules = "time_to_fly"
        phase = "feeding"
        bank = 2
        deck = ["piracy"]
        player = [
          { animals = { A.card = "anglerfish", V = {traits = ["viviparous"], food = 1}, S.traits = ["hibernation"] } },
          { animals = { B.traits = ["carnivorous", "ambush", "shell"], C.traits = ["carnivorous", "ambush"] } },
        ]
        steps = [
          "hibernate S", "feed A", "use ambush B", "use anglerfish A", "decline", "decline", "pass",
          "feed C", "pass", "feed V", "decline",
        ]""")[1:] == [
        "Player 1's A reaches for a red token.",
        "Player 2's B uses Ambush. B attacks A.",
        "Player 1's A uses Anglerfish. A is turned over, and gains Carnivorous. The attack is stopped. A attacks B.",
        "Player 2 does not use Shell. B (Carnivorous, Ambush, Shell) is eaten. Shell on Player 2's B takes effect. "
        "Shell lies loose. A gets 2 blue tokens (fed).",
        "Player 2 does not use Ambush. The token that A reached for stays in the bank.",
        "Player 2 feeds C from the bank (1 of 2 food).",
        "Player 1's V reaches for a red token.",
        "Player 2 does not use Ambush. V gets 1 red token (fed). Viviparous on Player 1's V takes effect. "
        "Player 1 gets a new animal, D (Piracy, face down), with 1 food. The bank is empty. "
        "The deck is empty, so this round is the last. S wakes.",
    ]


def test_an_animal_that_a_card_kills_is_not_told_as_poisoned():
    _, story = played("""phase = "feeding"
        bank = 3
        set = { "traits.frail.text" = "When this animal gets a red token, this animal dies.", "deck.frail" = 1 }
        player = [{ animals = { A.traits = ["frail"], B = {} } }, { animals.C = {} }]
        steps = ["feed A"]""")
    assert [event["fate"] for event in story["steps"][0]["events"] if event["kind"] == "died"] == ["killed"]
    assert any(line.endswith("takes effect. A dies.") for line in story_lines(story))
