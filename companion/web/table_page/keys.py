"""The keys that let a phone or a program write a step."""

import os
from base64 import urlsafe_b64encode
from typing import Literal


class AccessKeys:
    """`phones` is random and in memory alone. `makers` is the config's, or empty."""

    def __init__(self, makers: str = "") -> None:
        self._makers, self._resets = makers, 0
        self.phones = _random_key()

    def follow(self, resets: int) -> None:
        """A Reset shuts out the last table's phones."""
        if resets != self._resets:
            self._resets, self.phones = resets, _random_key()

    def holder(self, authorization: str) -> Literal["phone", "program"] | None:
        from hmac import compare_digest  # It loads OpenSSL, which the first picture can do without.

        scheme, _, given = authorization.partition(" ")

        def fits(key: str) -> bool:
            is_bearer = bool(key) and scheme.lower() == "bearer"
            return is_bearer and compare_digest(key.encode(), given.strip().encode())

        return "phone" if fits(self.phones) else "program" if fits(self._makers) else None


def _random_key() -> str:
    """Sixteen characters, which the screen's code has room for. phone.js knows them by that."""
    return urlsafe_b64encode(os.urandom(12)).decode()
