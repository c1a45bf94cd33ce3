"""A strategy as a file that a designer can read and edit."""

import tomli_w

from evobalance.strategies.policy.layout import GROUPS, MEANINGS
from evobalance.strategies.strategy import Strategy

_JUDGEMENT_NOTE = """
# Learned by tuning: a small network that shifts the weights above to suit the situation.
# The weights were tuned together with it, so change them by steps and leave these rows alone.
[judgement]"""


def strategy_text(strategy: Strategy) -> str:
    settings = {
        name: getattr(strategy, name) for name in ("name", "description", "playouts", "tuned_for", "tuned_table")
    }
    lines = [tomli_w.dumps({name: value for name, value in settings.items() if value}).rstrip()]
    for name, group in GROUPS.items():
        if group.about:
            lines.append(f"\n[{name}] # {group.about}")
            for field in group.fields:
                lines.append(
                    f"{field} = {strategy.weights.get(f'{name}.{field}', 0.0)!r} # {MEANINGS[f'{name}.{field}']}"
                )
    if strategy.judgement:
        lines.append(_JUDGEMENT_NOTE)
        lines += [f"{name} = [{','.join(map(repr, row))}]" for name, row in strategy.judgement.items()]
    return "\n".join(lines) + "\n"
