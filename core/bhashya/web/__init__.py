"""The web as a source: searching it, and what can be said of a site without a model."""
