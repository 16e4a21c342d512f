"""Which column is the truth, which the score, and which label positive. In doubt, it asks."""

from itertools import permutations
from typing import Any

import numpy as np

from evalkit.data.files.cells import NO, YES, is_fraction, numbers, spelling
from evalkit.data.files.column import Column, listed, words

_ROW_NAMES = {"id", "index", "idx", "row", "rownames", "unnamed", "nr", "no", "number"}


def could_be_labels(column: Column) -> bool:
    """Generously: a faulty truth column must not lose to a clean one of predictions."""
    if not column.few_values or any(is_fraction(x) for x, _ in column.tally.most_common(2)):
        return False
    if "label" in column.says and "score" not in column.says:
        return True
    seen, counts = set(column.tally), sorted(column.tally.values(), reverse=True)
    remarks = sum(counts) < len(column.cells) / 4
    if len(seen) > 2 and (remarks or "score" in column.says or counts[0] == 1):
        return False
    return len(seen) > 1 and (sum(counts[:2]) >= 0.75 * sum(counts) or seen <= YES | NO)


def could_be_scores(column: Column) -> bool:
    """Likewise, a column named as scores stays in the running whatever it holds."""
    if "score" in column.says:
        return True
    found = (sample := numbers(column.sample))[~np.isnan(sample)]
    if len(found) <= 0.3 * len(sample) or found.min() == found.max():
        return False
    if (found % 1).any():
        return True
    row_names = column.heading in ("", "#") or words(column.heading or "") & _ROW_NAMES
    return not row_names and not (len(found) > 2 and (np.diff(column.numbers) == 1).all())


def is_cut(verdicts: Column, scores: Column) -> bool:
    """Whether a threshold on the scores gives these verdicts. The first rows mostly tell."""
    sides = [verdicts.rows_among({label}) for label, _ in verdicts.tally.most_common(2)]
    for values in (scores.numbers[:2000], scores.numbers):
        piles = [values[side[: len(values)] & ~np.isnan(values)] for side in sides]
        if piles[1:] and all(
            a.size and b.size and a.min() < b.max() for a, b in permutations(piles)
        ):
            return False
    return True


def named(columns: list[Column], wanted: Any, argument: str) -> Column:
    """By its name in any letter case, or by its position counted from 0."""
    for same in (str, spelling):
        found = [column for column in columns if same(column.name) == same(wanted)]
        if len(found) == 1 and isinstance(wanted, str):
            return found[0]
    if type(wanted) is int and 0 <= wanted < len(columns):
        return columns[wanted]
    raise ValueError(f"It has no column {wanted!r}. Pass {argument}= to choose: {listed(columns)}.")


def _only(found: list[Column], columns: list[Column], what: str, argument: str) -> Column:
    if len(found := [column for column in columns if column in found]) != 1:
        place = "could be in any of" if found else "do not seem to be in any of"
        raise ValueError(f"{what} {place} {listed(found or columns)}. Pass {argument}= to choose.")
    return found[0]


def label_column(columns: list[Column]) -> Column:
    found = [c for c in columns if could_be_labels(c)]
    unpredicted = [c for c in found if "prediction" not in c.says]
    by_name = [c for c in unpredicted if "label" in c.says]
    if len(by_name) == 1 and (len(unpredicted) == 1 or "truth" in by_name[0].says):
        return by_name[0]
    lone = [c for c in columns if c.few_values and len(c.tally) == 1 and set(c.tally) < YES | NO]
    if "prediction" in (truth := _only(found + lone, columns, "The true labels", "label")).says:
        said = f"The only column of labels, {truth}, is named like predictions."
        raise ValueError(f"{said} Add the true labels, or pass label= to confirm these.")
    return truth


def score_column(columns: list[Column]) -> Column:
    candidates = [c for c in columns if could_be_scores(c)]
    found = [c for c in candidates if not could_be_labels(c)] or candidates
    if any("score" in c.says for c in found):
        # An age or an amount is no rival to a named score, but another model's output is.
        found = [c for c in found if c.says & {"score", "prediction"} or c.lies_within(0, 1)]
    else:  # verdicts are rivals too, unless they were made by cutting these very probabilities
        sources = [c for c in found if c.lies_within(0, 1)]
        verdicts = [c for c in candidates if "score" in c.says]
        found += [c for c in verdicts if not any(is_cut(c, source) for source in sources)]
    return _only(found, columns, "The scores", "score")


def classes(truth: Column, pos_label: Any) -> tuple[set[str], set[str]]:
    """The spellings that mean positive, and those that mean negative. Any other is unreadable."""
    seen, wanted = truth.tally, None if pos_label is None else spelling(pos_label)
    if not seen:
        raise ValueError(f"Column {truth} is empty. Pass label= to choose another.")
    common = [label for label, _ in seen.most_common()]
    holds, yes, no = listed(truth.as_typed(common)), YES & set(seen), NO & set(seen)
    no = no - {"-", "-1"} or no - {"-"} or no  # beside another "no", these mean missing
    if not (known := (yes and no) or (len(seen) == 1 and (yes or no))):
        yes, no = set(common[:1]), set(common[1:2])
    others = set(seen) - yes - no
    many = sum(seen[label] for label in others) > seen.total() / 4
    if many or wanted in others or {"0", "-1", "1"} <= set(seen):
        said = f"Column {truth} holds {len(seen):,} different labels: {holds}."
        raise ValueError(f"{said} Pass where= to keep two, or pass label= to choose again.")
    if known and (wanted is None or wanted in YES | NO):
        return (no, yes) if wanted in NO else (yes, no)
    if wanted not in seen:
        holds += "" if wanted is None else f", not {pos_label!r}"
        raise ValueError(f"Column {truth} holds {holds}. Pass pos_label= to name the positive one.")
    return (yes, no) if wanted in yes else (no, yes)
