"""Whose each moved verdict is in the team, where people are known by the address that they sign in with."""

from collections.abc import Sequence

from bhashya.access import is_address
from bhashya.errors import InputError
from bhashya.home import Home
from bhashya.ledger.standing import reviewer_key
from bhashya.reading.wording import listed
from bhashya.records.verdicts import Verdict

_EXAMPLE = '--as "NAME=ADDRESS"'


def renamed(own: Home, team: Home, pairs: Sequence[str], signs_in: bool) -> list[Verdict]:
    """A stored verdict never changes, so a name goes on as it first arrived: else one person would count as two."""
    verdicts = own.ledger.all()
    names = {reviewer_key(verdict.reviewer): verdict.reviewer for verdict in verdicts}
    new = dict(_parsed(pair, names) for pair in pairs)
    team.write_back()  # verdicts may have arrived through a shared graph
    stored = {v.id: v.reviewer for v in team.ledger.on_each({verdict.item.key for verdict in verdicts})}
    for verdict in verdicts:
        if earlier := stored.get(verdict.id):
            key = reviewer_key(verdict.reviewer)
            if reviewer_key(new.setdefault(key, earlier)) != reviewer_key(earlier):
                raise InputError(
                    f"The team already has {names[key]}'s verdicts as {earlier}'s, and cannot rename them."
                )
    if signs_in and (unnamed := [f"“{name}”" for key, name in names.items() if "@" not in key and key not in new]):
        raise InputError(
            f"People sign in to this team, so give the address of {listed(unnamed)} with {_EXAMPLE}, "
            'or keep a name with --as "NAME=NAME".'
        )

    def name_of(verdict: Verdict) -> str:
        name = new.get(key := reviewer_key(verdict.reviewer), verdict.reviewer)
        return stored.get(verdict.id) or (verdict.reviewer if reviewer_key(name) == key else name)

    return [verdict.model_copy(update={"reviewer": name_of(verdict)}) for verdict in verdicts]


def _parsed(pair: str, names: dict[str, str]) -> tuple[str, str]:
    name, _, address = (part.strip() for part in pair.rpartition("="))
    if not (name and (is_address(address.lower()) or reviewer_key(address) == reviewer_key(name))):
        raise InputError(f"{pair!r} must be a reviewer's name and e-mail address, as in {_EXAMPLE}.")
    if reviewer_key(name) not in names:
        known = f"its reviewers are {listed(sorted(names.values()))}" if names else "it has none"
        raise InputError(f"No verdict in that home is by {name}: {known}.")
    return reviewer_key(name), address.lower() if "@" in address else address
