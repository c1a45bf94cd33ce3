"""Brings a stored result to today's shape, in memory. Nothing else knows how a result was written before."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from evobalance.config.card_text.trait_text import text_of
from evobalance.config.rules import Rules
from evobalance.config.rulesets.load import parse_rules
from evobalance.stats.changes.compared import measures
from evobalance.stats.changes.fixes import Version
from evobalance.stats.tables.sums import Sums
from evobalance.stats.tables.traits import MEETINGS
from evobalance.store.checkpoints import Checkpoint
from evobalance.store.job import Job
from evobalance.store.manifest import Manifest
from evobalance.stories.story import Json, unfold
from evobalance.strategies.files.upgrade import upgraded_bot
from evobalance.strategies.strategy import table_digest

BLIND_BARS = (
    "The traits’ worths here come from an old method, in which a barred bot did not know of its bar and kept a dead "
    "card. They are too high, by about two thirds. The cards’ effects are not affected. Play it again for true worths."
)
ONE_TUNING = "This older result leaves tuning’s chance out of its intervals: play it again before you trust it."


@dataclass
class Stored:
    """What a result's files hold, and what their reader must be told."""

    manifest: Manifest
    checkpoints: dict[str, Checkpoint]  # by arm
    steps: dict[str, Any]
    caveats: list[str] = field(default_factory=list)  # for its page
    has_other_bots: bool = False  # one of them is known to make other moves now


def upgrade_result(stored: Stored) -> None:
    if stored.manifest.format_version < 3:
        _upgrade_strategies(stored)
        _upgrade_offer(stored)
    if stored.manifest.format_version < 2:
        _upgrade_sums(stored)
        _upgrade_tuning(stored)
        _upgrade_stories(stored)


def _upgrade_strategies(stored: Stored) -> None:
    stored.manifest.strategies = list(map(upgraded_bot, stored.manifest.strategies))
    for checkpoint in stored.checkpoints.values():
        job = checkpoint.job
        job["strategies"] = [_with_table_digest(upgraded_bot(bot), job) for bot in job["strategies"]]
        # `master` had another model of its opponents. Its new moves often end in the same scores, so no row would tell.
        stored.has_other_bots |= any(bot["is_master"] for bot in job["strategies"])


def _upgrade_offer(stored: Stored) -> None:
    """A try made one offer, with a version of each card in it."""
    if stored.manifest.kind != "try" or "decision" not in stored.steps:
        return
    decision, given = stored.steps["decision"], parse_rules(list(stored.manifest.rules.values())[-1])
    measured = [offer for name, offer in stored.steps.items() if name.startswith("offer")]
    decks = {label: text for offer in measured for label, text in offer.items() if label == decision["best"]}
    versions = []
    for label, text in decks.items():
        deck = parse_rules(text)
        for old, new in zip(given.traits, deck.traits, strict=True):
            numbers = {"extra_food": str(new.extra_food), "points": str(new.points)}
            levels = {"text": text_of(new, deck)} if text_of(new, deck) != text_of(old, given) else {}
            kinds = [*levels, *(key for key, value in numbers.items() if value != str(getattr(old, key)))]
            cards = [card.name for card in deck.cards if new.name in card.traits]
            keys = {f"traits.{new.name}.{key}": value for key, value in (levels | numbers).items()}
            versions += [Version(new.name, cards, label, keys, kinds, len(kinds))] if kinds else []
    stored.steps["search"] = {"finalists": decks, "races": [], "versions": versions}
    decision["offers"] = {one.trait: [number] for number, one in enumerate(versions) if decision["proposed"]}


def _with_table_digest(bot: Json, job: Json) -> Json:
    """A bot names the tables that it was tuned for by a hash of their rules' text, which is now written otherwise."""
    then = hashlib.sha256(f"{job['players']} {job['rules']}".encode()).hexdigest()[:16]
    if then not in (bot["tuned_table"] or ""):
        return bot
    now = table_digest(parse_rules(job["rules"]), job["players"])
    return bot | {"tuned_table": bot["tuned_table"].replace(then, now)}


def _upgrade_sums(stored: Stored) -> None:
    jobs = {name: Job.from_json(checkpoint.job) for name, checkpoint in stored.checkpoints.items()}
    for name, job in jobs.items():
        old = stored.checkpoints[name]
        stored.checkpoints[name] = replace(old, whole=_sums(old.sums, job), tail={})
    if any(job.setting.has_bars for job in jobs.values()):
        stored.caveats.append(BLIND_BARS)


def _sums(sums: Sums, job: Job) -> Sums:
    if not sums:
        return sums
    traits = len(job.rules.traits)
    sums = sums | {"trait_meetings": np.zeros((len(MEETINGS), traits, traits), np.int64)}
    if job.random_bar:  # it fell on the traits that are on no card too, and lost nothing there
        scale = np.array([*[1] * len(job.bars), traits / len(job.setting.random_bars)])
        # The diagonal term scales the two made-up games that `worths` adds under each bar.
        sums["bar_losses"] = sums["bar_losses"] * scale
        sums["bar_loss_products"] = sums["bar_loss_products"] * np.outer(scale, scale) + np.diag(2 * (scale**2 - 1))
    return sums


