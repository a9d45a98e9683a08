"""The manual's pages, and the commands that they should describe."""

from pathlib import Path
from typing import NamedTuple

import click
from markdown_it import MarkdownIt

from bhashya.cli import bhashya

ROOT = Path(__file__).parents[2]
PAGES = {path.stem: path for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}


class Block(NamedTuple):
    language: str
    name: str
    text: str


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def blocks(page):
    found = (token for token in tokens(page) if token.type in ("fence", "code_block"))
    return [Block(*token.info.partition(" ")[::2], token.content) for token in found]


def inline(page):
    return [child for token in tokens(page) for child in token.children or ()]


def code_spans(page):
    return [token.content for token in inline(page) if token.type == "code_inline"]


def commands(command=bhashya, path=("bhashya",)):
    """Each command and group, by its words."""
    found = {path: command}
    for name, child in getattr(command, "commands", {}).items():
        found |= commands(child, (*path, name))
    return found


def options(command):
    declared = (p for p in command.params if isinstance(p, click.Option))
    return {name for option in declared for name in (*option.opts, *option.secondary_opts)}


def named(words):
    """The command with which these words begin, and the words that are left."""
    path = max((path for path in commands() if path == tuple(words[: len(path)])), key=len)
    return path, words[len(path) :]
