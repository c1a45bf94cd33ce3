"""Measures the pieces of docs/figures.md, keeps what each found in benchmarks/data/, and writes the page from that."""

import inspect
import json
import shutil
import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import alerts
import card_text
import click
import speed
import strength
import verdicts
from pieces import ROOT, Check, Piece, circumstances, markdown, source_digest

SECTIONS = {"speed": speed, "bots": strength, "card-text": card_text, "verdicts": verdicts, "alerts": alerts}
TINY_GAMES = 40

INTRODUCTION = """# Figures

Every measured figure of the manual, with its method. `make figures` writes this page from `benchmarks/data/`, so do not
edit it. What evobalance finds in the published game is under [findings](findings.md).

Games have four players and the default rules, unless a table says otherwise. Effects are in percentage points (pp)
of the chance to win. Brackets and ± give a 95% interval. Each table holds for the commit that is named under it.

| command | measures |
| --- | --- |
| `make figures` | whatever has no data yet |
| `make figures PIECES="speed strength"` | those sections or tables again, named as in the links to their headings |
| `make figures PIECES=all` | everything again, which takes hours |
| `make bench-verdicts` | the section [Verdicts](#verdicts) again |

After an interruption, repeat the command: it goes on where it stopped, unless the program has changed. Every check runs
and prints its result, and the command fails at the end if one did not hold. Measure times only on an idle machine."""


class Places(NamedTuple):
    data: Path = ROOT / "benchmarks" / "data"
    page: Path = ROOT / "docs" / "figures.md"
    work: Path = ROOT / "runs" / "figures"

    def file(self, piece: Piece) -> Path:
        return self.data / f"{name_of(piece)}.json"


def name_of(piece: Piece) -> str:
    return piece.__name__.replace("_", "-")


def all_pieces() -> list[Piece]:
    return [piece for section in SECTIONS.values() for piece in section.PIECES]


def pieces_by_name() -> dict[str, Sequence[Piece]]:
    sections = {name: section.PIECES for name, section in SECTIONS.items()}
    return {"all": all_pieces(), **sections} | {name_of(piece): [piece] for piece in all_pieces()}


def page(places: Places) -> str:
    parts = [INTRODUCTION]
    for name, section in SECTIONS.items():
        parts += [heading("##", name), inspect.getdoc(section)]
        for piece in section.PIECES:
            parts += [heading("###", name_of(piece)), *paragraphs(piece, places.file(piece))]
    return "\n\n".join(parts) + "\n"


def heading(level: str, name: str) -> str:
    return f"{level} {name.replace('-', ' ').capitalize()}"


def paragraphs(piece: Piece, file: Path) -> list[str]:
    method = inspect.getdoc(piece)
    if not file.exists():
        return [method.format(**piece.__kwdefaults__), "*Not measured yet.*"]
    data = json.loads(file.read_text(encoding="utf-8"))
    parts = [method.format(**data["sizes"])]
    if data["rows"]:
        header = list(dict.fromkeys(column for row in data["rows"] for column in row))
        parts.append(markdown(header, ([row.get(column, "") for column in header] for row in data["rows"])))
    parts += data["remarks"]
    if data["checks"]:
        rows = ((one["claim"], one["measured"], "yes" if one["holds"] else "**no**") for one in data["checks"])
        parts.append(markdown(["check", "measured", "holds"], rows))
    return [*parts, f"*Commit {data['commit']}, {data['date']}. Machine: {data['machine']}.*"]


def measure(piece: Piece, folder: Path, sizes: Mapping[str, int]) -> dict[str, Any]:
    data: dict[str, Any] = {"sizes": sizes, "rows": [], "remarks": [], "checks": []}
    for found in piece(folder, **sizes):
        if isinstance(found, Check):
            data["checks"].append(found._asdict() | {"holds": bool(found.holds)})
        else:
            data["remarks" if isinstance(found, str) else "rows"].append(found)
    return data


def write(file: Path, text: str) -> None:
    """Whole or not at all."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(".draft")
    draft.write_text(text, encoding="utf-8", newline="\n")
    draft.replace(file)


def run(pieces: Sequence[Piece], places: Places, *, is_tiny: bool = False) -> bool:
    """Whether every piece ran, and every check held."""
    work, now, broken = places.work / source_digest(), circumstances(), []
    for piece in pieces:
        folder, sizes = work / name_of(piece), piece.__kwdefaults__
        if is_tiny:
            sizes = {name: TINY_GAMES if size > TINY_GAMES else 1 for name, size in sizes.items()}
        if not ((folder / "done").exists() and places.file(piece).exists()):
            click.echo(f"Measuring {name_of(piece)}", err=True)
            folder.mkdir(parents=True, exist_ok=True)
            try:
                data = now | measure(piece, folder, sizes)
            except Exception:
                traceback.print_exc()
                broken.append(piece)
                continue
            write(places.file(piece), json.dumps(data, indent=1, ensure_ascii=False) + "\n")
            write(places.page, page(places))
            (folder / "done").touch()
    write(places.page, page(places))
    if not broken:
        for piece in pieces:
            shutil.rmtree(work / name_of(piece))
    return all([tell(piece, places, piece in broken) for piece in pieces])  # noqa: C419 (each must be told)


def tell(piece: Piece, places: Places, is_broken: bool) -> bool:
    if is_broken:
        click.echo(f"ERROR  {name_of(piece)}: it stopped with the error above")
        return False
    checks = json.loads(places.file(piece).read_text(encoding="utf-8"))["checks"]
    for one in checks:
        click.echo(f"{'PASSED' if one['holds'] else 'FAILED'} {name_of(piece)}: {one['claim']}: {one['measured']}")
    return all(one["holds"] for one in checks)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(pieces_by_name())), metavar="[PIECE]...")
@click.option("--page-only", is_flag=True, help="Measure nothing.")
@click.option(
    "--tiny", type=Path, metavar="DIR", help="Only see that the pieces run: play few games, and write to DIR."
)
def main(names: tuple[str, ...], page_only: bool, tiny: Path | None) -> None:
    """Measure each PIECE (a table, a section or `all`), or else those with no data, and write docs/figures.md."""
    places = Places(tiny / "data", tiny / "figures.md", tiny / "work") if tiny else Places()
    asked = dict.fromkeys(piece for name in names for piece in pieces_by_name()[name])
    due = list(asked) or [piece for piece in all_pieces() if not places.file(piece).exists()]
    has_passed = run([] if page_only else due, places, is_tiny=bool(tiny))
    click.echo(f"Wrote {places.page}")
    raise SystemExit(0 if has_passed else 1)


if __name__ == "__main__":
    main()
