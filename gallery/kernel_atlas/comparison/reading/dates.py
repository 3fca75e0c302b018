"""Dates as people write them: 2019-01-31, 31.01.2019, Jan 2019, 2019년 1월, 2019Q1."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, tzinfo
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from kernel_atlas.comparison.reading.numbers import MISSING, tidy
from kernel_atlas.errors import InputError
from kernel_atlas.i18n import _

# Whole words only: "candidates" and "runtime" name no dates.
_DAY_WORDS = (
    r"(?i:(?<![a-z])(dates?|datetime|datum|fecha)(?![a-z])|^(ds|dt|month)$)"
    r"|(?<=[a-z])Date(?![a-z])|날짜|일자|일시|시점|연월|년월"
)
TIME_NAME = re.compile(
    _DAY_WORDS + r"|(?i:(?<![a-z])((unix)?time|timestamp|epoch)(?![a-z])|^ts$)|시각"
)
_YEAR = r"(?:1[89]|2[01])\d\d"
_ISO = "ISO8601"
_DAYS = [
    _ISO,
    *(f"%Y{s}%m{s}%d" for s in "-/."),
    *(f"%Y{s}%m" for s in "-/"),
    *(
        s.join(order).replace("Y", year)
        for s in "/-."
        for year in "Yy"
        for order in (("%d", "%m", "%Y"), ("%m", "%d", "%Y"))
        if (s, order[0]) != (".", "%m")  # with dots, the day comes first
    ),
    *(f"%y{s}%m{s}%d" for s in "-/."),
    *(f"%m{s}%Y" for s in "-/."),
    *(
        form.replace("b", month).replace(" ", s)
        for form in ("%d %b %Y", "%d %b %y", "%b %d %Y", "%b %Y", "%b %y", "%Y %b")
        for month in "bB"
        for s in " -"
    ),
    "%G-W%V-%u",
]
_TIMES = [""] + [
    f" {clock}{zone}"
    for clock in ("%H", "%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M %p", "%I:%M:%S %p")
    for zone in ("", "%z", " %z")
]
# Numbers that are dates if the whole column is: 201901, 20190131, 2019013123.
_COMPACT = {
    6: "%Y%m",
    8: "%Y%m%d",
    10: "%Y%m%d%H",
    12: "%Y%m%d%H%M",
    14: "%Y%m%d%H%M%S",
}
# And those that are if the column's name says so: least, most, unit, origin.
_COUNTS = {
    "excel": (1e4, 8e4, "D", "1899-12-30"),
    "unix": (1e8, 4e9, "s", "unix"),
    "unix-ms": (1e11, 4e12, "ms", "unix"),
}


def _quarter(match: re.Match[str]) -> str:
    year = match["year"] if len(match["year"]) == 4 else f"20{match['year']}"
    return f"{year}-{3 * int(match['quarter']) - 2:02}"


_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r" ?\(?[월화수목금토일]요일\)?| ?\([월화수목금토일]\)", ""),
    (r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |(?<=\d)(st|nd|rd|th)\b|,", ""),
    (r"^(?P<year>\d{4})[년 ./-]*q?(?P<quarter>[1-4])(q|(/4)? ?분기)$", _quarter),
    (r"^(?P<year>\d{4})[ ./-]*q(?P<quarter>[1-4])$", _quarter),
    (r"^(?P<year>\d{4})[ .]+(?P<quarter>[1-4])/4$", _quarter),
    (r"^(?=.?q)q?(?P<quarter>[1-4])q?[ '/-]*(?P<year>\d{4}|\d\d)$", _quarter),
    (r"^(\d{4})[년 .-]*(상반기|[hs]1)$", r"\1-01"),
    (r"^(\d{4})[년 .-]*(하반기|[hs]2)$", r"\1-07"),
    (r"^(\d{4})[ -]?w(\d\d?)$", r"\1-W\2-1"),
    (r"^(\d{4})[ -]?m(\d\d?)$", r"\1-\2"),
    (r"^(\d+) ?[년年] ?(\d+) ?[월月] ?(\d+) ?[일日]", r"\1-\2-\3"),
    (r"^(\d\d) ?년 ?(\d+) ?월$", r"20\1-\2"),
    (r"^(\d{4}) ?[년年.] ?(\d+) ?[월月]$", r"\1-\2"),
    (r"^(\d{4})\. ?(\d+)\. ?(\d+)\.?", r"\1-\2-\3"),
    (r"^(\d{4})(?:\. (\d+)\.?|\.(\d+)\.)$", r"\1-\2\3"),
    (r"(\d+)시 ?(\d+)분 ?(\d+)초", r"\1:\2:\3"),
    (r"(\d+)시(?: ?(\d+)분)?", lambda m: f"{m[1]}:{m[2] or '00'}"),
    (r"오([전후]) ?([\d:]+)", lambda m: f"{m[2]} {'AM' if m[1] == '전' else 'PM'}"),
    (r" (utc|gmt)$", "+00:00"),
    (r" kst$", "+09:00"),
]
_COMPILED = [(re.compile(pattern, re.I), new) for pattern, new in _REWRITES]


class Dates(NamedTuple):
    """A column's moments, NaT where unreadable, and how they were spelled."""

    values: pd.Series
    spelling: str


