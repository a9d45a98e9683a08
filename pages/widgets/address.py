"""What the pages that keep their state in the address share."""

from collections.abc import Mapping


def filled(parameters: Mapping[str, object]) -> dict[str, str]:
    """An empty value takes its name out of the address."""
    return {name: str(value) for name, value in parameters.items() if value}
