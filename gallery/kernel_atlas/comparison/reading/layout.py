"""Find the table on a sheet: under its titles, and turned so that time runs down."""

import re
from calendar import month_abbr, month_name

import numpy as np
import pandas as pd

from kernel_atlas.comparison.reading.dates import read_dates
from kernel_atlas.comparison.reading.numbers import looks_numeric, tidy
from kernel_atlas.errors import InputError
from kernel_atlas.i18n import Message, _

_GERMAN_MONTHS = (
    *("Januar", "Februar", "März", "April", "Mai", "Juni", "Juli", "August"),
    *("September", "Oktober", "November", "Dezember"),
)
MONTHS = {
    name.lower(): number
    for number in range(1, 13)
    for name in (
        month_abbr[number],
        month_name[number],
        f"{number}월",
        f"{number:02}월",
        _GERMAN_MONTHS[number - 1],
    )
}
_DATE = re.compile(
    rf"(?i)\d+ ?[-/.:년年qmw].*\d.*|\d{{4}}[년 -].{{1,4}}|q[1-4].*\d\d"
    rf"|(\w+,? |\d+\w*[ -])?({'|'.join(month_abbr[1:])})[a-z]*[ -]\d.*"
    rf"|\d\d?[ -]({'|'.join(month_abbr[1:])})"
)
_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|.*[%°/℃$€₩].*|y{2,4}.*|units?|단위|[a-z]{1,3}|원|명"
)
_TOP = 500  # the table starts within this many rows


def is_value(text: object) -> bool:
    """Tell a number or a date from a label, without reading it."""
    return isinstance(text, str) and bool(
        looks_numeric(text) or _DATE.fullmatch(tidy(text))
    )


def place(label: int | tuple[int, int] | str) -> Message:
    """Name where a row stands: in a file, in a turned table, or in an array."""
    if isinstance(label, str):
        return _("position {index}", index=label)
    if isinstance(label, tuple):
        return _("line {line}, cell {cell}", line=label[0], cell=label[1])
    return _("line {line}", line=label)


def find_table(cells: pd.DataFrame, least_columns: int = 2) -> pd.DataFrame:
    """Return the rows from the first of the data on, under their columns' names."""
    top = cells.iloc[:_TOP]
    values = top.map(is_value).to_numpy(dtype=bool)
    if (across := _time_across(cells, values)) is not None:
        return across
    rich = values.sum(axis=1) >= least_columns
    if not rich.any():
        raise InputError(
            _(
                "No table found. It needs a column of dates or numbers, and one of "
                "values."
            )
        )
    columns = np.flatnonzero(values[rich].mean(axis=0) > 0.3)
    if not len(columns):
        columns = np.flatnonzero(values[rich][-1])
    is_data = rich & values[:, columns[0]]
    # A lone row of values among the titles, such as a station's position, is no start.
    starts = (
        i
        for i in np.flatnonzero(is_data)
        if _continues(values[i:, columns], is_data[i:])
    )
    start = int(rich.argmax()) if least_columns == 1 else next(starts)
    while start and _is_flawed_data(top.iloc[max(0, start - 2) : start, columns]):
        start -= 1

    table = cells.iloc[start:]
    header = _header(top.iloc[max(0, start - 3) : start], columns)
    if header is not None:
        _check_width(table, int(header.count()))
    names = [""] * cells.shape[1] if header is None else header.fillna("").tolist()
    table = table.fillna("").set_axis(_distinct(names), axis=1)
    return _months_across(table)


def _continues(values: np.ndarray, is_data: np.ndarray) -> bool:
    if values[:3, 0].all() or values[:8].any(axis=1).all() or not is_data[1:].any():
        return True
    return bool(values[1].any() and is_data[:8].mean() > 0.8)


def _is_flawed_data(rows: pd.DataFrame) -> bool:
    """Tell whether the last row is data with a gap or a slip in it, and no header."""
    *above, row = rows.fillna("").to_numpy().tolist()
    under_names = any(all(r) and len(set(r)) == len(r) for r in above)
    return is_value(row[0]) or (under_names and any(map(is_value, row)))