def probe(texts: pd.Series, count: int = 60) -> pd.Series:
    """Return a few cells from all over a column, without the missing ones."""
    filled = texts[texts.to_numpy() != ""]
    some = filled.iloc[
        np.linspace(0, len(filled) - 1, min(count, len(filled)), dtype=int)
    ]
    return some[np.array([not MISSING.fullmatch(text) for text in some], dtype=bool)]


def read_dates(texts: pd.Series, spelling: str | None = None) -> Dates | None:
    """Read a column in the given spelling, or find it. None: these are not dates."""
    some = probe(texts)
    if spelling:
        spellings = [spelling]
    elif some.str.fullmatch(r"[-+]?\d*[.,]?\d+([eE].*)?").mean() > 0.5:
        spellings = _numeric_spellings(texts, some)
    elif _are_fiscal_years(some):
        spellings = ["fiscal"]
    else:
        fitting = (d for d in _DAYS if _fits(some, d))
        first = list(islice(fitting, 1))
        spellings = first if first == [_ISO] else [*first, *fitting]
    readings = [Dates(_parse(texts, s), s) for s in spellings]
    most = max((reading.values.count() for reading in readings), default=0)
    if not most:
        return None
    best = [reading for reading in readings if reading.values.count() == most]
    for is_likely in (_is_regular, _is_in_order):
        if len(best) > 1:
            best = [reading for reading in best if is_likely(reading.values)] or best
    if all(reading.values.equals(best[0].values) for reading in best):
        return best[0]
    first_reading = best[0].values
    other = next(r for r in best if not r.values.equals(first_reading))
    differs = first_reading.notna() & (first_reading != other.values)
    raise InputError(
        _(
            "In column “{column}”, day and month cannot be told apart in {value}. "
            'Pass --date-format "{first}" or --date-format "{second}".',
            column=str(texts.name),
            value=texts[differs].iloc[0],
            first=best[0].spelling,
            second=other.spelling,
        )
    )


def _fits(some: pd.Series, spelling: str) -> bool:
    moments = _parse(some, spelling)
    if moments.notna().mean() <= 0.5:
        return False
    # Jan 10, Jan 11, … are days that lack their year.
    same_month = moments.drop_duplicates().dt.month.diff().eq(0).mean() > 0.5
    return not (same_month and re.fullmatch("%[bB].%y", spelling))


def _are_fiscal_years(some: pd.Series) -> bool:
    """Tell 2009/10, 2010/11, 2011/12 from months."""
    years = some.str.extract(r"^(\d{4})[-/](\d\d)$").astype(float)
    return bool(some.nunique() > 2 and ((years[0] + 1) % 100 == years[1]).all())


def _numeric_spellings(texts: pd.Series, some: pd.Series) -> list[str]:
    name = str(texts.name)
    names_days, names_time = re.search(_DAY_WORDS, name), TIME_NAME.search(name)
    numbers = texts[texts.str.match(r"[-+]?[.,]?\d[\d.,eE+-]*$")]
    months = numbers.str.fullmatch(rf"{_YEAR}\.(0?[1-9]|1[012])")
    if (months | numbers.str.fullmatch(_YEAR)).all():
        parts = set(numbers.str[5:])
        if parts == set("1234"):
            return ["year.quarter"]
        if any(part.startswith("0") for part in parts):
            return ["year.month"]  # a spreadsheet shortens October, 2019.10, to 2019.1
        if any(len(part) == 2 for part in parts):
            return ["%Y.%m"]
    if names_days and numbers.str.fullmatch(r"\d\d\.(0[1-9]|1[012])").all():
        return ["%y.%m"]
    width = len(numbers.iloc[0])
    compact = []
    if width in _COMPACT and numbers.str.fullmatch(rf"{_YEAR}\d+").all():
        compact.append(_COMPACT[width])
    if width == 6 and names_days:
        compact.append("%y%m%d")
    enough = 0.5 if names_time else 0.95
    shares = {s: _parse(numbers, s).notna().mean() for s in compact}
    if compact := [s for s in compact if shares[s] > enough]:
        whole = [s for s in compact if shares[s] == 1]
        return (whole or compact)[:1]
    values = pd.to_numeric(some, errors="coerce").dropna()
    return [
        spelling
        for spelling, (least, most, *_origin) in _COUNTS.items()
        if (names_days if spelling == "excel" else names_time)
        and values.between(least, most).all()
    ]


