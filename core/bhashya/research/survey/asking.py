"""Tells a survey from a question of fact."""

import regex

_SURVEY = regex.compile(r"\b(motifs?|imagery|themes|recur\w*|how many (poems|songs|stories)|how often)\b", regex.I)


def is_survey(question: str) -> bool:
    return bool(_SURVEY.search(question))
