"""Dates as people write them in front matter."""

from __future__ import annotations

import re
from datetime import UTC, datetime, timedelta, tzinfo
from datetime import timezone as fixed_zone

from sitegen.problems import Mistake, quoted

_HINT = "write year, month and day: 2026-03-14, or 2026-03-14 19:30"


def parse_date(text: str, timezone: str) -> datetime:
    """A date with no zone of its own is in the site's. Raises Mistake rather than guess at 03/04/2026."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = _parse_loosely(text)
    if not 1000 <= moment.year <= 9000:
        raise Mistake(f"cannot read the date {quoted(text)}", _HINT)
    if not moment.tzinfo:
        moment = moment.replace(tzinfo=_zone(timezone))
    # Only the offset is kept, as it is in the cache.
    return moment.replace(tzinfo=fixed_zone(moment.utcoffset() or timedelta()))


def _zone(name: str) -> tzinfo:
    if not name:
        return UTC
    from zoneinfo import ZoneInfo

    return ZoneInfo(name)


def _parse_loosely(text: str) -> datetime:
    from dateutil import parser

    try:
        # Two different defaults show up a missing year, month or day.
        first = parser.parse(text[:100], default=datetime(2001, 1, 1))
        second = parser.parse(text[:100], default=datetime(2002, 3, 2))
        other = first if re.match(r"\d{4}", text) else parser.parse(text, dayfirst=True)
        first.utcoffset()
    except (ValueError, OverflowError):
        raise Mistake(f"cannot read the date {quoted(text)}", _HINT) from None
    if first != second or not re.search(r"\d{4}", text):
        raise Mistake(f"{quoted(text)} is not a whole date", _HINT)
    if first != other:
        raise Mistake(f"{quoted(text)} could be either of two dates", f"write {other:%Y-%m-%d} or {first:%Y-%m-%d}")
    return first


def due_time(moment: datetime, timezone: str) -> datetime:
    """With no time zone set, a date counts as soon as it has begun anywhere, so that today's post shows."""
    return moment - timedelta(hours=0 if timezone else 14)


def is_future(moment: datetime, timezone: str) -> bool:
    return due_time(moment, timezone) > datetime.now(UTC)
