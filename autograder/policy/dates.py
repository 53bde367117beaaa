"""Dates, times and time zones as people type them. What can be read in two ways is refused."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from ..errors import InputError

_EXAMPLE = "2027-02-01 23:59"
_DAY_AND_MONTH = re.compile(r"(?<![\d/.:-])(\d\d?)[/.-](\d\d?)[/.-](?:\d{4}|\d\d)(?!\d)")
_OFFSET = r"(?:UTC|GMT)? ?([+-])(\d\d?)(?::?([0-5]\d))?"
_PLACE = r"[A-Za-z]+(?:/[A-Za-z][\w+-]*)+"
# dateutil reads "UTC+2" as two hours *behind* UTC, so zones are taken off before it sees them.
_TRAILING_ZONE = re.compile(
    rf"(?:(?<=[\d ])(?:UTC|GMT|Z|AoE)|(?<= ){_PLACE}|(?:UTC|GMT) ?[+-][\d:]+)$", re.I
)
_ANYWHERE_ON_EARTH = timezone(timedelta(hours=-12), "AoE")


def parse_zone(text: str) -> tzinfo:
    """Read `Europe/London` (in any case), `UTC`, `UTC-5`, `+05:30` or `AoE`."""
    name = text.strip()
    if name.upper() in ("UTC", "GMT", "Z"):
        return timezone.utc
    if name.upper() == "AOE":
        return _ANYWHERE_ON_EARTH
    if (offset := re.fullmatch(_OFFSET, name, re.I)) and int(offset[2]) <= 14:
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-size if offset[1] == "-" else size)
    if place := _places().get(name.replace(" ", "_").lower()):
        return ZoneInfo(place)
    raise InputError(
        f"{text!r} does not name one time zone. Give a place, such as America/New_York or "
        "Europe/London, or an offset, such as UTC-5. Abbreviations differ by country and season."
    )


@cache
def _places() -> dict[str, str]:
    # Names such as EST are in the database, but ignore summer time, which their users never mean.
    return {name.lower(): name for name in available_timezones() if "/" in name}


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """What dates from one source, such as 25/01/2027, prove about its order; None if nothing."""
    orders = {
        int(found[1]) > 12
        for text in texts
        if (found := _DAY_AND_MONTH.search(text)) and max(int(found[1]), int(found[2])) > 12
    }
    return orders.pop() if len(orders) == 1 else None


def parse_moment(text: str, zone: tzinfo | None = None, day_first: bool | None = None) -> datetime:
    """Read a date with an optional time and zone. A date alone means the end of that day.

    Text that names no zone is read in `zone`; with neither, the result is naive.
    """
    from dateutil import parser

    words = " ".join(unicodedata.normalize("NFKC", text).split())
    words = re.sub(r"(?:12(?::00)? )?\bnoon\b", "12:00", words, flags=re.I)
    words = re.sub(r" \((\S+)\)$", r" \1", words)
    if named := _TRAILING_ZONE.search(words):
        words, zone = words[: named.start()], parse_zone(named[0])
    _refuse_ambiguity(text, words, day_first)

    abbreviations = []

    def written_zone(name: str | None, offset: int | None) -> tzinfo | None:
        if offset is not None:
            return timezone(timedelta(seconds=offset))
        abbreviations.append(name)
        return None

    try:
        # A part that the text leaves out shows as a difference between the two readings.
        moment, other = (
            parser.parse(
                words,
                default=default,
                dayfirst=bool(day_first and _DAY_AND_MONTH.search(words)),
                tzinfos=written_zone,
            )
            for default in (datetime(2000, 1, 1, 0), datetime(2004, 3, 2, 1))
        )
    except (ValueError, OverflowError):
        raise InputError(f"{text!r} is not a date. Write it like {_EXAMPLE}.") from None
    if moment.date() != other.date() or moment.year < 2000:
        raise InputError(f"{text!r} needs a year, a month and a day, like {_EXAMPLE}.")
    if moment.hour != other.hour:
        moment = moment.replace(hour=23, minute=59)
    if moment.tzinfo:
        return moment
    return _place(text, moment, zone, abbreviations[0] if abbreviations else None)


def _refuse_ambiguity(text: str, words: str, day_first: bool | None) -> None:
    numbers = _DAY_AND_MONTH.search(words)
    if re.search(r"midnight|\b24:00", words, re.I):
        reason = "midnight could be the start or the end of that day"
    elif re.match(r"\d\d-\d\d-\d\d(?!\d)", words):
        reason = "the year could be first or last"
    elif re.fullmatch(r"\d{5}([.,]\d+)?", words):
        reason = "it looks like a spreadsheet's day number, whose starting day varies"
    elif numbers and day_first is None and 12 >= int(numbers[1]) != int(numbers[2]) <= 12:
        reason = "the day could be before or after the month"
    else:
        return
    raise InputError(f"{text!r} is ambiguous: {reason}. Write it like {_EXAMPLE}.")


def _place(text: str, moment: datetime, zone: tzinfo | None, abbreviation: str | None) -> datetime:
    """Put a wall-clock time in a zone, where a change of the clocks may skip or repeat it."""
    readings = [moment.replace(tzinfo=zone, fold=fold) for fold in (0, 1)]
    if abbreviation:
        readings = [reading for reading in readings if reading.tzname() == abbreviation]
    if not readings:
        raise InputError(
            f"{text!r}: {abbreviation} "
            + (f"is not what {zone} uses on that day" if zone else "differs by country")
            + ". Name the zone by its place, such as America/New_York, or by an offset."
        )
    first, last = readings[0], readings[-1]
    if zone and first.astimezone(timezone.utc).astimezone(zone).replace(tzinfo=None) != moment:
        raise InputError(f"{text!r} does not exist in {zone}: the clocks go forward over it.")
    if first.utcoffset() != last.utcoffset():
        raise InputError(
            f"{text!r} happens twice in {zone}, as the clocks go back. "
            f"Add {first:%z} for the first time or {last:%z} for the second."
        )
    return first
