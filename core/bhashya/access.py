"""Who may read, review and curate, when the workbench is served to others."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

from bhashya.errors import InputError
from bhashya.settings import Settings, variable

Role = Literal["reader", "reviewer", "curator"]
ROLES: tuple[Role, ...] = get_args(Role)
"""Each may do all that those before it may."""

_SIGN_IN = ("public_url", "oidc_issuer", "oidc_client_id", "oidc_client_secret")
_ENTRY = re.compile(r"(\*|[^@*<>]+)@[a-z0-9.-]+")


class Person(NamedTuple):
    email: str
    """Empty unless the provider has verified it."""
    role: Role | None

    def may(self, role: Role) -> bool:
        return self.role in ROLES[ROLES.index(role) :]

    def require(self, role: Role) -> None:
        if not self.may(role):
            raise InputError(only(role))


def only(role: Role) -> str:
    return f"Only a {role} may do this: ask whoever runs this workbench to make you one."


def person(claims: Mapping[str, object], settings: Settings) -> Person:
    """From the claims of an ID token."""
    email = claims.get("email")
    # Lowered, some letters of other alphabets become Latin ones, and so somebody else's address.
    if not (claims.get("email_verified") in (True, "true") and isinstance(email, str) and email.isascii()):
        return Person("", None)
    email = email.lower()
    names = {email, f"*@{email.partition('@')[2]}"}
    return Person(email, next((role for role in reversed(ROLES) if names & _listed(settings, role)), None))


def unset(settings: Settings) -> list[str]:
    """What the administrator must still set."""
    missing = [variable(field) for field in _SIGN_IN if not getattr(settings, field)]
    if not any(_listed(settings, role) for role in ROLES):
        missing.append("BHASHYA_READERS, BHASHYA_REVIEWERS or BHASHYA_CURATORS")
    return missing


def check_lists(settings: Settings) -> None:
    """For the start. Later on a slip only admits nobody, and does not shut everyone else out."""
    for role in ROLES:
        for entry in sorted(_listed(settings, role)):
            if not _ENTRY.fullmatch(entry):
                raise InputError(f"{variable(role + 's')} has {entry!r}, which is neither an address nor *@domain.")


def is_address(text: str) -> bool:
    """Whether one person could sign in with it."""
    return bool(_ENTRY.fullmatch(text) and re.fullmatch(r"[!-~]{1,200}", text)) and not text.startswith("*")


def origin(settings: Settings) -> str:
    """The public address as a browser writes it."""
    url = (settings.public_url or "").lower().rstrip("/")
    return url.removesuffix(":443" if url.startswith("https") else ":80")


def provider(settings: Settings) -> dict[str, str]:
    """In Streamlit's terms. Empty unless all of it is set."""
    if not (settings.public_url and settings.oidc_issuer and settings.oidc_client_id and settings.oidc_client_secret):
        return {}
    return {
        "redirect_uri": f"{origin(settings)}/oauth2callback",
        "server_metadata_url": f"{settings.oidc_issuer.rstrip('/')}/.well-known/openid-configuration",
        "client_id": settings.oidc_client_id,
        "client_secret": settings.oidc_client_secret.get_secret_value(),
    }


def _listed(settings: Settings, role: Role) -> set[str]:
    return set(re.findall(r"[^\s,;]+", getattr(settings, f"{role}s").lower()))
