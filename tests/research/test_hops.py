import pytest

from bhashya.research.hops import _names


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("It was founded by Rammohun Roy, a Hindu reformer.", ["Rammohun Roy"]),
        ("She lived among the Hindus in Calcutta.", ["Calcutta"]),
        ("He wrote to Gandhi about the Brahmo Samaj.", ["Gandhi", "Brahmo Samaj"]),
    ],
)
def test_a_kind_of_person_is_no_name_to_follow(sentence, names):
    assert list(_names(sentence, seeks_place=False)) == names


def test_a_person_is_likelier_than_an_office():
    names = _names("It fell to the Bishop of Ely, and then to Ilse Varga.", seeks_place=False)
    assert names["Ilse Varga"] > 10 * names["Bishop of Ely"]
