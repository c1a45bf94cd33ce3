"""What the page shows on a card for each trait. It is what `print` puts on paper."""

from evobalance.config.card_text.trait_text import text_of
from evobalance.config.rules import Rules, Trait
from evobalance.reports.tabletop import faces
from evobalance.stories.story import Json


def faces_of(rules: Rules) -> dict[str, Json]:
    return {trait.name: face_of(trait, rules) for trait in rules.traits}


def face_of(trait: Trait, rules: Rules) -> Json:
    """`text` is what the editor holds, and `says` what the card shows."""
    printed = faces.face_of(trait, rules)
    words = {"label": trait.label, "text": trait.wording or text_of(trait, rules), "says": printed.text}
    colour = "hidden" if printed.points is None else printed.kind
    return words | {"points": trait.points, "extra_food": trait.extra_food, "colour": colour}
