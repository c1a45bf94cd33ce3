"""Whether [`try`](try.md), [`compare` and `rebalance`](changes.md) give the right answer where it is known."""

import tomllib
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import pandas as pd
from pieces import GALLERY, Check, Figures, effect, kept, with_cards

import evobalance
from evobalance.api.changes import COMPARE_GAMES, SEARCH_GAMES
from evobalance.api.try_card import TRY_GAMES
from evobalance.config.card_text.trait_text import text_of
from evobalance.config.rulesets.load import load_rules
from evobalance.config.rulesets.toml_writer import rules_text

UNSEEN = {  # by the gallery's files
    "first_cards": ("curiosity", "living_fossil", "startle", "nursing"),
    "ideas": ("sentinel", "torpor", "plunder"),
    "printed_style": ("spores",),
}
FRESH_SEED = 1018
TOLERANCE, CLOSE = 1, 0.4  # pp

SAME_GAME = '[deck]\nrunning = 0\nagile = 4\n[traits.agile]\nlike = "running"'
MORE_FOOD = "More food (`2d6+5`) lowers `starved_rate`", '[food]\n4 = "2d6+5"', "starved_rate"
NO_POINTS = "Tail loss at 0 points has a lower effect", "[traits.tail_loss]\npoints = 0", "draw_effect:tail_loss"

PLANTED_POINTS = 10
MOVABLE = ("burrowing", "piracy", "running", "swimming")


def unseen_texts() -> dict[str, str]:
    decks = [(load_rules(GALLERY / f"{file}.toml"), names) for file, names in UNSEEN.items()]
    return {one.name: text_of(one, rules) for rules, names in decks for one in rules.traits if one.name in names}


def judged(row: Any, prefix: str = "") -> str:
    return f"{effect(row, f'{prefix}draw_effect')}, {row[f'{prefix}verdict']}"


def offer_of(row: Any) -> str:
    food = "" if pd.isna(row.offer_extra_food) else f"{row.offer_extra_food:.0f} extra food"
    return ", ".join(filter(None, [f"{row.offer_points:.0f} points", food, row.offer_text]))


def try_against_compare(
    work: Path, *, cards: int = 8, try_games: int = TRY_GAMES, compare_games: int = COMPARE_GAMES
) -> Figures:
    """{cards} cards of the gallery that no training saw, each with four copies at 1 point. Each is tried with
    `--games {try_games}`. Then it and its offer play in a `compare` with `--games {compare_games}`, on other seeds. The
    cells are the `draw_effect` and the verdict."""
    gaps, offers, opposite = [], [], 0
    for name, text in list(unseen_texts().items())[:cards]:
        result = evobalance.try_card(text=text, name=name, games=try_games, **kept(work / f"{name}-try"))
        tried, variants = result.tables["trial"].iloc[0], [work / f"{name}.toml"]
        variants[0].write_text(rules_text(load_rules("default", with_cards({name: text}))), encoding="utf-8")
        if tried.verdict != "fair" and abs(tried.offer_draw_effect) <= TOLERANCE:
            variants.append(result.files["rules.toml"])
        result = evobalance.compare("default", *variants, games=compare_games, seed=FRESH_SEED, **kept(work / name))
        compared, *again = (row for _, row in result.tables["cards"].query("card == @name").iterrows())
        gaps.append(compared.draw_effect - tried.draw_effect)
        opposite += {tried.verdict, compared.verdict} == {"strong", "weak"}
        row = {"card": tried.label, "`try`": judged(tried), "`compare`": judged(compared)}
        if tried.reason:
            row["`try`"] += f" ({tried.reason})"
        for offer in again:
            offers.append((tried.offer_draw_effect, offer.draw_effect))
            row |= {"offer": offer_of(tried), "in `try`": judged(tried, "offer_"), "in `compare`": judged(offer)}
        yield row
    lean = f"On average, `compare` less `try` is {mean(gaps):+.1f} pp for the cards"
    if offers:
        lean += f", and {mean(new - old for old, new in offers):+.1f} pp for the offers"
    yield f"{lean}.".replace("-", "−")
    fair, close = sum(abs(new) <= TOLERANCE for _, new in offers), sum(abs(gap) <= CLOSE for gap in gaps)
    yield Check("No verdict is the opposite of the other", f"{opposite} of {cards} are", not opposite)
    yield Check("Every offer measures within the tolerance again", f"{fair} of {len(offers)}", fair == len(offers))
    yield Check(f"Seven cards in eight agree within {CLOSE} pp", f"{close} of {cards}", close >= 7 / 8 * cards)


