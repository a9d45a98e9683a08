"""Cleans what a file says about itself, and reads its title page."""

import regex

from bhashya.records.dates import Dates, Source, SourcedDate
from bhashya.records.texts import Description
from bhashya.texts.normal import normal_line
from bhashya.texts.plain.blocks import UNSEEN, Block
from bhashya.texts.plain.frame import LANGUAGES, NAME
from bhashya.texts.plain.headings import FRONT, is_title, numbering, plain

_NOTHING = regex.compile(r"(?i)untitled.*|unknown|microsoft word - .*|.*\.(?:docx?|odt|rtf|txt|pdf|html?|md|tex|indd)")
_THREE_LETTERS = {
    "ben": "bn", "deu": "de", "dut": "nl", "eng": "en", "fra": "fr", "fre": "fr", "ger": "de", "hin": "hi",
    "ita": "it", "lat": "la", "nld": "nl", "por": "pt", "rus": "ru", "san": "sa", "spa": "es", "und": None,
}  # fmt: skip
_BYLINE = regex.compile(rf"(?:(.+?),? )??(?i:by):? (?!(?i:the) )({NAME})")


def described(title: str = "", author: str = "", translator: str = "", language: str = "", **dates: str) -> Description:
    """`dates` are by kind, each any words that hold a year."""
    source = Source(title="The file's own description")
    years = {kind: regex.search(r"(?<![0-9])(?:1[0-9]|20)[0-9]{2}(?![0-9])", said) for kind, said in dates.items()}
    code = regex.split(r"[-_]", language.strip().lower())[0]
    return Description(
        title=_clean(title),
        author=_person(author),
        translator=_person(translator),
        language=LANGUAGES.get(code) or _THREE_LETTERS.get(code, code if regex.fullmatch("[a-z]{2,3}", code) else None),
        dates=Dates(**{kind: SourcedDate(date=year[0], source=source) for kind, year in years.items() if year}),
    )


def merged(*sources: Description) -> Description:
    """Each field from the first source that has it."""
    fields = {name: value for source in reversed(sources) for name, value in source if value}
    dates = {kind: date for source in reversed(sources) for kind, date in source.dates if date}
    return Description.model_validate(fields | {"dates": Dates(**dates)})


def credited(line: str) -> Description:
    """Reads "Title, by Name", as a web page is often called."""
    line = regex.sub(
        r"(?i)^the project gutenberg e-?\w+(?: of|,) | [|–—-] (?:project gutenberg|wikisource).*", "", line
    )
    title, by, author = line.rpartition(", by ")
    return described(title, author) if by else described(line)


def from_title_page(front: list[Block]) -> Description:
    """The name after "by", and the title above it. Without a name, only a first heading is a title."""
    blocks = [block for block in front[:30] if plain(block.text).strip("* ")]
    lines = [(plain(line), block) for block in blocks for line in block.lines if len(line) < 200]
    for at, (line, _) in enumerate(lines):
        said = f"by {lines[at + 1][0]}" if line.lower() == "by" and lines[at + 1 :] else line
        found = _BYLINE.fullmatch(said)
        if found and not regex.search(r"(?i)ed\b|tion|preface|copyright|notes", found[1] or "") and (at or found[1]):
            above = [block for _, block in lines[:at]]
            top = min((block for block in above if block.level), key=lambda block: block.level, default=None)
            title = found[1] or (plain(top.text) if top else lines[0][0])
            return described(title, found[2].title() if found[2].isupper() else found[2])
    top = min((block for block in blocks if block.level), key=lambda block: block.level, default=None)
    title = plain(top.text) if top else lines[0][0] if len(lines) == 1 and is_title(lines[0][0]) else ""
    return described("" if numbering(title) or FRONT.fullmatch(title) else title)


def _clean(words: str) -> str:
    words = normal_line(UNSEEN.sub("", words[:1000]))
    return "" if _NOTHING.fullmatch(words) else regex.sub(r"(?<=\w{3})\.$", "", words)


def _person(entry: str) -> str | None:
    """A catalogue's "Rossetti, Christina, 1830-1894." is Christina Rossetti."""
    entry = regex.sub(r"\[.*?\]|\(.*?\)|,? (?:(?:ca|fl|b|d)\. )?\d.*", "", _clean(entry))
    entry = regex.sub(r" +\.?$", "", entry)
    family, *given = [part.strip() for part in entry.split(",")]
    inverted = given and regex.fullmatch(r"(?:\p{Ll}+ )*\S+", family) and not given[0].startswith(("Jr", "Sr"))
    name = f"{given[0]} {family}" if inverted else entry
    return _clean(name.strip(" ,"))[:200] or None
