"""The last section of every page."""

from evobalance.config.rulesets.toml_writer import rules_text
from evobalance.reports.parts.blocks import Block, Cell, Code, Header, Section, Table
from evobalance.reports.report import Bot, Report
from evobalance.reports.text import context, words


def reproduce_section(report: Report) -> Section:
    rules = context.rules_in_force(report.rules)
    has_verdicts = any("verdict" in frame for frame in report.tables.values())
    tolerance = f" Verdicts use a tolerance of ±{report.tolerance:g}{words.PP}." if has_verdicts else ""
    blocks: list[Block] = [
        f"With evobalance {report.version} and seed {report.seed}, this command plays the same games again, on any "
        f"number of cores. Only tuning can differ on another kind of processor.{tolerance} The "
        " numbers are also in the folder tables/, and the figures in figures/.",
        Code(report.command),
    ]
    if report.bots:
        headers = [Header("Bot"), Header("How it plays"), Header("Tuned for")]
        blocks.append(Table("The bots", headers, list(dict.fromkeys(map(_bot_row, report.bots)))))
    if rules.departures:
        rows = [[Cell(words.capital(departure))] for departure in rules.departures]
        blocks.append(Table(words.capital(rules.name), [Header("Unlike the publisher’s rules")], rows))
    blocks.append(Code(rules_text(report.rules, in_words=True), folded_under="The rules in full, as a rules file"))
    return Section("reproduce", "How to reproduce", blocks)


def _bot_row(bot: Bot) -> tuple[Cell, ...]:
    return Cell(bot.name), Cell(bot.description), Cell(bot.tuned_for or "not tuned")
