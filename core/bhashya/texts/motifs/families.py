"""The motif families as scholars have left them: the shipped ones, with their edits laid on top."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from bhashya.errors import InputError
from bhashya.records.base import Record
from bhashya.storage.database import Database
from bhashya.texts.motifs.lexicon import FAMILIES, MOTIFS, word_key, word_spans
from bhashya.texts.normal import WORD, normal_line, normalise

LONGEST_WORD = 60
MOST_WORDS = 500


class Edit(Record):
    """What a scholar has changed in one family. Their own family is one with only added words."""

    name: str
    added: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()


class Lexicon:
    """A word has one family. Where two edits claim it, the later has it."""

    def __init__(self, edits: tuple[Edit, ...] = ()) -> None:
        self.edits, self._motifs = edits, dict(MOTIFS)
        for edit in edits:
            for word in edit.dropped:
                if self._motifs.get(word) == edit.name:
                    del self._motifs[word]
            self._motifs |= dict.fromkeys(edit.added, edit.name)
        words = defaultdict(set)
        for word, name in self._motifs.items():
            words[name].add(word)
        names = [*FAMILIES, *(edit.name for edit in edits)]
        self.families: Mapping[str, frozenset[str]] = {name: frozenset(words[name]) for name in names}
        self.new_words = frozenset(self._motifs.keys() - MOTIFS.keys())

    def motif_of(self, word: str) -> str | None:
        """The family of a word in any case or inflection, whatever its sense."""
        return self._motifs.get(word_key(word))

    def meant_by(self, motif: str) -> str | None:
        """The family that a reader means by a motif's name, such as "angry thunder"."""
        return motif if motif in self.families else next(filter(None, map(self.motif_of, WORD.findall(motif))), None)

    def origin(self, name: str) -> str:
        if name not in FAMILIES:
            return "your own"
        return "edited" if self.families[name] != FAMILIES[name].words else "shipped"


lexicon_of = lru_cache(maxsize=8)(Lexicon)
SHIPPED = Lexicon()
motif_of = SHIPPED.motif_of


def typed_name(text: str) -> str:
    return normal_line(text).lower()


def typed_words(text: str) -> frozenset[str]:
    """Words parted by spaces, commas or lines, each as the index has it."""
    words = set()
    for typed in normalise(text).replace(",", " ").replace(";", " ").split():
        if len(typed) > LONGEST_WORD:
            raise InputError(f"“{typed[:LONGEST_WORD]}…” is longer than {LONGEST_WORD} characters.")
        if len(found := [typed[start:end] for start, end in word_spans(typed)]) != 1:
            raise InputError(f"“{typed}” is not one word: give single words, and the parts of a compound apart.")
        words.add(word_key(found[0]))
    if len(words) > MOST_WORDS:
        raise InputError(f"A motif can have at most {MOST_WORDS} words.")
    return frozenset(words)


class Families:
    """The edits stored in a home."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def lexicon(self) -> Lexicon:
        rows = self._db.query("SELECT body FROM families ORDER BY seq")
        return lexicon_of(tuple(Edit.model_validate_json(body) for (body,) in rows))

    def change(self, name: str, add: Iterable[str] = (), drop: Iterable[str] = ()) -> dict[str, str]:
        """Makes the family if it is new. Says which words were taken from other families, and from which."""
        if not WORD.search(name := typed_name(name)) or len(name) > LONGEST_WORD:
            raise InputError(f"Give the family a name of at most {LONGEST_WORD} characters.")
        with self._db.transaction():
            now = self.lexicon()
            words = now.families.get(name, frozenset())
            if strangers := sorted(set(drop) - words):
                raise InputError(f"“{strangers[0]}” is not in the {name} family.")
            words = words.union(add).difference(drop)
            if not 0 < len(words) <= MOST_WORDS:
                raise InputError(f"A family needs from 1 to {MOST_WORDS} words.")
            base = Lexicon(tuple(edit for edit in now.edits if edit.name != name)).families.get(name, frozenset())
            # A word that it dropped stays dropped, even while another family has it.
            earlier = {word for edit in now.edits if edit.name == name for word in edit.dropped}
            edit = Edit(name=name, added=tuple(sorted(words - base)), dropped=tuple(sorted((base | earlier) - words)))
            self._db.query("DELETE FROM families WHERE name = ?", name)
            if edit.added or edit.dropped:
                self.put(edit)
        return {word: old for word in sorted(words) if (old := now.motif_of(word)) and old != name}

    def put(self, edit: Edit) -> None:
        """As the latest edit, of a family that has none."""
        sql = "INSERT INTO families SELECT ?, coalesce(max(seq), 0) + 1, ? FROM families"
        self._db.query(sql, edit.name, edit.model_dump_json())

    def restore(self, name: str) -> dict[str, str]:
        """A shipped family gets its own words back, as `change` reports. A scholar's own is removed."""
        with self._db.transaction():
            if (name := typed_name(name)) not in self.lexicon().families:
                raise InputError(f"There is no motif family “{name}”.")
            self._db.query("DELETE FROM families WHERE name = ?", name)
            return self.change(name, add=FAMILIES[name].words) if name in FAMILIES else {}
