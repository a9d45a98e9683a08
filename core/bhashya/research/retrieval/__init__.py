"""Finds the evidence for a question, with no model call."""

from bhashya.research.retrieval.coverage import uncovered
from bhashya.research.retrieval.finding import Hit, rank, retrieve, weights

__all__ = ["Hit", "rank", "retrieve", "uncovered", "weights"]
