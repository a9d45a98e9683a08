import pytest

from bhashya.settings import load_settings
from tests.homes.living import settings_of, write_pack
from tests.homes.make import KEPT, lay_out, must_show


@pytest.fixture
def lived(tmp_path):
    """The settings of a personal home that uses every table."""
    return lay_out(KEPT[-1], tmp_path / "lived")


@pytest.fixture
def shows():
    return must_show(KEPT[-1])


@pytest.fixture
def kept_backup():
    return KEPT[-1] / "backup.bhashya"


@pytest.fixture
def anywhere(request, home, monkeypatch):
    """The settings of an empty home that has the same pack, on the back ends that the test is given."""
    for server in set(request.param.split("+")) - {"embedded"}:
        request.getfixturevalue(server)
    write_pack(home)
    monkeypatch.setenv("BHASHYA_PACKS", settings_of(home).packs)
    return load_settings()