def _header(above: pd.DataFrame, columns: np.ndarray) -> pd.Series | None:
    """Choose the row of names from titles, names of groups, names and units."""
    rows = [row for _line, row in above.iterrows()][::-1]
    counts = [len(set(row.iloc[columns].dropna()) - {""}) for row in rows]
    if not rows or (
        len(columns) > 1 and not any(r.iloc[1:].dropna().any() for r in rows)
    ):
        return None
    if len(rows) == 3 and counts[2] > max(counts[:2]):
        # pandas writes the names, then a second level, then the name of the index.
        return rows[2].mask(rows[0].fillna("") != "", rows[0])
    nearest = [text for text in rows[0].iloc[columns[1:]].dropna() if text]
    adjacent = len(rows) > 1 and rows[0].name == rows[1].name + 1
    are_units = all(map(_UNIT.fullmatch, nearest)) and nearest != ["y"]
    if adjacent and (counts[1] > counts[0] or (counts[1] == counts[0] and are_units)):
        return rows[1]
    return rows[0]


def _check_width(table: pd.DataFrame, width: int) -> None:
    """Refuse 1,234.5 without its quotes, which would be read as 1."""
    spilled = table.iloc[:, width : width + 1].map(is_value).any(axis=1)
    if spilled.any():
        raise InputError(
            _(
                "There are more cells than column names at {place}. Name every "
                "column, and put numbers that hold a comma in quotes.",
                place=place(spilled.idxmax()),
            )
        )


def _distinct(names: list[str]) -> list[str]:
    """Call a column without a name of its own by its number."""
    names = [" ".join(name.split()) for name in names]
    return [
        name if name and name not in names[:index] else f"{name} #{index + 1}".strip()
        for index, name in enumerate(names)
    ]


def _is_time(texts: pd.Series) -> bool:
    texts = texts[texts.map(is_value).astype(bool)]
    years = pd.to_numeric(texts.str.extract(r"^(\d{4}) ?년?$")[0])
    if years.between(1600, 2200).all():
        years = years.drop_duplicates()
        return bool(len(years) > 2 and years.diff().abs().median() in (1, 2, 5, 10))
    return read_dates(texts) is not None


def _time_across(cells: pd.DataFrame, values: np.ndarray) -> pd.DataFrame | None:
    """Turn a table whose header holds the dates: each of its rows becomes a column."""
    wide = np.flatnonzero(values.sum(axis=1) >= 5)
    if len(wide) < 2:
        return None
    header = cells.iloc[wide[0]].fillna("")
    first = int(values[wide[0]].argmax())
    lying = len(cells) - wide[0] == 2  # x in one row and y in the next
    if not (lying or _is_time(header.iloc[first:])):
        return None
    if first == 0 and not lying and _is_time(cells.iloc[wide[:60], 0].fillna("")):
        return None  # the first row of an ordinary table
    rows = cells.iloc[wide[0] :].fillna("")
    labels = rows.iloc[1:, :first]
    # A row's name is as many of its labels as it takes to tell the rows apart.
    enough = (n for n in range(1, first) if not labels.iloc[:, :n].duplicated().any())
    names = map(" ".join, labels.iloc[:, : next(enough, first)].to_numpy())
    table = rows.iloc[:, first:].T.set_axis(_distinct(["x", *names]), axis=1)
    lines = int(cells.index[wide[1]])
    return table.set_axis(
        pd.Index([(lines, c + 1) for c in table.index], tupleize_cols=False)
    )


def _months_across(table: pd.DataFrame) -> pd.DataFrame:
    """Unroll a table with a row to a year and a column to a month."""
    months = {
        index: MONTHS[name.lower()]
        for index, name in enumerate(table.columns)
        if name.lower() in MONTHS
    }
    if len(months) != 12 or 0 in months:
        return table
    rows = {
        (line, index + 1): (row[0], str(month), row[index])
        for line, row in zip(table.index, table.to_numpy(), strict=True)
        for index, month in months.items()
    }
    index = pd.Index(list(rows), tupleize_cols=False)
    return pd.DataFrame(
        list(rows.values()), index, ["year", "month", "y"], dtype=object
    )
