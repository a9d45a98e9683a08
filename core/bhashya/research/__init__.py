"""The research graph: cited answers and surveys, from the library or the web."""
