"""What was read from a file, and where it came from."""

from dataclasses import dataclass

from evalkit.data.scores import Scores
from evalkit.display import Table


@dataclass(frozen=True, eq=False)
class FileScores(Scores):
    """Labels and scores, and where they came from. `caution` joins the doubts among `cautions`."""

    file: str
    label: str
    score: str
    pos_label: str
    first_line: int
    dropped: int
    caution: str
    cautions: tuple[str, ...] = ()
    group_column: str | None = None

    def as_table(self) -> Table:
        chosen = {
            "file": self.file,
            "true labels from": self.label,
            "scores from": self.score,
            "positive label": self.pos_label,
            "rows read": len(self.y_true),
            "positives": self.y_true.sum(),
            "first row on line": self.first_line,
            "rows dropped": self.dropped,
        }
        chosen |= {"groups from": self.group_column} if self.group_column else {}
        return Table(["", ""], [*chosen.items(), *(("caution", said) for said in self.cautions)])
