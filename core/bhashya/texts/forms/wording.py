"""Small words: those that the finders skip, and those that descriptions count in."""

from collections.abc import Sequence

from bhashya.texts.bengali import words as bengali
from bhashya.texts.numerals import ONES, TENS


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PREPOSITIONS = word_set("""in on at to for from with without by into upon through over under among across
    beyond within like before after against amidst beneath towards""")
DETERMINERS = word_set("a an the my thy thine your his her its our their this these those all some every")
SUBJECTS = word_set("i thou you he she it we they there")
CONDITIONS = word_set("when whenever if where wherever while though although because since until till যদি যখন যবে")
JOINTS = PREPOSITIONS | CONDITIONS | word_set("and but or nor that which who whose as than")
AUXILIARIES = word_set("""am is are art was were be been do does did dost has have had hast will wilt shall
    shalt would should can canst could may might must""")
SMALL = JOINTS | DETERMINERS | SUBJECTS | AUXILIARIES | word_set("of me thee him us them not no so o oh then")
SMALL |= bengali.SMALL


def number(count: int) -> str:
    if count < 20:
        return ONES[count - 1] if count else "no"
    if count < 100:
        return TENS[count // 10 - 2] + (f"-{ONES[count % 10 - 1]}" if count % 10 else "")
    return "a hundred or more"


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{number(count)} times")


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
