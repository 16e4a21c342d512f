"""Files that would give a wrong number if they were read as they look."""

import gzip
import sys

import numpy as np
import pandas as pd
import pytest

from evalkit import read_scores
from tests.data.test_files import S, Y, assert_clean, lines, read


def stacked(name):
    rows = lines("", "old,{y},0.{i}1") + "\n" + lines("", "new,{y},{s}")
    return f"{name},y_true,score\n{rows}"


@pytest.mark.parametrize("name", ["model", "Verfahren"])
def test_models_stacked_in_rows(name):
    with pytest.raises(ValueError, match=f"'{name}'.*'old', 'new'.*where="):
        read(stacked(name))
    found = read(stacked(name), where={name: "NEW"})
    assert_clean(found)
    assert found.cautions == (f"Only rows where '{name}' is 'new' were read: 7 of 14.",)
    assert len(read(stacked(name), where={}).y_true) == 14
    with pytest.raises(ValueError, match="'old', 'new', not 'best'"):
        read(stacked(name), where={name: "best"})


def test_folds_of_sorted_cases_are_still_read():
    rows = [f"{fold},{int(i > 2)},0.{i}{fold}" for fold in range(3) for i in range(6)]
    with pytest.warns(UserWarning, match="'fold' splits"):
        assert len(read("\n".join(["fold,y_true,score", *rows])).y_true) == 18


@pytest.mark.parametrize("whole", [1, 100])
@pytest.mark.parametrize("options", [{}, {"label": "actual"}])
def test_confidence_in_the_predicted_class(options, whole):
    rows = [f"{int(y)},{int(s > 0.5)},{whole * max(s, 1 - s):g}" for y, s in zip(Y, S, strict=True)]
    content = "\n".join(["actual,prediction_label,prediction_score", *rows])
    with pytest.raises(ValueError, match=r"'prediction_label'.*confidence_in="):
        read(content, **options)
    found = read(content, confidence_in="prediction_label", **options)
    assert found.y_score / whole == pytest.approx(S)
    assert read(content, confidence_in=False, **options).y_score.min() == 0.66 * whole


def test_a_weight_is_not_taken_for_the_score_behind_the_verdicts():
    with pytest.raises(ValueError, match="'y_pred', 'w'"):
        read(lines("y_true,y_pred,w", "{y},{guess},0.{y}{i}"))
    assert_clean(read(lines("y_true,y_pred,m", "{y},{guess},{s}")))


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (lines("default,credit_score,margin", "{y},6{y}{i},-{i}.5"), "and not 'margin'"),
        (lines("truth,output,w", "{y},{guess},0.{y}{i}"), "and not 'output'"),
        ("label,score,n\n1,0.8,30\n1,0.2,4\n0,0.8,9\n0,0.2,70", "'n' counts cases"),
        ("query,doc,label\n3,a,1\n3,b,0\n8,c,1\n8,d,1\n9,e,1\n9,f,0", "'query' was taken"),
    ],
)
def test_numbers_that_may_not_be_scores(content, says):
    with pytest.warns(UserWarning, match=says):
        assert says in repr(read(content).as_table())


def test_unknown_labels_are_dropped_and_not_the_negatives():
    content = lines("actual,score", "k{y},{s}")
    found = read(content + "\n1:?,0.5" * 9, pos_label="k1", drop_missing=True)
    assert (found.y_true.tolist(), found.dropped) == (Y, 9)
    with pytest.raises(ValueError, match="'later', 'k0', 'k1'"):
        read(content + "\nlater,0.5" * 5, pos_label="k1", drop_missing=True)
    assert_clean(read(content + "\nlater,0.5" * 5, pos_label="k1", where={"actual": ["k0", "k1"]}))
    with pytest.warns(UserWarning, match="'later' were dropped, and 'k0' is the negative"):
        read(content + "\nlater,0.5", pos_label="k1", drop_missing=True)


@pytest.mark.parametrize(
    ("name", "yes", "no"),
    [("prob_0", "1", "0"), ("pNegative", "1", "0"), ("P(well)", "ill", "well")],
)
def test_the_other_classes_probability(name, yes, no):
    content = f"label,{name}\n{yes},0.1\n{no},0.8\n{no},0.6"
    with pytest.raises(ValueError, match="other class's score"):
        read(content, pos_label=yes)
    assert read(content, pos_label=no).y_true.tolist() == [False, True, True]


def test_a_poor_model_for_class_1_is_not_taken_for_one_of_class_minus_1():
    assert read("label,prob_1\n1,0.1\n0,0.8\n0,0.6").y_score.tolist() == [0.1, 0.8, 0.6]


