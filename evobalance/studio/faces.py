"""What the page prints on a card for each trait."""

from evobalance.config.card_text.parts import AS_DEFENCE, ATTACK_NOW, ATTACK_OFTEN, BE_SAFE, IGNORE, OUTWIT, STOP_ATTACK
from evobalance.config.card_text.trait_text import text_of, words_of
from evobalance.config.rules import Rules, Trait
from evobalance.reports.text.labels import trait_in_words
from evobalance.stories.story import Json


def faces_of(rules: Rules) -> dict[str, Json]:
    return {trait.name: face_of(trait, rules) for trait in rules.traits}


def face_of(trait: Trait, rules: Rules) -> Json:
    """`text` is what the editor holds, and `says` what the card shows."""
    text, rule = text_of(trait, rules), trait_in_words(trait, rules)
    is_wordless = not (trait.wording or rule.startswith(text))  # as Sharp vision, which only other cards speak of
    says = rule.partition(";")[0].rstrip(".") + "." if is_wordless else words_of(trait, rules)
    numbers = {"points": trait.points, "extra_food": trait.extra_food}
    return numbers | {
        "label": trait.label,
        "text": trait.wording or text,
        "says": says,
        "colour": _colour(trait, rules),
    }


def _colour(trait: Trait, rules: Rules) -> str:
    """By what it is for, so that a table can be read without its words."""
    is_key = any(trait.name in other.protected_unless for other in rules.traits if other != trait)
    kinds = {step.kind for ability in trait.abilities for step in ability.steps}
    answers = (trait.escape_on, trait.mimics, trait.shed_food is not None, trait.evades, trait.poisons)
    colours = {
        "hidden": trait.played_on == "animal",
        "burden": trait.played_on == "opponent",
        "hunter": trait.kill_food is not None,
        "link": trait.link,
        "defence": any((*answers, trait.protected_unless, trait.protected_when, kinds & {BE_SAFE, STOP_ATTACK}))
        or any(ability.trigger == AS_DEFENCE for ability in trait.abilities),
        "hunting": is_key or trait.steals or kinds & {ATTACK_NOW, ATTACK_OFTEN, IGNORE, OUTWIT},
        "food": any((trait.stores, trait.scavenges, trait.grazes, trait.sleeps, trait.forages, trait.adds_food)),
    }
    return next((colour for colour, applies in colours.items() if applies), "other")