def _parse(texts: pd.Series, spelling: str) -> pd.Series:
    """Return the moments that the cells spell: in the last one's zone, if any."""
    if spelling in _COUNTS:
        least, most, unit, origin = _COUNTS[spelling]
        counts = pd.to_numeric(texts, errors="coerce")
        counts = counts.where(counts.between(least, most))
        moments = pd.to_datetime(counts, unit=unit, origin=origin, errors="coerce")
        return moments.dt.round("s" if unit == "D" else "ms")
    if spelling == "year.month":
        texts, spelling = texts.str.replace(r"\.1$", ".10", regex=True), "%Y.%m"
    elif spelling == "fiscal":
        texts, spelling = texts.str[:4], "%Y"
    elif spelling == "year.quarter":
        texts, spelling = texts.str.replace(".", "Q", regex=False), _ISO

    # Rewriting is slow, so it is kept for the cells that no plain spelling reads.
    moments = _convert_with_clock(texts, spelling)
    if (left := moments.isna() & (texts != "")).any():
        texts = texts.where(~left, texts[left].map(_rewrite))
        # The day's end is the next day's start.
        ends = left & texts.str.contains(r"[ T]24(?::00){0,2}$")
        texts = texts.where(
            ~ends, texts[ends].str.replace(r"24(:00)*$", "00:00", regex=True)
        )
        moments = moments.fillna(_convert_with_clock(texts[left], spelling))
        moments = moments.where(~ends, moments + pd.Timedelta(days=1))
    if "%y" in spelling:  # Python's own rule would put 1958 in 2058
        moments = moments.where(
            moments.dt.year < 2045, moments - pd.DateOffset(years=100)
        )
    read = texts[moments.notna()]
    zone = _zone(read.iloc[-1]) if len(read) else None
    return moments.dt.tz_convert(zone) if zone else moments.dt.tz_localize(None)


def _convert_with_clock(texts: pd.Series, day: str) -> pd.Series:
    """Read each cell as a day, followed by any time of day that the column uses."""
    first, *others = _clock_spellings(probe(texts), day)[::-1]
    moments = _convert(texts, day + first)
    for time in others:
        moments = moments.fillna(_convert(texts[moments.isna()], day + time))
    return moments


def _convert(texts: pd.Series, spelling: str) -> pd.Series:
    if spelling == _ISO:  # pandas would take 2019, or 2019.1/4, for a day as well
        texts = texts.where(texts.str.match(r"\d{4}-\d|\d{8}T"))
    try:
        moments = pd.to_datetime(texts, format=spelling, errors="coerce", utc=True)
    except (ValueError, re.error):
        raise InputError(
            _(
                "“{format}” is not a date format. Write it like %d/%m/%Y.",
                format=spelling,
            )
        ) from None
    return moments.dt.as_unit("us")


def _clock_spellings(some: pd.Series, day: str) -> list[str]:
    """Return the ways in which a time of day follows the date in these cells."""
    found = {""}
    if day != _ISO and "%H" not in day and "%I" not in day:
        for tail in {m[0] for t in some if (m := re.search(r" \d+(:.*|$)", t))}:
            for time in _TIMES:
                with suppress(ValueError):
                    datetime.strptime(tail, time)
                    found.add(time)
                    break
    return sorted(found)


def _rewrite(text: str) -> str:
    text = tidy(text)
    for pattern, new in _COMPILED:
        text = pattern.sub(new, text)
    return text


def _zone(text: str) -> tzinfo | None:
    offset = re.search(r":\d\d(?:\.\d+)? ?(Z|[-+]\d\d(?::?\d\d)?)$", text)
    return pd.Timestamp(f"2000-01-01T00:00{offset[1]}").tzinfo if offset else None


def _is_regular(moments: pd.Series) -> bool:
    """Tell evenly spaced days, working days, and one day of most months or quarters."""
    days = moments.dropna().dt.normalize().drop_duplicates().sort_values()
    steps = days.diff().dt.days
    same_day = days.dt.day.nunique() == 1 or days.dt.is_month_end.all()
    return bool(
        steps.nunique() == 1
        or steps.max() <= 10
        or (same_day and steps.median() <= 366)
    )


def _is_in_order(moments: pd.Series) -> bool:
    """Tell whether so many rows are sorted that it cannot be chance."""
    moments = moments.dropna()
    in_order = moments.is_monotonic_increasing or moments.is_monotonic_decreasing
    return bool(in_order and moments.nunique() >= 10)