def _upgrade_tuning(stored: Stored) -> None:
    """Each rule set had one tuning. In each stage the baseline had a second, to show how far tuning moves a measure."""
    if "tuning" not in stored.steps:
        return
    drifts = {}
    for name in [name for name in stored.checkpoints if name.endswith("-noise")]:
        stage, again = name.removesuffix("-noise"), stored.checkpoints.pop(name)
        stored.checkpoints[f"drift-{stage}"] = again  # its games count, but belong to no stage
        stored.manifest.progress.arms[f"drift-{stage}"] = stored.manifest.progress.arms.pop(name)
        first = stored.checkpoints.get(f"{stage}-0")
        if first and first.games and again.games:
            one, other = (measures(Job.from_json(arm.job).setting, arm.sums, []) for arm in (first, again))
            drifts[stage] = {metric: abs(other[metric].value - one[metric].value) for metric in one.keys() & other}
    stored.steps["tuning"] |= {"tunings": 1, "drifts": drifts}
    if stored.steps["tuning"]["bots"]:
        stored.caveats.append(ONE_TUNING)


def _upgrade_stories(stored: Stored) -> None:
    kept = stored.steps.get("stories")
    if kept and kept["arm"] in stored.checkpoints:
        rules = parse_rules(stored.checkpoints[kept["arm"]].job["rules"])
        for story in kept["stories"]:
            _upgrade_story(story, rules)


def _upgrade_story(story: Json, rules: Rules) -> None:
    points = {trait.name: trait.points for trait in rules.traits}
    story["start"] |= {"loose": [], "at_extinction": False}
    for table in (story["start"], *(step["changes"] for step in story["steps"])):
        for animal in table.get("animals", {}).values():
            if animal["fate"] == "alive":
                cards = [*animal["traits"], *(link["trait"] for link in animal["links"])]
                animal |= {"points": rules.animal_points + sum(points[trait] for trait in cards), "states": []}
    story["steps"][-1]["changes"]["at_extinction"] = True
    after = story["start"]
    for step, before, after in unfold(story):
        purpose = "escape" if step["action"] == "run" else "food"
        step["events"] = [event | {"for": purpose} if event["kind"] == "rolled" else event for event in step["events"]]
        if before["phase"] == "feeding" != after["phase"]:
            step["events"][:0] = {"kind": "feeding_ended", "bank": before["bank"]}, {"kind": "extinction"}
    story["texts"] = {trait.name: text_of(trait, rules) for trait in rules.traits if trait.name in rules.printed}
    story["scores"] = [list(_score_parts(after, int(seat), rules.animal_points, points)) for seat in after["players"]]


def _score_parts(table: Json, seat: int, animal_points: int, points: dict[str, int]) -> Iterator[Json]:
    animals = {label: one for label, one in table["animals"].items() if (one["owner"], one["fate"]) == (seat, "alive")}
    yield {"of": "animals", "copies": len(animals), "points": len(animals) * animal_points}
    cards: Counter[str] = Counter()
    for label, animal in animals.items():
        cards.update([*animal["traits"], *(link["trait"] for link in animal["links"] if label < link["other"])])
    for trait, copies in cards.items():
        yield {"of": "trait", "trait": trait, "copies": copies, "points": copies * points[trait]}


def studio_bot_of_format_2(name: str, rules: Rules, players: int) -> str:
    """The strategy that makes that bot's moves again: a game of the studio then held only the person's own.

    `master` was `expert` until the last round. Card text is weighed otherwise now, so with it the moves can differ.
    """
    if name not in ("expert", "master"):
        return name
    preset = "publisher" if rules.switches.carnivores_take_red else "default"
    return str(Path(__file__).with_name("expert_of_format_2") / f"{preset}-{min(players, 4)}.toml")


def upgraded_studio_try(summary: Json) -> Json:
    """In format 2 it had one table size, no alerts, and for each card at most one offer, in the card's own row."""
    if "fixes" in summary:
        return summary
    cards, fixes = [row | {"players": summary["players"]} for row in summary["cards"]], []
    for row in cards:
        offer = {key.removeprefix("offer_"): value for key, value in row.items() if key.startswith("offer_")}
        if offer["fingerprint"] != row["fingerprint"] and abs(offer["draw_effect"]) <= summary["tolerance"]:
            change = f"{offer['points']:g} point{'' if offer['points'] == 1 else 's'}"
            change += "" if offer["extra_food"] is None else f" and {offer['extra_food']:g} extra food"
            change += ", with another text" if offer["text"] else ""
            fixes.append(row | offer | {"rank": 1, "change": change, "reason": "", "is_store": False})
    return summary | {"players": [summary["players"]], "cards": cards, "fixes": fixes, "alerts": []}
