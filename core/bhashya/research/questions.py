"""What code can tell from a question's wording."""

import regex

_LONGEST_SIMPLE = 14
_ASKING = regex.compile(
    r"\b(?:who|whom|whose|what|which|when|where|why|how|কে|কী|কার|কাকে|কবে|কখন|কোথা\w+|কেন|কোন|কীভাবে)\b", regex.I
)
_AND_THEN = regex.compile(rf"(?:,? and|[;?]) (?=(?:(?:in|to|by|for|with) )?{_ASKING.pattern})", regex.IGNORECASE)
_COMPARES = regex.compile(
    r"""\b(?:both|same|in\ common|compar\w+|differ\w*|versus|vs|than|or|between|relat(?:ed|ion\w*))\b
    | \b(?:and|but)\ (?:do|does|did|is|are|was|were|has|have|had|can|could|would)\b   # and does she agree""",
    regex.VERBOSE | regex.IGNORECASE,
)
_ASKS_FOR_NAME = regex.compile(r"\b(?:who|whom|whose|which|where|what (?!d(?:o|oes|id)\b)\w+|কে|কার|কোন)\b", regex.I)
_WHO_IS = regex.compile(r"[Ww]ho (?:is|was)(?: the)?(?: \p{Lu}[\w.]*)+")
_UNNAMED = regex.compile(
    r"""\b(?:the|an?)\ (?:\w+\ ){1,3}that\b                      # the book that won
    | \b(?:author|writer|poet|founder|director|translator|father|mother|son|daughter|wife|husband|brother|sister
        |teacher|successor|leader|birthplace|capital)\ of\b.*\b(?:born|die|died|live|lived|write|wrote|marry|found)\b
    | ['’]s\ \w+['’]s\b""",
    regex.VERBOSE | regex.IGNORECASE,
)


def is_simple(question: str) -> bool:
    """It asks one thing, of something that it names. A wrong guess costs one call, since the router escalates."""
    return (
        len(question.split()) <= _LONGEST_SIMPLE
        and len(_ASKING.findall(question)) <= 1
        and question.count("?") <= 1
        and not (_COMPARES.search(question) or _UNNAMED.search(question))
    )


def hangs_on_a_name(question: str) -> bool:
    """It asks who and then asks more, or it describes someone whom it does not name."""
    first, *rest = clauses(question)
    if rest:
        return bool(_ASKS_FOR_NAME.search(first)) and not _WHO_IS.fullmatch(first)
    return bool(_UNNAMED.search(question)) or len(_ASKING.findall(question)) > 1


def clauses(question: str) -> list[str]:
    """Where it asks one thing and then another. This is all the planning that can be done with no model."""
    return [part for part in _AND_THEN.split(question) if part]
