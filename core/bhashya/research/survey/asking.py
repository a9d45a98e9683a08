"""Tells a survey from a question of fact."""

import regex

from bhashya.research.survey import bengali

_TEXTS = r"(?:poems|poetry|verse|songs|sonnets|lyrics|stories|novels|chapters|books|works|texts|writings?)"
_HOLD = r"(?:mention|use|contain|refer|speak of|name|invoke|evoke)"
_SIGNS = (
    r"motifs|imagery|leitmotifs|preoccupations",
    r"themes(?! (?:for|song|music|park))",
    r"(?:recurr\w+|common(?:est)?|main|chief|dominant|frequent|favou?rite|shared) (?:images|symbols|motif|words)",
    rf"(?:recurs?|recurrent)\b.*\b(?:across|throughout|{_TEXTS})",
    r"(?:what|which|where) (?:\w+ ){0,3}recurs?",
    r"(?:images|symbols|metaphors|words|ideas)\b.*\b(?:recur|return|returns|repeat|run through|most often|dominate)",
    rf"(?:motif|images?|symbols?|symbolism|theme)\b.*\b(?:across|throughout|changes?|develops?|in\b.*\b{_TEXTS})",
    rf"how many\b.*\b{_TEXTS}\b.*\b{_HOLD}",
    r"how (?:often|frequently|many times)\b.*\b(?:mention(?:s|ed)?|the words?|recurs?)",
    rf"how (?:often|frequently|many times)\b.*\b(?:appears?|occurs?|use[sd]?|comes?)\b.*\b{_TEXTS}",
    r"how (?:often|frequently) do(?:es)?\b.*\b(?:appear|occur) in",
    r"(?:trace|follow|survey)\b.*\b(?:across|through|throughout)",
)
_SURVEY = regex.compile(rf"\b(?:{'|'.join(_SIGNS)})\b", regex.I)
# Who, when and why are not settled by counting, and one poem is for a close reading.
_FACT = regex.compile(r"^\W*(?:who|whom|when|why)\b|\b(?:poem|song|sonnet|chapter|story|no\.) ?\d", regex.I)
_LONGEST = 400


def is_survey(question: str) -> bool:
    question = " ".join(question.split())[:_LONGEST]
    return (bool(_SURVEY.search(question)) or bengali.is_survey(question)) and not _FACT.search(question)