def changes(folder: Path, variant: str, seed: int, **options: Any) -> pd.DataFrame:
    file = folder.with_suffix(".toml")
    file.write_text(f'extends = "default"\n{variant}\n', encoding="utf-8")
    table = evobalance.compare("default", file, seed=seed, **options, **kept(folder)).tables["changes"]
    return table.dropna(subset="change").assign(seed=seed)


def null_checks(work: Path, seeds: int, **options: Any) -> list[Check]:
    rows = pd.concat(changes(work / str(seed), SAME_GAME, seed, **options) for seed in range(1, seeds + 1))
    claims = rows[rows.change_verdict.isin(["higher", "lower"])].seed.nunique()
    checks = [Check("At most one comparison in ten claims a change", f"{claims} of {seeds}", claims <= seeds / 10)]
    covers = (rows.change_low <= 0) & (rows.change_high >= 0)
    kinds = {"cards": rows.metric.str.startswith("draw_effect:"), "game's metrics": ~rows.metric.str.contains(":")}
    for kind, chosen in kinds.items():
        share = covers[chosen].mean()
        checks.append(Check(f"The 95% intervals cover zero for 90% of the {kind}", f"{share:.0%}", share >= 0.9))
    return checks


def false_changes(work: Path, *, seeds: int = 20, games: int = 20_000) -> Figures:
    """`compare --games {games}` is given the same game twice, once with Running under another name, on {seeds} seeds.
    Any change that it claims is false."""
    yield from null_checks(work, seeds, games=games)


def real_changes(work: Path, *, games: int = 20_000, default_games: int = COMPARE_GAMES) -> Figures:
    """`compare` is given a change whose direction is known, and must find it."""
    trials = (*MORE_FOOD, games), (*NO_POINTS, games), (*NO_POINTS, default_games)
    for number, (claim, variant, metric, played) in enumerate(trials):
        row = changes(work / str(number), variant, 0, games=played).set_index("metric").loc[metric]
        interval = f"judged on {row.change_verdict_low:+.2f} to {row.change_verdict_high:+.2f}"
        measured = f"{row.change_verdict}: {row.change:+.2f}, {interval}".replace("-", "−")
        yield Check(f"{claim}, in {played:,} games", measured, row.change_verdict == "lower")


class Repair(NamedTuple):
    points: int  # of the planted trait, under the proposal
    squared: dict[str, float]  # imbalance

    @property
    def removed(self) -> float:
        return (self.squared["planted"] - self.squared["proposal"]) / (self.squared["planted"] - self.squared["base"])


def repair(work: Path, games: int, **options: Any) -> Repair:
    planted = work / "planted.toml"
    planted.write_text(f'extends = "default"\n[traits.running]\npoints = {PLANTED_POINTS}\n', encoding="utf-8")
    allow = {f"traits.{name}.points": (0, PLANTED_POINTS) for name in MOVABLE}
    proposal = evobalance.rebalance(allow, rules=planted, games=games, **kept(work / "fix") | options).files[
        "rules.toml"
    ]
    check = evobalance.compare(planted, "default", proposal, games=games, seed=1, **kept(work / "check") | options)
    base, fixed = check.tables["changes"].query("metric == 'imbalance_squared'").to_dict("records")
    running = tomllib.loads(proposal.read_text(encoding="utf-8")).get("traits", {}).get("running", {})
    squared = {"base": base["value"], "planted": base["baseline"], "proposal": fixed["value"]}
    return Repair(running.get("points", PLANTED_POINTS), squared)


def a_planted_fault(work: Path, *, games: int = SEARCH_GAMES) -> Figures:
    """Running is raised to 10 points, and `rebalance --games {games}` may set the points of that trait and three
    others. Its proposal is then measured in a `compare` on other seeds."""
    done = repair(work, games)
    for rules, value in done.squared.items():
        yield {"rules": rules, "squared imbalance, pp²": f"{value:.2f}"}
    yield Check("The proposal lowers Running's points", f"to {done.points}", done.points < PLANTED_POINTS)
    yield Check("It removes 75% of the squared imbalance that was added", f"{done.removed:.0%}", done.removed >= 0.75)


PIECES = (try_against_compare, false_changes, real_changes, a_planted_fault)
