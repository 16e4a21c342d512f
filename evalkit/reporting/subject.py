"""What was measured, in words, for a reader who has only the page."""

import math
import os
from typing import Any

from evalkit.display import percent
from evalkit.reporting.evaluation import Evaluation
from evalkit.reporting.results import Results


def file_of(source: Any) -> Any:
    """The source if it was read from a file, and otherwise None."""
    if isinstance(source, str | os.PathLike):
        raise TypeError(f"source is the name {source!r}. Pass what read_scores returned for it.")
    return source if getattr(source, "file", None) else None


def positive_label(labels: Any, pos_label: Any, file: Any) -> str:
    if file is not None and labels.dtype == bool:  # the reader has already coded its labels
        flipped = pos_label is not None and not pos_label
        return f"not {file.pos_label}" if flipped else str(file.pos_label)
    if pos_label is None:
        return "True" if labels.dtype == bool else "1"
    return str(pos_label)


def _flags(e: Evaluation) -> str:
    cut, why = e.threshold
    if e.are_verdicts and 0 < cut <= 1:
        return "The model gave yes-or-no verdicts, and a yes is a flag."
    if cut == math.inf:
        return f"Nothing is flagged: that is {why}."
    return f"Flagged from a score of {e.threshold_text}, {why}."


def summary(e: Evaluation, positive: str) -> str:
    c = e.confusion
    said = [
        f"{c.total:,} cases, of which {c.tp + c.fn:,} ({percent(c.prevalence)}) are positive.",
        f"The positive label is {positive}.",
        _flags(e),
        "A false alarm costs {:g} and a miss {:g}.".format(*e.costs) if e.costs else "",
        f"The prevalence in deployment is {percent(e.prevalence)}." if e.prevalence else "",
    ]
    return " ".join(filter(None, said))


def basis(r: Results, file: Any) -> tuple[str, ...]:
    """Where the cases came from, and what the intervals assume about them."""
    assumed = "The intervals assume that the cases are independent of one another."
    if r.resamples is not None:
        assumed = (
            f"The cases come in {r.resamples.count:,} groups. The intervals resample whole groups, "
            "and assume that the groups are independent of one another."
        )
    if file is None:
        return (assumed,)
    dropped = {0: "No row was", 1: "1 row was"}.get(file.dropped, f"{file.dropped:,} rows were")
    read = (
        f'Read from {file.file}, with scores from "{file.score}" and true labels from '
        f'"{file.label}". {dropped} dropped.'
    )
    return (read, *(f"Caution: {caution}" for caution in file.cautions), assumed)
