"""A column of a file: what its heading says, and its cells as numbers and as labels."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from functools import cached_property
from typing import Any

import numpy as np

from evalkit.data.files.cells import MISSING, numbers, spelling

_TRUE = {"true", "truth", "actual", "observed", "gold"}
_LABEL = {"label", "labels", "target", "outcome", "class", "y"}  # some tools' predictions, too
_EITHER = "y?pred(s|icted|ictions?)?"
_PREDICTION = re.compile(f"{_EITHER}|y?hat|scored|guess(ed)?|flagged|decision|output|forecast")
_SCORE = re.compile(f"{_EITHER}|y?scores?|prob(as?|s|abilit(y|ies))?|p|risk|logits?|conf(idence)?")


def words(text: str) -> set[str]:
    """The words of a name, whether it joins them with spaces, underscores or capitals."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return set(re.findall(r"[a-z]+|\d+|[^\W\d_a-z]+", spaced.casefold()))


def hints(heading: str | None) -> set[str]:
    found = {word for word in words(heading or "") if word.isascii() and word.isalpha()}
    says = {
        "truth": found & _TRUE and found <= _TRUE | _LABEL | {"ground", "value", "values"},
        "label": found & (_TRUE | _LABEL),
        "prediction": not found & _TRUE and any(map(_PREDICTION.fullmatch, found)),
        "score": "id" not in found and any(map(_SCORE.fullmatch, found)),
    }
    return {hint for hint, holds in says.items() if holds}


def listed(names: Iterable[Any]) -> str:
    shown = [repr(name) for name in names]
    return ", ".join(shown[:20]) + (f" and {len(shown) - 20:,} more" if shown[20:] else "")


class Column:
    """Cells indexed by their line. A sample answers what it can, so that long files are fast."""

    def __init__(self, name: str, heading: str | None, cells: Any) -> None:
        self.name, self.heading, self.cells, self.says = name, heading, cells, hints(heading)
        # At random, since every nth row would fall in step with a file that alternates.
        sample = cells.sample(min(len(cells), 2000), random_state=np.random.default_rng(0))
        self.sample, self.few_values = sample.dropna(), sample.nunique() <= 40

    def __repr__(self) -> str:
        return repr(self.name)

    @cached_property
    def numbers(self) -> np.ndarray:
        return numbers(self.cells)

    @property
    def values(self) -> np.ndarray:
        cells = self.cells.to_numpy()
        return cells if cells.dtype.kind in "iuf" else np.char.strip(cells.astype(str))

    def lies_within(self, low: float, high: float) -> bool:
        return not ((self.numbers < low) | (self.numbers > high)).any()

    @cached_property
    def _coded(self) -> tuple[np.ndarray, list[str], list[str]]:
        """Each row's code, and each code's value as typed and in its one spelling."""
        codes, distinct = self.cells.factorize(use_na_sentinel=False)
        typed = [f"{v:.15g}" if isinstance(v, float) else str(v).strip() for v in distinct.tolist()]
        return codes, typed, [spelling(value) for value in typed]

    @cached_property
    def tally(self) -> Counter[str]:
        """How many rows have each label."""
        codes, _, spelled = self._coded
        found: Counter[str] = Counter()
        for label, count in zip(spelled, np.bincount(codes).tolist(), strict=True):
            if label not in MISSING and not label.endswith(":?"):  # Weka's unknown class
                found[label] += count
        return found

    def as_typed(self, labels: Iterable[str]) -> list[str]:
        _, typed, spelled = self._coded
        first_typed = dict(zip(reversed(spelled), reversed(typed), strict=True))
        return [first_typed[label] for label in labels]

    def rows_among(self, labels: Container[str]) -> np.ndarray:
        codes, _, spelled = self._coded
        return np.array([label in labels for label in spelled]).take(codes)
