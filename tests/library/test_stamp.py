import pytest

from bhashya.home import Home
from bhashya.settings import load_settings
from tests.books import poems, shelve


def test_the_stamp_follows_the_shelf_through_other_connections_and_a_rollback():
    home, work = shelve(settings := load_settings(), poems(1))
    first = home.library.stamp()

    def remove_and_fail():
        with home.transaction():
            home.library.remove(work.id, keep_text=True)
            assert home.library.stamp() != first
            raise LookupError

    with pytest.raises(LookupError):
        remove_and_fail()
    assert home.library.stamp() == first
    Home(settings).library.correct(work.model_copy(update={"title": "Quay Songs"}))
    assert home.library.stamp() != first
    home.library.correct(work)
    assert home.library.stamp() == first
