"""Errors meant for the user. Each message is one plain sentence that names the cause."""


class BhashyaError(Exception):
    """Pages and commands show these as they are, with no traceback."""


class InputError(BhashyaError):
    """A file, name, number or setting that cannot be used."""


class ServiceError(BhashyaError):
    """A model provider or a download failed."""


class NoAnswer(ServiceError):
    """No model gave a usable reply.

    `scope` is empty if any other request would fail too. It is "blocked" if this one was declined, "request" if it
    failed in another way of its own, and "quota" if `limit` bars requests `until` some time.
    """

    def __init__(self, message: str, scope: str = "", until: float = 0, limit: str = "") -> None:
        super().__init__(message)
        self.scope, self.until, self.limit = scope, until, limit


class StorageError(BhashyaError):
    """The home folder or its database cannot be read or written."""
