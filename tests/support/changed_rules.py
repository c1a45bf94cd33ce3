"""Small experiments on changed rules. `random` bots are quick, and play the same whatever becomes of the others."""

from report_pages import RAW_BLANK, PageText, report_of

from evobalance.reports.kinds import kind_of
from evobalance.reports.output.page import render_page

QUICK = {"strategies": "random", "no_report": True, "progress": False}


def rules_file(folder, name, text):
    path = folder / name
    path.write_text(f'extends = "default"\n{text}\n', encoding="utf-8")
    return path


def changes_of(result, variant=None):
    """One variant's rows of changes.csv, by metric."""
    table = result.tables["changes"]
    return table[table["variant"] == (variant or table["variant"].iloc[0])].set_index("metric")


def chosen_of(result):
    [label] = set(result.tables["changes"].query("seeds == 'fresh'")["variant"])
    return label


def headline(result):
    report = report_of(result)
    return kind_of(report).page(report).title


def sound_page(report):
    """The page's text, which must hold no raw blank and no user's markup."""
    html = render_page(report).html
    page = PageText(html)
    assert not RAW_BLANK.findall(page.text)
    modules = html.count('<script type="module">')
    assert modules == 3 + bool(report.stories)  # the page's own, and the stepper's
    assert page.tags.count("script") == modules + html.count('class="stepper"')
    return page.text
