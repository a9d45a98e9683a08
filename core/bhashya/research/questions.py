"""What code can tell from a question's wording."""

import regex

_LONGEST_SIMPLE = 14
_ASKING = regex.compile(
    r"\b(?:who|whom|whose|what|which|when|where|why|how|কে|কী|কার|কাকে|কবে|কখন|কোথা\w+|কেন|কোন|কীভাবে)\b", regex.I
)
_AND_THEN = regex.compile(rf"(?:,? and|[;?]) (?=(?:(?:in|to|by|for|with) )?{_ASKING.pattern})", regex.IGNORECASE)
_TWO_STEPS = regex.compile(
    r"""\b(?:both|same|in\ common|compar\w+|differ\w*|versus|vs|than|or|between|relat(?:ed|ion\w*))\b
    | \b(?:the|an?)\ (?:\w+\ ){1,3}that\b                      # the book that won
    | \b(?:author|writer|poet|founder|director|translator|father|mother|son|daughter|wife|husband|brother|sister
        |teacher|successor|leader|birthplace|capital)\ of\b.*\b(?:born|die|died|live|lived|write|wrote|marry|found)\b
    | \b(?:and|but)\ (?:do|does|did|is|are|was|were|has|have|had|can|could|would)\b   # and does she agree
    | ['’]s\ \w+['’]s\b""",
    regex.VERBOSE | regex.IGNORECASE,
)


def is_simple(question: str) -> bool:
    """It asks one thing, of something that it names. A wrong guess costs one call, since the router escalates."""
    return (
        len(question.split()) <= _LONGEST_SIMPLE
        and len(_ASKING.findall(question)) <= 1
        and question.count("?") <= 1
        and not _TWO_STEPS.search(question)
    )


def clauses(question: str) -> list[str]:
    """Where it asks one thing and then another. This is all the planning that can be done with no model."""
    return [part for part in _AND_THEN.split(question) if part]
