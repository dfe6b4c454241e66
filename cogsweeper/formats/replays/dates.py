"""When a recorded game was played, in the forms that programs write it."""

import re
from contextlib import suppress
from datetime import UTC, datetime

# In seconds from 1970: 1989 and 2096. A file that has no date holds a number outside these.
_EARLIEST = 6e8
_LATEST = 4e9
_DATE_FORMATS = ("%d.%m.%Y.%H:%M:%S", "%d.%m.%Y %H:%M:%S", "%Y/%m/%d %H:%M:%S", "%Y.%m.%d %H:%M:%S")


def date_from_unix_time(seconds: float) -> datetime | None:
    """The moment so many seconds after 1970 began, or None if no game can have been played then."""
    if _EARLIEST < seconds < _LATEST:
        return datetime.fromtimestamp(int(seconds), UTC)
    return None


def date_from_text(timestamp: str) -> datetime | None:
    """The moment that a timestamp gives, taken as UTC unless it has a zone. None if it is in no form that is known.

    Writers use ISO 8601, Unix time in seconds or finer, or Arbiter's `18.10.2022.20:15:35:6606`.
    """
    if unix_time := re.fullmatch(r"([0-9]{9,10})(?:[0-9]{3}|[0-9]{6}|\.[0-9]+)?", timestamp):
        return date_from_unix_time(int(unix_time[1]))
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(timestamp.upper())
        return date_from_unix_time(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    to_the_second = re.sub(r"(:[0-9]+:[0-9]+)[:.][0-9]+$", r"\1", timestamp)
    for date_format in _DATE_FORMATS:
        with suppress(ValueError):
            return date_from_unix_time(datetime.strptime(to_the_second, date_format).replace(tzinfo=UTC).timestamp())
    return None
