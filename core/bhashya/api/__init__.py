"""The HTTP API. Like the pages and the command line, it starts runs and draws their logs."""
