"""From a file's columns and the caller's choices, to labels and scores."""

from typing import Any

import numpy as np

from evalkit.data.files import doubts
from evalkit.data.files.cells import NO, spelling
from evalkit.data.files.column import Column, listed
from evalkit.data.files.result import FileScores
from evalkit.data.files.roles import classes, is_cut, label_column, named, score_column


def _filtered(columns: list[Column], name: Any, value: Any) -> tuple[list[Column], str]:
    """The rows in which a column has this value, or one of these, and a sentence that says so."""
    column = named(columns, name, "where")
    wanted = set(map(spelling, [value] if np.isscalar(value) or value is None else value))
    if not wanted or wanted - set(column.tally):
        said = f"Column {column} holds {listed(column.as_typed(column.tally))}, not {value!r}."
        raise ValueError(f"{said} Pass where= to choose among these.")
    rows, shown = column.rows_among(wanted), " or ".join(map(repr, column.as_typed(sorted(wanted))))
    said = f"Only rows where {column} is {shown} were read: {rows.sum():,} of {len(rows):,}."
    return [Column(c.name, c.heading, c.cells[rows]) for c in columns], said


def _readable(checks: list[tuple[Column, str, Any]], drop: bool) -> np.ndarray:
    """The rows to keep. Each check is a column, what it should hold, and where it does."""
    good = np.logical_and.reduce([rows for _, _, rows in checks])
    if good.all() or (drop and good.any()):
        return good
    column, kind = next((column, kind) for column, kind, rows in checks if not rows[good.argmin()])
    line, count = column.cells.index[good.argmin()], f"{(~good).sum():,} of {len(good):,}"
    cell = str(column.cells.dropna().get(line, "")).strip()
    what = f"{cell[:60]!r}, which is not clearly {kind}" if cell else "empty, or the line is short"
    remedy = f"Correct it, or pass drop_missing=True to drop such rows ({count})."
    if not good.any():
        remedy = "No row can be read. Correct the column, or choose another."
    elif len(column.tally) == 1:
        remedy += " If a blank stands for the other class, fill it in."
    raise ValueError(f"Column {column} on line {line} is {what}. {remedy}")


def _from_confidences(scores: Column, y_score: Any, predicted_positive: Any) -> Any:
    if y_score.min() < 0 or y_score.max() > 100:
        raise ValueError(f"{scores} holds no confidences. Pass score= to choose again.")
    top, digits = (1, 15) if y_score.max() <= 1 else (100, 13)  # so that 1 - 0.7 ties with 0.3
    return np.where(predicted_positive, y_score, top - y_score).round(digits)


def choose(
    columns: list[Column], file: str, pos_label: Any, drop_missing: bool, where: Any, **roles: Any
) -> FileScores:
    """`roles` holds the arguments of `read_scores` that name a column."""
    notes = []
    for name, value in (where or {}).items():
        columns, said = _filtered(columns, name, value)
        notes.append(said)

    # Which column has which role? A `confidence_in` of False names none.
    given = {r: named(columns, c, r) for r, c in roles.items() if c is not None and c is not False}
    if len(set(given.values())) < len(given):
        raise ValueError("One column was chosen for two purposes. Choose a different one for each.")
    filters = [named(columns, name, "where") for name in where or {}]
    taken = [*given.values(), *(c for c in filters if len(c.tally) == 1)]
    rest = [c for c in columns if c not in taken]
    truth = given.get("label") or label_column(rest)
    scores = given.get("score") or score_column([c for c in rest if c is not truth])
    rest = [c for c in rest if c not in (truth, scores) and len(c.sample)]
    group, predicted = given.get("group"), given.get("confidence_in")

    # Which rows can be read, and what do they say?
    yes, no = classes(truth, pos_label)
    a_label = f"a label ({listed(truth.as_typed(sorted(yes | no)))})"
    checks = [(c, a_label, c.rows_among(yes | no)) for c in (truth, predicted) if c]
    checks.append((scores, "a number", ~np.isnan(scores.numbers)))
    if group:
        checks.append((group, "a group", group.rows_among(group.tally)))
    good = _readable(checks, drop_missing)
    rows = slice(None) if good.all() else good  # a slice copies nothing
    y_true, y_score = truth.rows_among(yes)[rows], scores.numbers[rows]
    if predicted:
        y_score = _from_confidences(scores, y_score, predicted.rows_among(yes)[rows])
        notes.append(f"Where {predicted} is negative, the score is the complement of {scores}.")

    # What is in doubt?
    found: list[str] = []
    if y_true.any() and not y_true.all():
        if roles["confidence_in"] is None:
            found += doubts.confidences(truth, scores, rest, y_score)
        unproven = "label" not in given and len(y_true) >= 30  # among a few cases it can be luck
        if unproven and "truth" not in truth.says and is_cut(truth, scores) and np.ptp(y_score):
            found.append(f"Column {truth} is the scores cut at a threshold, like predictions.")
        if unproven and found and "label" not in truth.says:
            raise ValueError(f"{found[-1]} Pass label= to confirm the true labels.")
        if where != {}:
            found += doubts.stacked(truth.rows_among(yes), rest)
        found += doubts.backwards(scores, no, y_true, y_score, ask="score" not in given)
    if "score" not in given:
        found += doubts.not_scores(scores, rest)
    found += [*doubts.counted(scores, rest, y_true, y_score), *doubts.numbered(columns)]
    if (strays := truth.as_typed(sorted(set(truth.tally) - yes - no))) and not no <= NO:
        said = f"Rows labelled {listed(strays)} were dropped, and {listed(truth.as_typed(no))} is"
        found.append(f"{said} the negative. Pass where= to keep others.")
    if "score" not in given and "score" not in scores.says:
        notes.append(f"Only {scores} could be the scores. Check that a model produced it.")
    if rest:
        notes.append(f"Passed over: {listed(rest)}. Every row counts once, with no weight.")

    return FileScores(
        y_true,
        y_score,
        file=file,
        label=truth.name,
        score=scores.name,
        pos_label=" or ".join(truth.as_typed(sorted(yes))) or "none seen",
        first_line=int(truth.cells.index[0]),
        dropped=len(good) - len(y_true),
        caution=" ".join(found),
        cautions=(*found, *notes),
        groups=group.values[rows] if group else None,
        group_column=group.name if group else None,
    )
