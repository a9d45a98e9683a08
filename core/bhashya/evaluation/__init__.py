"""Scores Bhashya on public benchmarks, through its own import and search."""
