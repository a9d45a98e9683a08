import pytest

from bhashya import access
from bhashya.errors import InputError
from bhashya.ledger.standing import reviewer_key
from bhashya.settings import Settings

LISTS = Settings(readers="*@Example.edu", reviewers="ben@example.edu;\nkit@other.org", curators="Ada@example.edu,")


@pytest.mark.parametrize(
    ("email", "role"),
    [
        ("ADA@EXAMPLE.EDU", "curator"),
        ("kit@other.org", "reviewer"),
        ("anyone@example.edu", "reader"),
        ("anyone@sub.example.edu", None),
        ("anyone@notexample.edu", None),
        ("ada@example.edu.other.org", None),
        ("x@other.org@example.edu", None),
        ("\N{KELVIN SIGN}it@other.org", None),
        ("", None),
        (None, None),
    ],
)
def test_the_highest_matching_role_counts(email, role):
    assert access.person({"email": email, "email_verified": True}, LISTS).role == role


@pytest.mark.parametrize("verified", [False, "false", None])
def test_an_unverified_address_is_nobody(verified):
    assert access.person({"email": "ada@example.edu", "email_verified": verified}, LISTS) == ("", None)


@pytest.mark.parametrize("entry", ["*", "example.edu", "@example.edu", "*@*.edu", "Ada <ada@example.edu>"])
def test_a_slip_in_a_list_is_named(entry):
    access.check_lists(LISTS)
    with pytest.raises(InputError, match="BHASHYA_READERS has"):
        access.check_lists(Settings(readers=entry))


def test_addresses_that_differ_only_in_punctuation_are_two_reviewers():
    assert len({reviewer_key(f"{name}@example.edu") for name in ("a.roy", "a-roy", "a_roy", "aroy", "A.Roy")}) == 4
