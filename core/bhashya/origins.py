"""Where a request came from, as its headers tell it. The workbench and the API ask alike."""

from collections.abc import Mapping
from ipaddress import ip_address

_FORWARDING = ("forwarded", "x-forwarded-", "x-real-ip", "via")


def is_private(host: str) -> bool:
    """Whether only this machine can reach a server that listens there, which is not so of 0.0.0.0."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_direct(headers: Mapping[str, str]) -> bool:
    """Not through a proxy, nor by a name that some website has pointed at this machine."""
    host = headers.get("host", "").lower()
    name, _, port = host.rpartition(":")
    name = name if name and port.isdigit() else host
    return is_private(name.strip("[]")) and not any(header.startswith(_FORWARDING) for header in headers)


def from_another_site(headers: Mapping[str, str]) -> bool:
    """An image or a link sends no Origin, but the browser still says where it came from."""
    origin, host = headers.get("origin"), headers.get("host")
    foreign = origin not in (None, f"http://{host}", f"https://{host}")
    return foreign or headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
