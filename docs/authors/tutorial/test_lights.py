from gamerack.testing import check_plugin


def test_contract():
    check_plugin("lights", lines=["A1", "b2"], bad_lines=["Z9", "A"])
