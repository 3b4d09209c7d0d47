"""A table's filter gives the right rows, or says why it cannot."""

import pytest

from gamerack.api import Refused, Row, TableBlock
from gamerack.core.pages.tables import SortedRows
from support.command import WIN, play

DAYS = ["2019-11-09 23:59", "2019-11-10 12:00", "2020-03-01 00:00", "2020-03-02 08:00"]


def kept(text, headings=("Date", "Time", "Result")):
    rows = [
        Row(cells=[day, f"0:{6.25 + at / 4}", result], keys=[day, 6.25 + at / 4, result])
        for at, (day, result) in enumerate(zip(DAYS, ["won", "lost"] * 2, strict=True))
    ]
    table = SortedRows(TableBlock(title="", headings=headings, rows=rows))
    table.filter_by(text).now()
    return [DAYS.index(row.cells[0]) for row in table]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("date=2019-11-10", [1]),
        ("date<=2019-11-10", [0, 1]),
        ("date>2030", []),
        ("date<2020", [0, 1]),
        ("date>2019-11", [2, 3]),
        ("date>01.03.2020", [3]),
        ("date=13/11/2019", []),
        ("time<6,5", [0]),
        ("TIME >= 0:06.5 won", [2]),
        ("time=6", [0, 1, 2]),
        ("result=lo", [1, 3]),
    ],
)
def test_limits(text, rows):
    assert kept(text) == rows


def test_limits_go_by_the_headings_in_the_players_language():
    assert kept("дата>01.03.2020 tiempo>6,5", ["Дата", "Tiempo", "结果"]) == [3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("speed>2", 'No column is called "speed"'),
        ("time<soon", "needs a number"),
        ("date<01/03/2020", "year first"),
        ("date=2020-13", "year first"),
        ("won " * 1500, "at most 20 words"),
    ],
    ids=range(5),
)
def test_what_cannot_be_understood_is_refused(text, cause):
    with pytest.raises(Refused, match=cause):
        kept(text)


def test_the_games_are_filtered_by_their_marks(start_run, board):
    play(*WIN, "", "1", ".A1", *WIN, "", options=board())
    (run := start_run()).type("recent")
    [games] = run.page.blocks[-1].options["Games"]
    for text, count in (("nf", 1), ("won no flags", 1), ("won 3bv=2", 2), ("lost", 0)):
        (table := SortedRows(games)).filter_by(text).now()
        assert len(table) == count


def test_a_table_sorts_both_ways_with_its_blanks_last():
    rows = [Row(cells=[str(key)], keys=[key]) for key in (2, None, 3, 1)]
    table = SortedRows(TableBlock(title="Keys", headings=["Key"], rows=rows))
    for order in (["1", "2", "3", "None"], ["3", "2", "1", "None"]):
        table.sort_by(0).now()
        assert [row.cells[0] for row in table] == order
