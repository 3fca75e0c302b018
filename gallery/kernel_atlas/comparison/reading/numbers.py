"""Numbers as people write them: 1,234.5 or 1.234,5, $12, 7 %, (30), n/a."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np
import pandas as pd

from kernel_atlas.errors import InputError
from kernel_atlas.i18n import _

MISSING = re.compile(
    r"(?i)[-–—.…*?:_]*|x|n\.?/?[ad]\.?|<na>|na[nt]|null|none|nil|missing|\\n"
    r"|[-+]?(inf|infinity|∞)|#[a-z/0]+[!?]?|결측값?|없음|미상|미측정"
)
_NUMBER = re.compile(
    # A Korean font shows the backslash as ₩.
    r"(?P<sign>[-+(]?)(?P<currency>(?:[A-Z]{0,2}[$€£¥₩₹\\]|USD|EUR|KRW)?)"
    r" ?(?P<late>[-(]?)"
    r"(?P<digits>\d[\d,.' ]*?|[.,]\d+)(?P<exponent>[eE][-+]?\d+)?"
    r"(?P<last>-(?!\w))?"  # accounting programs write 75.5-
    r" ?(?P<unit>(?:[^\d\s,.()/:+-][^\d\s()]{0,7}[23]?)?)\)?"
)
_PROVISIONAL = re.compile(r"(?<=.)( ?\(?[pe]\)|(?<=\d)\*+|(?<=\d) [pe])$")


def _grouped(mark: str, decimal: str) -> re.Pattern[str]:
    groups = rf"[1-9]\d{{0,2}}([{mark}' ]\d\d)*([{mark}' ]\d{{3}})+"
    return re.compile(rf"({groups}|\d*)([{decimal}]\d*)?")


_SPELLINGS = {".": _grouped(",", "."), ",": _grouped(".", ",")}


class Numbers(NamedTuple):
    """A column's values, NaN where missing, and which of its cells are other text."""

    values: pd.Series
    unreadable: pd.Series
    unit: str = ""
    decimal: str = "."


def tidy(text: str) -> str:
    """Turn full-width digits, odd spaces and typeset minus signs into plain ones.

    The marks that statistics offices put after provisional figures go.
    """
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text)).strip().lstrip("'")
    return _PROVISIONAL.sub("", text)


def looks_numeric(text: str) -> bool:
    match = _NUMBER.fullmatch(tidy(text))
    return bool(
        match and any(s.fullmatch(match["digits"]) for s in _SPELLINGS.values())
    )


def read_numbers(texts: pd.Series, separator: str = "") -> Numbers:
    """Read a column in the spelling, and with the unit, that most cells have."""
    if separator != ";":
        try:
            values = texts.replace("", "nan").astype(float)
            return Numbers(values.where(np.isfinite(values)), texts.isna())
        except ValueError:
            pass
    codes, distinct = pd.factorize(texts)
    tidied = [tidy(text) for text in distinct]
    matches = [_NUMBER.fullmatch(text) for text in tidied]
    found = [match for match in matches if match]
    decimal = _decimal_mark([m["digits"] for m in found], separator, str(texts.name))
    units = pd.Series([m["currency"] + m["unit"] for m in found] or [""])
    unit = units.value_counts().index[0]
    values = np.array([_value(match, decimal, unit) for match in matches])
    missing = np.array([bool(MISSING.fullmatch(text)) for text in tidied])
    return Numbers(
        pd.Series(values[codes], texts.index),
        pd.Series((np.isnan(values) & ~missing)[codes], texts.index),
        unit.replace("\\", "₩"),
        decimal,
    )


def _decimal_mark(digits: list[str], separator: str, column: str) -> str:
    points, commas = (
        sum(map(bool, map(spelling.fullmatch, digits)))
        for spelling in _SPELLINGS.values()
    )
    if points != commas:
        return "." if points > commas else ","
    # Programs part columns with semicolons where the comma is the decimal mark.
    example = next((text for text in digits if "." in text), None)
    if separator != ";":
        three_decimals = all(re.fullmatch(r"\d+,\d{3}", text) for text in digits)
        korean = re.search("[가-힣]", column)  # Korean has no decimal comma
        if separator in ("", ",") or korean or not (digits and three_decimals):
            return "."
        example = digits[0]
    if example:
        raise InputError(
            _(
                "In column “{column}”, the mark in {value} may be for decimals or "
                "thousands. Save the file as xlsx, or as comma-separated CSV.",
                column=column,
                value=example,
            )
        )
    return ","


def _value(match: re.Match[str] | None, decimal: str, unit: str) -> float:
    if not match or not _SPELLINGS[decimal].fullmatch(match["digits"]):
        return np.nan
    digits = re.sub(rf"[^\d{decimal}]", "", match["digits"]).replace(",", ".")
    value = float(digits + (match["exponent"] or ""))
    # 950 among values like 1.2K is in another unit. Zero is the same in all.
    if value and match["currency"] + match["unit"] != unit:
        return np.nan
    return -value if set(match.group("sign", "late", "last")) & {"-", "("} else value
