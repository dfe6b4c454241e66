"""How a check fails."""


class RejectedError(Exception):
    """A claim does not hold. The message says how, as a clause."""


def require(condition: object, cause: str) -> None:
    """Raises RejectedError with this cause unless the condition is true."""
    if not condition:
        raise RejectedError(cause)
