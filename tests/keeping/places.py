"""The pairs of back ends that the `anywhere` fixture can stand on."""

import pytest

_ENDS = ["embedded", pytest.param("postgres+neo4j", marks=[pytest.mark.postgres, pytest.mark.neo4j])]
_MIXED = [pytest.param("postgres", marks=pytest.mark.postgres), pytest.param("neo4j", marks=pytest.mark.neo4j)]

alone_or_in_a_team = pytest.mark.parametrize("anywhere", _ENDS, indirect=True)
on_every_pair = pytest.mark.parametrize("anywhere", [*_ENDS, *_MIXED], indirect=True)
