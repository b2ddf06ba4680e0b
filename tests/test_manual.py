"""The manual keeps up with the code, and its links lead somewhere."""

import re

import pytest

from docs import routes
from service.cli import main
from service.http import rates
from tests.support.offered import commands
from tests.support.servers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"```.*?```", "", text(page), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return [link for link in re.findall(r"\]\(([^)]+)\)", prose(page)) if "://" not in link]


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_the_route_reference_is_current():
    assert text(routes.PAGE) == routes.current_reference(), "Run: python -m docs.routes"


@every_page
def test_links_and_anchors_resolve(page):
    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


def test_the_readme_links_to_every_page():
    assert {ROOT / link.partition("#")[0] for link in links(PAGES[0])} >= set(PAGES[1:])


@every_page
def test_the_files_and_modules_that_a_page_names_exist(page):
    files = re.findall(
        r"(?<![\w/-])((?:events|service|viewer|templates|tests|docs)/[\w./-]*[\w/])", text(page)
    )
    modules = re.findall(r"python -m ([\w.]+\w)", text(page))
    named = [*files, *(f"{module.replace('.', '/')}.py" for module in modules)]
    assert [
        path for path in named if not re.search("NAME|VERSION", path) and not (ROOT / path).exists()
    ] == []


def test_every_command_and_every_flag_of_a_server_is_in_the_manual():
    pages = ("running", "operations", "large-servers")
    manual, offered = "".join(text(ROOT / f"docs/{page}.md") for page in pages), commands()
    flags = {flag for command in ("serve", "web", "worker") for flag in offered[command]}
    names = [*main.list_commands(None), *flags]
    assert [name for name in names if not re.search(rf"`{name}[` ]", manual)] == []


def test_the_stated_rates_are_the_servers():
    stated = re.findall(r"^\| `(\w+)`[^|]*\| ([\d,]+) \|$", text(ROOT / "docs/limits.md"), re.MULTILINE)
    real = {rate.name: f"{rate.most:,}" for rate in vars(rates).values() if isinstance(rate, rates.Rate)}
    assert dict(stated) == real


def test_adding_a_game_lists_every_shared_file_that_names_one():
    a_game = re.compile("mare.balticum|blackrock.city", re.IGNORECASE)
    folders = (ROOT / folder for folder in ("events", "service", "viewer", "templates"))
    files = (
        file for folder in folders for file in folder.rglob("*") if file.suffix in (".py", ".html", ".js")
    )
    naming = [file.relative_to(ROOT).as_posix() for file in files if a_game.search(text(file))]
    listed = text(ROOT / "docs/adding-a-game.md")
    assert "events/games.py" in naming
    assert [file for file in naming if not a_game.search(file) and f"`{file}`" not in listed] == []
