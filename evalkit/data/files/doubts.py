"""Signs that the chosen columns are not what they seem. Strong ones ask, and the rest caution."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from evalkit.data.files.cells import NO, spelling
from evalkit.data.files.column import Column, listed, words
from evalkit.data.files.roles import could_be_labels, could_be_scores, is_cut


def stacked(y_true: Any, rest: list[Column]) -> Iterator[str]:
    """Models that are stacked in rows repeat the same cases, and so the same labels."""
    for c in (c for c in rest if c.few_values and len(c.tally) > 1):
        first, *others = (y_true[c.rows_among({value})] for value in c.tally)
        changes, named = np.count_nonzero(np.diff(first)), "model" in words(c.name)
        alike = changes and all((len(o), o.sum()) == (len(first), first.sum()) for o in others)
        said = f"Column {c} splits the rows into {listed(c.as_typed(c.tally))}. If these are "
        said += f"different models, pass where={{{c}: ...}} to keep one."
        # The folds of sorted cases have the same labels too, but in only a few runs.
        if alike and (named or (changes > 3 and all((o == first).all() for o in others))):
            raise ValueError(f"{said} If not, pass where={{}} to keep all the rows.")
        if named or (alike and len(first) > 4):
            yield said


def confidences(truth: Column, scores: Column, rest: list[Column], y_score: Any) -> Iterator[str]:
    """Of two classes, the predicted one never has a probability below a half."""
    low, high = y_score.min(), y_score.max()
    if 0.5 <= low < high <= 1 or 50 <= low < high <= 100:
        said = f"No score in {scores} is below a half, so they may be confidences in the"
        for c in (c for c in rest if c.says & {"prediction", "label"} and could_be_labels(c)):
            if set(c.tally) & set(truth.tally) and not is_cut(c, scores):
                raise ValueError(
                    f"{said} class that {c} predicts. Pass confidence_in= to name that column, "
                    "or pass confidence_in=False to read the scores as they are."
                )
        if high <= 1:
            yield f"{said} predicted class. If so, pass confidence_in= to name the predictions."


def backwards(scores: Column, no: set[str], y_true: Any, y_score: Any, ask: bool) -> Iterator[str]:
    """The scores' name holds the negative label, and the negatives do score higher."""
    negatives = [words(label) for label in (NO - {"-1"} if no <= NO else no)]
    named = any(label and label <= words(scores.heading or "") for label in negatives)
    if named and y_score[y_true].mean() < y_score[~y_true].mean():
        said = f"Column {scores} seems to be the other class's score."
        if ask and scores.heading != "0":  # pandas gives that name to any first column
            raise ValueError(f"{said} Pass pos_label= to match it, or pass score= to choose again.")
        yield said


def not_scores(scores: Column, rest: list[Column]) -> Iterator[str]:
    """The numbers are no probabilities, or the model's verdicts did not come from them."""
    rivals = [c for c in rest if could_be_scores(c) and not could_be_labels(c)]
    unnamed = [] if "score" in scores.says else rest
    rivals = [] if scores.lies_within(0, 1) else rivals or (unnamed if scores.few_values else [])
    verdicts = [c for c in unnamed if "prediction" in c.says and could_be_labels(c)]
    if rivals := rivals or [c for c in verdicts if not is_cut(c, scores)]:
        said = f"Column {scores} was taken as the scores, and not {listed(rivals)}."
        yield f"{said} Pass score= to choose for yourself."


def counted(scores: Column, rest: list[Column], y_true: Any, y_score: Any) -> Iterator[str]:
    """A table of counts lists most scores twice, but never twice for one class."""
    counts = [c for c in rest if c.cells.dtype.kind in "iu" and could_be_scores(c)]
    repeats = counts and scores.sample.nunique() < 0.7 * len(scores.sample)
    if repeats and all(len(np.unique(y_score[side])) == side.sum() for side in (y_true, ~y_true)):
        yield f"If {listed(counts)} counts cases, write a row for each case."


def numbered(columns: list[Column]) -> Iterator[str]:
    """The header that pandas gives to unnamed columns can look just like a case."""
    first = [spelling(c.cells.iloc[0]) for c in columns]
    if columns[0].heading is None and first == [str(n) for n in range(len(first))]:
        yield f"Line {columns[0].cells.index[0]} was read as a case. If it is a header, delete it."
