"""What a question asks to have counted, once its authors and titles are taken out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import regex

from bhashya.counting.census import Motif, motif_named
from bhashya.research.survey import bengali
from bhashya.research.survey.naming import Name
from bhashya.texts.details import LANGUAGES
from bhashya.texts.motifs import Lexicon, is_common, word_key
from bhashya.texts.motifs.families import LONGEST_WORD
from bhashya.texts.motifs.lexicon import FUNCTION_WORDS, labelled, noun_forms, verb_forms, word_set

KINDS = labelled(
    {
        "poem song": "poetry poems poem verse lyrics sonnets poetic",
        "song": "songs",
        "story": "stories tales",
        "chapter": "novels novel chapters",
        "story chapter": "fiction",
        "story chapter text": "prose",
    }
)
_CODES = {name.lower(): code for code, name in LANGUAGES.items()} | {"bangla": "bn"}
_IMAGES = word_set("motif motifs leitmotif leitmotifs image images imagery symbol symbols symbolism theme themes")
_HOLDS = verb_forms("mention use contain refer name invoke evoke trace follow treat") | {"word", "words", "about"}
_CHANGES = verb_forms("change develop evolve shift vary") | {"time", "years", "career"}
_COMES = verb_forms("recur appear occur figure")
_ASKING = (
    _IMAGES
    | _HOLDS
    | _CHANGES
    | _COMES
    | verb_forms("compare contrast differ share repeat return dominate list show describe identify survey summarise")
    | word_set(
        "what which how many much often frequently times most main chief major key central principal common commonest",
        "dominant frequent recurrent favourite favorite important prominent typical characteristic distinctive overall",
        "book books work works text texts writing writings library corpus collection collections volume volumes whole",
        "across throughout between among these this short metaphors ideas preoccupations author authors poet poets",
        "please summarize analyse analyze discuss explain give tell find run runs different similar differences",
        "similarities comparison versus vs selected entire published written composed original does do",
    )
)
_SMALL = FUNCTION_WORDS | _ASKING
_LINKS = word_set("the a an of to and or ,")
_WITHIN = word_set("in across throughout by of between")
_AT_HAND = word_set("these this my library corpus")
_NAMED = "§"
_OWNS = regex.compile(r"^['’]s?")
_TOKEN = regex.compile(r"""(?P<open>["“‘'])?(?P<word>\w+)(?P<owns>['’]s\b|(?<=s)['’](?= \w))?|[,§]""")
_YEARS = regex.compile(
    r"\b(?:(?P<side>before|until|after|since) )?(?P<first>[12]\d{3})(?P<decade>s)?"
    r"(?: ?(?:-|–|to|and) ?(?P<last>[12]\d{3}))?\b",
    regex.I,
)


@dataclass
class Request:
    motifs: dict[str, Motif] = field(default_factory=dict)
    kinds: set[str] = field(default_factory=set)
    languages: set[str] = field(default_factory=set)
    years: tuple[int, int] | None = None
    over_time: bool = False
    abstract: bool = False
    """It asks for themes, and not for images."""
    strangers: list[str] = field(default_factory=list)
    """Names of nothing in the library."""
    unused: list[str] = field(default_factory=list)
    """Words that may narrow the question in ways that code cannot, such as "early"."""


def request_of(question: str, names: Sequence[Name], lexicon: Lexicon) -> Request:
    for name in reversed(names):
        question = f"{question[: name.start]} {_NAMED} {_OWNS.sub('', question[name.end :])}"
    request = Request(years=_years(question))
    if bengali.is_survey(question):
        _read_bengali(request, list(_TOKEN.finditer(_YEARS.sub(" ", question))), lexicon)
        return request
    tokens = list(_TOKEN.finditer(_YEARS.sub(" in ", question)))
    words = [(token["word"] or token[0]).lower() for token in tokens] + [""]
    request.over_time = not _CHANGES.isdisjoint(words)
    request.abstract = not {"themes", "ideas", "preoccupations"}.isdisjoint(words)
    reader = _Reader(request, words, lexicon)
    for at, token in enumerate(tokens):
        is_name = bool(at and token[0].lstrip("\"“‘'")[:1].isupper() and not question.isupper())
        if not reader.takes_as_frame(at, token, is_name):
            reader.take_as_matter(at, token, is_name)
    # With nobody named and nothing pointed at, a word left over may be an author typed without a capital.
    if not names and _AT_HAND.isdisjoint(words):
        request.strangers += request.unused
    return request


def _read_bengali(request: Request, tokens: list[regex.Match[str]], lexicon: Lexicon) -> None:
    words = [token["word"] or token[0] for token in tokens]
    request.over_time = any(map(bengali.CHANGES.match, words))
    request.abstract = any(map(bengali.THEMES.match, words))
    for word, after in zip(words, [*words[1:], ""], strict=True):
        kind = next((kind for names, kind in bengali.KINDS.items() if names.match(word)), None)
        # In "গানে প্রতীক" the songs are where to count, and in "গান শব্দটি" what to count.
        is_wanted = bengali.COUNTED.match(after) and (bengali.LITERAL.match(after) or not kind)
        if kind and not is_wanted:
            request.kinds |= set(KINDS[kind].split())
        elif word in (_NAMED, ",") or bengali.is_frame(word, bool(lexicon.motif_of(word))):
            continue
        elif is_wanted or lexicon.motif_of(word):
            is_literal = bengali.LITERAL.match(after)
            _add(request, word if is_literal else lexicon.motif_of(word) or word_key(word), lexicon, is_literal)
        else:
            # With no capitals to tell, a word in the genitive is taken for an author or a book.
            (request.strangers if word.endswith("র") or _NAMED not in words else request.unused).append(word)


@dataclass
class _Reader:
    """Sorts a question's words, from left to right."""

    request: Request
    words: list[str]
    lexicon: Lexicon
    wanted: bool = False
    """What comes next is the thing to count, as after "mention"."""
    literal: bool = False
    """It is a word and not its family, as after "the word"."""

    def takes_as_frame(self, at: int, token: regex.Match[str], is_name: bool) -> bool:
        before, word, after = self.words[at - 1], self.words[at], self.words[at + 1]
        is_motif, is_plain = self.lexicon.motif_of(word), word in _ASKING or is_common(word)
        if word in _LINKS:
            self.wanted |= word == "of" and before in _IMAGES and not _is_plural_ask(before, after)
        elif token["open"] or (is_name and before in _WITHIN and is_common(word) and word not in _SMALL):
            return False
        elif word in _CODES:
            self.request.languages.add(_CODES[word])
        elif word in KINDS and not (self.wanted and is_motif):
            self.request.kinds |= set(KINDS[word].split())
            self.wanted = False
        elif word == _NAMED or (is_plain and not is_motif and not self.literal):
            self.literal = word in {"word", "words"} and after not in _SMALL
            self.wanted = word in _HOLDS or (word in {"do", "does"} and before in {"often", "times", "frequently"})
        else:
            return False
        return True

    def take_as_matter(self, at: int, token: regex.Match[str], is_name: bool) -> None:
        word, after = self.words[at : at + 2]
        is_motif = bool(self.lexicon.motif_of(word))
        is_stranger = is_name and not _may_be_named(self.words[:at], after, self.wanted, is_motif)
        if token["open"] and not is_stranger:
            _add(self.request, word, self.lexicon, literal=True)
        elif is_stranger or token["owns"] or (not is_motif and _is_paired(self.words, at)):
            self.request.strangers.append(token["word"])
        elif after not in KINDS and (self.wanted or is_motif or after in _COMES | {"imagery", "motif", "symbolism"}):
            _add(self.request, word, self.lexicon, self.literal)
        else:
            self.request.unused.append(token["word"])
        self.literal &= after in _LINKS
        self.wanted &= after in _LINKS or not is_motif


def _is_paired(words: list[str], at: int) -> bool:
    """As the first is in "keats and Blake"."""
    return words[at + 1 : at + 3] == ["and", _NAMED] or words[max(at - 2, 0) : at] == [_NAMED, "and"]


def _is_plural_ask(image: str, after: str) -> bool:
    """In "the themes of X" X is whose they are; in "the theme of X" it is the theme."""
    return image in {"themes", "motifs"} and after != "the"


def _may_be_named(before: list[str], after: str, wanted: bool, is_motif: bool) -> bool:
    """Whether a capitalised word is what to count, as in "mention Krishna", and not where to count."""
    last = next((word for word in reversed(before) if word not in _LINKS), "")
    return (wanted and (last in _HOLDS or after in _COMES or last in {"motif", "theme"})) or (
        is_motif and (after in _IMAGES or last in {"image", "images"})
    )


def _add(request: Request, word: str, lexicon: Lexicon, literal: bool) -> None:
    word = word[:LONGEST_WORD].strip("_") or "_"
    singular = next((name for name in lexicon.families if word in noun_forms(name)), word)
    motif = motif_named(singular, lexicon)
    if literal:
        motif = Motif(word, frozenset({word_key(word)}), False)
    elif not motif.is_family:
        stems = {stem for stem in (word[:-1], word[:-2], word[:-3] + "y") if len(stem) > 2 and word in noun_forms(stem)}
        motif = motif._replace(words=motif.words | stems)
    request.motifs.setdefault(motif.name, motif)


def _years(question: str) -> tuple[int, int] | None:
    spans = []
    for found in _YEARS.finditer(question):
        first = int(found["first"])
        last = int(found["last"] or first + 9 * bool(found["decade"]))
        sides = {"before": (1, first - 1), "until": (1, last), "after": (last + 1, 9999), "since": (first, 9999)}
        spans.append(sides.get((found["side"] or "").lower(), (min(first, last), max(first, last))))
    if not spans:
        return None
    firsts, lasts = zip(*spans, strict=True)
    # Bounds that cannot both hold, as in "before 1913 and after 1913", ask for both sides.
    return (max(firsts), min(lasts)) if max(firsts) <= min(lasts) else (min(firsts), max(lasts))
