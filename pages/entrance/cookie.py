"""Streamlit's sign-in cookie, read before Streamlit sees a request. Only this file uses its private parts."""

import json
from collections.abc import Mapping
from typing import Any

from starlette.requests import HTTPConnection

from bhashya import access
from bhashya.settings import Settings

# Cookies are signed with a secret that is new at each start, so this need not outlive the process.
_signed_out = set[str]()


def claims(request: HTTPConnection) -> dict[str, Any]:
    from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME
    from streamlit.web.server.starlette.starlette_websocket import _get_signed_cookie_with_chunks

    return dict(json.loads(_get_signed_cookie_with_chunks(request.cookies, USER_COOKIE_NAME) or "{}"))


def person(said: Mapping[str, object], settings: Settings) -> access.Person | None:
    """None for someone who is not signed in."""
    return access.person(said, settings) if said.get("is_logged_in") and _visit(said) not in _signed_out else None


def sign_out(said: Mapping[str, object]) -> None:
    """Clearing the cookie is not enough: the browser's other tabs are connected already."""
    _signed_out.add(_visit(said))


def sign_in_address() -> str:
    """Where `st.login` would send the browser."""
    from streamlit.user_info import generate_login_redirect_url

    return generate_login_redirect_url("default")


def _visit(said: Mapping[str, object]) -> str:
    return repr([said.get(name) for name in ("sub", "nonce", "iat")])
