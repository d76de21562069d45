"""The keywords that choose between the readings of a file."""

from pathlib import Path

import pytest

import queenside as qs


def test_a_first_row_is_an_edge_or_the_sizes_as_told(tmp_path: Path) -> None:
    path = tmp_path / "triangle.txt"
    path.write_text("3 2\n1 2\n1 3\n")
    with pytest.raises(ValueError, match="header"):
        qs.Coloring(path)
    assert qs.solve(qs.Coloring(path, header=False)).best == 3
    assert qs.solve(qs.Coloring(path, input_format="contest")).best == 2
    with pytest.raises(TypeError, match="no keyword 'currency'"):
        qs.Coloring(path, currency="EUR")
    with pytest.raises(ValueError, match="only to a file"):
        qs.Hamilton([(1, 2)], header=True)


def test_columns_are_named_or_numbered(tmp_path: Path) -> None:
    path = tmp_path / "ids.csv"
    path.write_text("71,10,20\n72,20,30\n73,30,10\n")
    assert qs.solve(qs.Coloring(path, columns=(2, 3))).best == 3


def test_a_message_names_the_keyword_that_helps() -> None:
    with pytest.raises(ValueError, match=r"\(shuffle=True\)"):
        qs.solve(qs.Queens(8), method="backtrack", restarts="luby:10")
    with pytest.raises(ValueError, match=r"\(width=\)"):
        qs.estimate(qs.Queens(8), width=0)
    with pytest.raises(ValueError, match=r"\(dominate=True\)"):
        qs.solve(qs.Pieces(4, {"queen": "min"}))


def test_a_ledger_is_read_as_told(tmp_path: Path) -> None:
    path = tmp_path / "bank.csv"
    path.write_text("Text;Amount;Currency;D/C\na;1,250;EUR;C\nb;9;USD;C\nc;250;EUR;D\n")
    with pytest.raises(ValueError, match="different currencies"):
        qs.SubsetSum(path, 1000)
    assert qs.solve(qs.SubsetSum(path, 1000, currency="EUR", decimal="point", negative="debits")).solution == [0, 1]


def test_a_word_list_needs_its_encoding(tmp_path: Path) -> None:
    path = tmp_path / "words.txt"
    path.write_text("café\n", encoding="cp1252")
    with pytest.raises(ValueError, match="encoding"):
        qs.Keypad("2233", path)
    assert qs.solve(qs.Keypad("2233", path, encoding="windows-1252")).solution == "café"


def test_a_warning_names_the_keyword_that_helps(tmp_path: Path) -> None:
    path = tmp_path / "names.csv"
    path.write_bytes(b"source,target\nZo\xeb,Ann\nAnn,Bob\n")
    with pytest.warns(UserWarning, match=r"not UTF-8.*\(encoding=\)"):
        qs.Coloring(path)
