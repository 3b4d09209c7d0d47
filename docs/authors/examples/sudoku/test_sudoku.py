from gamerack.testing import check_plugin


def test_contract():
    check_plugin("sudoku", lines=["A1 3 8", "a1 delete A3 3"], bad_lines=["A1", "A1 0", "A4 1"])
