from gamerack.testing import check_plugin


def test_contract():
    check_plugin("nonogram", lines=["A1", "B1-B4", ".C1-E1"], bad_lines=["A1-B2", "A1-"])