def test_a_column_that_pandas_numbered_is_doubted_but_still_read(tmp_path):
    (path := tmp_path / "poor.csv").write_text("0,1\n0.1,1\n0.8,0\n0.6,0")
    with pytest.warns(UserWarning, match="other class's score"):
        assert read_scores(path).y_score.tolist() == [0.1, 0.8, 0.6]


def test_a_first_row_that_could_be_a_header_or_a_case(tmp_path):
    (path := tmp_path / "whole.csv").write_text("Results\n0,1" + "\n1,57\n0,60\n1,40" * 10)
    with pytest.warns(UserWarning, match="Line 2 was read as a case"):
        assert read_scores(path).y_score.tolist() == [1, *[57, 60, 40] * 10]
    path.write_text("Results\n\n0,1\n1,0.9\n0,0.2\n1,0.4")
    with pytest.warns(UserWarning, match="Line 3 was read as a case"):
        assert read_scores(path).y_score.tolist() == [1, 0.9, 0.2, 0.4]
    assert read("0,2\n1,57\n0,12\n1,40").caution == ""


def test_cyrillic():
    content = ("исход,балл\n" + "болен,0.9\nздоров,0.2\n" * 3).encode("cp1251")
    for encoding in (None, "utf-8", "no such"):
        with pytest.raises(ValueError, match="encoding="):
            read(content, encoding=encoding)
    found = read(content, encoding="cp1251", pos_label="болен")
    assert (found.label, found.score, found.y_true.sum()) == ("исход", "балл", 3)


def test_groups_follow_the_rows():
    content = "patient,y_true,p,age\na,1,0.9,50\na ,0,0.2,51\n,0,0.3,40\nb,1,,30\nc,0,0.1,62"
    assert read(content, drop_missing=True).groups is None
    with pytest.raises(ValueError, match="'patient' on line 4 is empty"):
        read(content, group="patient")
    found = read(content, group="patient", drop_missing=True)
    assert (found.groups.tolist(), found.dropped) == (["a", "a", "c"], 2)
    assert "Passed over: 'age'." in " ".join(found.cautions)


def test_lines_are_counted_past_a_cell_that_spans_two():
    with pytest.raises(ValueError, match="line 16 is empty"):
        read(lines("y,score,note", '{y},{s},"a\nb"') + "\n1,,")


@pytest.mark.parametrize("name", ["a.csv", "commas.csv", "a.csv.gz", "a.jsonl", "a.parquet"])
def test_every_digit_is_read_in_each_format(tmp_path, name):
    scores = np.random.default_rng(0).random(2000) ** 9
    frame, path = pd.DataFrame({"y": scores.argsort() % 2, "p": scores}), tmp_path / name
    if name.endswith("parquet"):
        pytest.importorskip("pyarrow")
        frame.to_parquet(path)
    elif name.endswith("jsonl"):
        rows = zip(frame.y, scores.tolist(), strict=True)
        path.write_text("".join(f'{{"y": {y}, "p": {p}, "tags": [1]}}\n' for y, p in rows))
    else:
        frame.to_csv(path, **({"sep": ";", "decimal": ","} if "commas" in name else {}))
    assert read_scores(path).y_score.tolist() == scores.tolist()


def test_a_damaged_file_or_a_missing_library_is_named(monkeypatch):
    with pytest.raises(ValueError, match="not a readable gzip"):
        read(gzip.compress(b"y,p\n1,0.9\n0,0.1")[:-9])
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(ValueError, match="pip install pyarrow"):
        read(b"PAR1 PAR1")


@pytest.mark.parametrize("yes", ["±5 °C", "£5 §3 ©", "½ €"])
def test_windows_1252_with_many_symbols(yes):
    content = "label;score\n" + f"{yes};0,9\nother;0,2\n" * 3
    assert read(content.encode("cp1252"), pos_label=yes).pos_label == yes


@pytest.mark.parametrize("yes", ["😀😀", "ÉTÉ ½ €", "Иванов"])
def test_a_little_utf8_is_not_taken_for_another_encoding(yes):
    assert read(f"label,score\n{yes},0.9\n✗,0.2\n✗,0.1", pos_label=yes).pos_label == yes


@pytest.mark.parametrize(("yes", "no"), [("été", "hébété"), ("ÉÉÉ", "ÀÀ"), ("陽性", "陰性")])
def test_utf8_is_never_taken_for_another_encoding_however_many_its_accents(yes, no):
    rows = "".join(f"{yes},0.{i * 37 % 100}\n{no},0.{i * 11 % 100}\n" for i in range(500))
    assert read(f"étiquette,probabilité\n{rows}".encode(), pos_label=yes).pos_label == yes
