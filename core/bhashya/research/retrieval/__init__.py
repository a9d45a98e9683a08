"""Finds the evidence for a question, with no model call."""

from bhashya.research.retrieval.coverage import uncovered
from bhashya.research.retrieval.finding import Hit, rank, retrieve, weights
from bhashya.research.retrieval.fit import Fit

__all__ = ["Fit", "Hit", "rank", "retrieve", "uncovered", "weights"]
