"""A file's bytes as columns, whichever format they are in."""

import gzip
import io
import re
import warnings
import zipfile
from collections.abc import Callable
from typing import Any

import pandas as pd

from evalkit.data.files import delimited, header
from evalkit.data.files.cells import filled_rows
from evalkit.data.files.column import Column, listed
from evalkit.data.files.decoding import decoded

MOST_ROWS, MOST_BYTES = 10_000_000, 1_000_000_000
WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def limit(amount: int, most: int, unit: str) -> None:
    if amount > most:
        remedy = "Keep only the labels and scores, take a sample, or load the arrays yourself."
        raise ValueError(f"It holds {amount:,} {unit}, and the limit is {most:,}. {remedy}")


def _read(kind: str, reader: Callable[..., Any], content: bytes, **options: Any) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
            return reader(io.BytesIO(content), **options)
    except ImportError:
        raise ValueError(f"To read this {kind}, run `pip install pyarrow`.") from None
    except Exception as error:  # a damaged file can make a library raise any error at all
        raise ValueError(f"It is not a readable {kind}. Save it again as CSV or xlsx.") from error


def _columns(frame: Any, headings: list[Any]) -> list[Column]:
    if frame.empty:
        raise ValueError(header.NO_TABLE)
    limit(len(frame), MOST_ROWS, "rows")
    names = [f"{h} ({i})" if h and headings.count(h) > 1 else h for i, h in enumerate(headings, 1)]
    return [
        Column(name or f"column {i + 1}", headings[i], frame.iloc[:, i])
        for i, name in enumerate(names)
    ]


def sheets(content: bytes) -> dict[str, Any]:
    parts = _read("workbook", zipfile.ZipFile, content).infolist()
    limit(sum(part.file_size for part in parts), MOST_BYTES, "bytes once unpacked")
    as_typed = {"header": None, "dtype": object, "na_filter": False, "engine": "openpyxl"}
    return _read("workbook", pd.read_excel, content, sheet_name=None, **as_typed)


def _filled(row: Any) -> header.Row:
    """A sheet's row up to its last filled cell."""
    return "\t".join(" ".join(str(cell).split()) for cell in row).rstrip().split("\t")


def from_sheet(book: dict[str, Any], sheet: str | None) -> list[Column]:
    tables = [name for name, page in book.items() if page.shape[1] > 1 and page.size > 2]
    if (sheet and sheet not in book) or (not sheet and len(tables) > 1):
        raise ValueError(f"Its sheets are {listed(book)}. Pass sheet= to choose one.")
    page = book[sheet or max(tables or book, key=lambda name: book[name].size)]
    if page.shape[1] < 2:  # Excel leaves a CSV with another country's separator in one column
        return _columns(*delimited.table("\n".join(map(str, page.to_numpy().flat)).encode()))
    headings, first = header.find(header.glance(enumerate(map(_filled, page.to_numpy()), 1)))
    cases = filled_rows(page.set_axis(page.index + 1).loc[first:])
    return _columns(cases.infer_objects(), headings)


def load(
    saved: bytes, sheet: str | None = None, encoding: str | None = None, path: Any = None
) -> list[Column]:
    content = saved
    if saved.startswith(b"\x1f\x8b"):
        content = _read("gzip file", lambda f: gzip.GzipFile(fileobj=f).read(MOST_BYTES + 1), saved)
        limit(len(content), MOST_BYTES, "bytes or more once unpacked")
    if content.startswith(WORKBOOK):
        return from_sheet(sheets(content), sheet)
    if content.startswith(b"PAR1") and content.endswith(b"PAR1"):
        frame = _read("Parquet file", pd.read_parquet, content)
        frame = frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True)
    elif (text := decoded(content, encoding)) is None:
        raise ValueError(
            f"It is not text in {encoding or 'Unicode or a Western European encoding'}. Save it "
            "as UTF-8, or pass encoding= to name its own, such as cp1251 for Cyrillic."
        )
    elif not re.match(rb'\s*\{\s*"', content := text.encode()):
        return _columns(*delimited.table(content, path if content == saved else None))
    else:
        as_typed = {"precise_float": True, "dtype": False, "convert_dates": False}
        frame = _read("JSON Lines file", pd.read_json, content, lines=True, **as_typed)
    # A list or a record in a cell is no label and no score, but must not stop the search for them.
    frame = frame.apply(lambda c: c.map(str, na_action="ignore") if c.dtype == object else c)
    return _columns(frame.set_axis(frame.index + 1), [str(name) for name in frame])
