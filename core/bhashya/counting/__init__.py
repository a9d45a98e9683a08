"""Counts words through many works, each text once. The atlas and the surveys both draw on it."""
