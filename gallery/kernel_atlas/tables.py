"""A table that shows itself in a terminal, a notebook or a page, in any language."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from kernel_atlas import display
from kernel_atlas.i18n import translate

Cell = str | float


def format_number(value: float, digits: int = 3) -> str:
    """Round to significant digits, with an exponent only at the extremes.

    >>> [format_number(v) for v in (1.4336, -25.23, 1898.4, 1.13e-8, -5e11)]
    ['1.43', '−25.2', '1898', '1.13e−8', '−5e11']
    """
    whole = 10**digits - 0.5 <= abs(value) < 999_999.5
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    if whole:
        mantissa, exponent = f"{value:.0f}", ""
    text = f"{mantissa}e{int(exponent)}" if exponent else mantissa
    return text.replace("-", "−")


def format_log(value: float) -> str:
    """Write a θ or a log likelihood, where differences count, to three decimals."""
    if abs(value) >= 1e6:
        return format_number(value, 1)
    return f"{value:z.3f}".replace("-", "−")


@dataclass(repr=False)
class Table:
    """A header, rows of text or numbers, and notes that stand below them."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()

    def show(self) -> None:
        """Print the table, or display it if this is a notebook."""
        display.screen.table(self)

    def text(self, language: str | None = None) -> str:
        """Return the table as aligned plain text."""
        lines = self._cells(language)
        widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        padded = [
            "  ".join(
                cell + " " * (width - _width(cell))
                for cell, width in zip(line, widths, strict=True)
            ).rstrip()
            for line in lines
        ]
        return "\n".join(padded + [translate(note, language) for note in self.notes])

    def html(self, language: str | None = None) -> str:
        """Return the table as HTML, with all of its text escaped."""
        header, *rows = self._cells(language)
        head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in header)
        body = "".join(
            f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>"
            for row in rows
        )
        notes = "".join(
            f'<p class="table-note">{escape(translate(note, language))}</p>'
            for note in self.notes
        )
        return (
            '<div class="table-wrapper" tabindex="0"><table class="docutils">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>{notes}"
        )

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.html()

    def _cells(self, language: str | None) -> list[list[str]]:
        return [
            [
                translate(cell, language)
                if isinstance(cell, str)
                else format_number(cell)
                for cell in row
            ]
            for row in (self.header, *self.rows)
        ]


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)
