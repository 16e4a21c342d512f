"""A file of labels and scores, read as it was meant or refused with the reason."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from evalkit.data.files.choose import choose
from evalkit.data.files.result import FileScores
from evalkit.metrics import inputs


def read_scores(
    path: str | os.PathLike[str],
    label: str | int | None = None,
    score: str | int | None = None,
    pos_label: Any = None,
    *,
    drop_missing: bool = False,
    sheet: str | None = None,
    where: Mapping[Any, Any] | None = None,
    group: str | int | None = None,
    encoding: str | None = None,
    confidence_in: str | int | None = None,
) -> FileScores:
    """True labels and scores from a CSV, TSV, xlsx, JSON Lines or Parquet file.

    `label` and `score` name the columns, and `pos_label` the positive label. They are needed
    only where the file leaves doubt, and then a ValueError lists the choices. A row with a
    missing or unreadable value is refused, unless `drop_missing` is set.

    `where={"model": "forest"}` keeps some rows. `group` names a column, such as the patient, that
    becomes `.groups`. If each score is the confidence in a predicted class, `confidence_in` names
    the column of predictions. The limits are ten million rows and 1 GB.
    """
    from evalkit.data.files import formats  # it imports pandas, which is slow

    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path is of type {type(path).__name__}. Pass the name of a file.")
    if not isinstance(where, Mapping | None):
        raise TypeError('Pass where as a dictionary, such as where={"model": "forest"}.')
    if not (file := Path(path).expanduser().absolute()).is_file():
        raise FileNotFoundError(f"There is no file at {file}. Check its name and folder.")
    try:
        formats.limit(file.stat().st_size, formats.MOST_BYTES, "bytes")
        columns = formats.load(file.read_bytes(), sheet, encoding, file)
        roles = {"label": label, "score": score, "group": group, "confidence_in": confidence_in}
        found = choose(columns, file.name, pos_label, drop_missing, where, **roles)
    except ValueError as error:
        raise ValueError(f"{file.name}: {error}") from None
    if found.caution:
        inputs.warn(f"{file.name}: {found.caution}")
    return found
