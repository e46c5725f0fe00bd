"""The keys that let a phone or a program write a step."""

from secrets import compare_digest, token_urlsafe
from typing import Final, Literal

_KEY_BYTES: Final = 12  # They make 16 characters, and phone.js knows a key by that.


class AccessKeys:
    """`phones` is random and in memory alone. `makers` is the config's, or empty."""

    def __init__(self, makers: str = "") -> None:
        self._makers, self._resets = makers, 0
        self.phones = token_urlsafe(_KEY_BYTES)

    def follow(self, resets: int) -> None:
        """A Reset shuts out the last table's phones."""
        if resets != self._resets:
            self._resets, self.phones = resets, token_urlsafe(_KEY_BYTES)

    def holder(self, authorization: str) -> Literal["phone", "program"] | None:
        scheme, _, given = authorization.partition(" ")

        def fits(key: str) -> bool:
            is_bearer = bool(key) and scheme.lower() == "bearer"
            return is_bearer and compare_digest(key.encode(), given.strip().encode())

        return "phone" if fits(self.phones) else "program" if fits(self._makers) else None
