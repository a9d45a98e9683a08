"""The manual names what exists, and all of it."""

import re
from collections import defaultdict
from urllib.parse import unquote, urlsplit

import click
import pytest
import yaml

from bhashya.settings import Settings, variable
from tests.docs.manual import PAGES, ROOT, blocks, code_spans, commands, inline, named, options, tokens

OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
SETTING = re.compile(r"\b(?:BHASHYA|NEO4J|GROQ|GEMINI|GOOGLE|TAVILY)_[A-Z_]+")
SETTINGS = {variable(field) for field in Settings.model_fields}

each_page = pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)


def anchors(page):
    """As GitHub makes them, but for repeated headings, which no link should depend on."""
    found = tokens(page)
    headings = (found[at + 1].content for at, token in enumerate(found) if token.type == "heading_open")
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def links(page):
    addresses = (urlsplit(token.attrs.get("href") or token.attrs.get("src") or "x:") for token in inline(page))
    return [((page.parent / unquote(a.path or page.name)).resolve(), a.fragment) for a in addresses if not a.scheme]


@each_page
def test_links_resolve(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchors(target).count(anchor) == 1, f"{target.name}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert set(PAGES.values()) - {target for target, _ in links(PAGES["README"])} <= {PAGES["README"]}


def test_the_reference_has_every_command_with_just_its_options():
    listed = defaultdict(set)
    for synopsis in re.findall(r"^\| `(bhashya\b[^`]*)`", PAGES["commands"].read_text("utf-8"), re.MULTILINE):
        listed[named(synopsis.split())[0]] |= set(OPTION.findall(synopsis))
    real = {path: c for path, c in commands().items() if len(path) == 1 or not isinstance(c, click.Group)}
    assert listed == {path: options(command) - {"--json"} for path, command in real.items()}


@each_page
def test_commands_and_options_named_in_passing_exist(page):
    known = commands()
    for span in code_spans(page):
        if span.startswith("bhashya "):
            path, rest = named(span.split())
            assert set(OPTION.findall(span)) <= options(known[path]) | {"--help"}, span
            assert not (isinstance(known[path], click.Group) and rest and rest[0].isalpha()), span
        elif span.startswith("--") and page.stem not in ("benchmarks", "measurements"):  # those have their own
            assert set(OPTION.findall(span)) <= {"--help"}.union(*map(options, known.values())), span


def test_every_setting_is_listed_and_every_one_named_exists():
    assert set(SETTING.findall(PAGES["settings"].read_text("utf-8"))) == SETTINGS
    for page in PAGES.values():
        assert set(SETTING.findall(page.read_text("utf-8"))) <= SETTINGS, page.name


@each_page
def test_no_command_hides_in_a_block_that_is_not_run(page):
    for block in blocks(page):
        assert block.language in ("sh", "text", "dotenv", "csv", "markdown", "json", "toml", "python", "cypher")
        assert block.language == "sh" or not re.search(r"^\W*(bhashya|python3?|pip|docker|curl) ", block.text, re.M)


def test_the_citation_agrees_with_the_readme():
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_text("utf-8"))
    assert {"cff-version", "message", "title", "authors"} <= citation.keys()
    (essay,) = citation["references"]
    assert f'["{essay["title"]}"]({essay["url"]})' in PAGES["README"].read_text("utf-8")
