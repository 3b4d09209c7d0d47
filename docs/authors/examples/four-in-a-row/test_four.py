from gamerack.testing import check_plugin


def test_contract():
    check_plugin("four", lines=["drop 4", "Drop 1"], bad_lines=["drop 8", "think"])
