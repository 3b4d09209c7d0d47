"""Pictures that are easily misread: each is read rightly, or with its doubts told."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from gamerack.api import Refused
from gamerack_minesweeper.board.grid import cells_of, has
from gamerack_minesweeper.board.reading import Snag
from gamerack_minesweeper.pictures.boards import _is_believable
from gamerack_minesweeper.pictures.flags import with_blanks
from gamerack_minesweeper.pictures.grounds import Clues, by_two_looks, unneeded
from gamerack_minesweeper.pictures.marks import Marks
from gamerack_minesweeper.pictures.patches import Axis, Lattice, patches_of
from gamerack_minesweeper.pictures.placing import placed
from gamerack_minesweeper.pictures.reading import read_picture
from gamerack_minesweeper.pictures.spacings import edges_of, spacings
from gamerack_minesweeper.rules.editor import marks_of
from support.photos import LOOKS, HalfPlayed, Look, drawn, saved, typed

GAME = HalfPlayed(1, 12, 10, 20)
UNFLAGGED = [row.replace("F", "H") for row in GAME.rows]


def places(rows, mark):
    return {(y, x) for y, row in enumerate(rows) for x, one in enumerate(row) if one == mark}


def unsure(seen):
    return set(map(seen.grid.row_column, cells_of(seen.unsure)))


def written_on(image, cells, text, size, colour="black"):
    for y, x in cells:
        middle = 56 + 32 * x, 56 + 32 * y
        ImageDraw.Draw(image).text(middle, text, colour, anchor="mm", font_size=size)
    return image


def solved(bomb):
    grid, bombs = GAME.board.grid, GAME.board.bombs
    marks = [
        bomb if has(bombs, cell) else str((grid.grow(1 << cell) & bombs).bit_count())
        for cell in cells_of(grid.full)
    ]
    return ["".join(marks[at : at + grid.width]) for at in range(0, grid.area, grid.width)]


def test_a_flag_that_is_only_written_is_an_unsure_flag():
    flags = places(GAME.rows, "F")
    seen = read_picture(saved(written_on(drawn(UNFLAGGED), flags, "FLAG", 9)))
    assert marks_of(seen) == GAME.rows and unsure(seen) == flags


def test_hidden_cells_with_ink_that_the_rest_lack_are_unsure():
    inked = set(sorted(places(GAME.rows, "H"))[::9])
    seen = read_picture(saved(written_on(drawn(GAME.rows), inked, "?", 20)))
    assert marks_of(seen) == GAME.rows and unsure(seen) == inked


@pytest.mark.parametrize(("colour", "mark"), [("#d11", "M"), ("#79b", "H")])
def test_red_cells_on_a_finished_board_may_be_bombs(colour, mark):
    seen = read_picture(saved(drawn(solved("H"), look=Look(colour, "#eee", "#999"))))
    assert marks_of(seen) == solved(mark) and bool(seen.unsure) == (mark == "M")


def test_an_odd_sign_on_just_the_bombs_of_a_finished_board_is_unsure():
    bombs = places(solved("H"), "H")
    seen = read_picture(saved(written_on(drawn(solved("H")), bombs, "#", 22)))
    assert unsure(seen) == bombs


def test_outlined_tiles_past_a_flat_opening_are_not_taken_for_a_terminals_frame():
    rows = [*["01HHHHH"] * 2, "02HHHHH", *["01HHHHH"] * 2, "11HHHHH", "HHHHHHH"]
    image = drawn(rows, look=Look("#fff", "#ddd", "#fff"), frame=False)
    for y, x in places(rows, "H"):
        box = 43 + 32 * x, 43 + 32 * y, 68 + 32 * x, 68 + 32 * y
        ImageDraw.Draw(image).rectangle(box, None, "black", 3)
    seen = read_picture(saved(image))
    assert (seen.grid.width, seen.grid.height) == (7, 7)


def test_crosses_with_no_bomb_in_sight_are_unsure():
    crosses = places(GAME.rows, "F")
    seen = read_picture(saved(written_on(drawn(UNFLAGGED), crosses, "X", 24, "red")))
    assert unsure(seen) == crosses


def test_hidden_cells_that_no_number_needs_are_not_blanks():
    rows = ["002FHHHHHHHH", "002FHHHHHHHH", "112HHHHHHHHH", "HFHHHHHHHHHH", *["H" * 12] * 8]
    image = drawn(rows, look=LOOKS[1])
    image.paste("#aaa", (40 + 32 * 9, 40 + 32 * 11 + 29, 40 + 32 * 12, 40 + 32 * 12))
    assert marks_of(read_picture(saved(image))) == rows


@pytest.mark.parametrize("page", ["#eee", "#e9e9e9"])
def test_a_page_of_the_blanks_colour_is_taken_off_or_unsure(page):
    rows = ["HHH10000", "HHH21110", "HHHHHH10", "HHH21110", "HHH10111", "HHH101H1"]
    image = drawn(rows, 0, look=Look("#79b", "#eee", "#eee"))
    seen = read_picture(saved(ImageOps.expand(image, (0, 0, 200, 0), page)))
    assert [row[:8] for row in marks_of(seen)] == rows and seen.grid.width <= 9
    assert {at for at in places(marks_of(seen), "0") if at[1] > 7} <= unsure(seen)


def test_a_line_that_is_cut_a_little_is_unsure():
    image = drawn(GAME.rows, 0)
    seen = read_picture(saved(image.crop((0, 0, image.width, image.height - 4))))
    assert marks_of(seen) == GAME.rows and unsure(seen) == {(9, x) for x in range(12)}


def test_columns_that_are_out_of_step_are_not_dropped_in_silence():
    rows = ["HH" + row for row in GAME.rows]
    image = drawn(rows, 60, look=LOOKS[1], frame=False)
    image.paste(image.crop((0, 0, 60 + 64, image.height)), (-9, 0))
    seen = read_picture(saved(image))
    assert seen.snag is Snag.PART or marks_of(seen) == rows


def test_a_terminals_column_that_labels_touch_is_not_dropped_in_silence():
    image = typed(UNFLAGGED, hidden="-", blank="0")
    draw = ImageDraw.Draw(image)
    for y in range(10):
        draw.text((49, 65 + 26 * y), chr(65 + y), "yellow", anchor="mm", font_size=21)
    seen = read_picture(saved(image))
    assert seen.snag or marks_of(seen) == UNFLAGGED


def test_numbers_that_need_a_line_of_plain_cells_are_not_left_without_it():
    rows = [
        "HHHHHHHHH",
        "H11112HHH",
        "H100013HH",
        "H100001HH",
        "11000012H",
        "00111111H",
        "001H11HHH",
    ]
    image = typed(rows, hidden="", blank="0")
    seen = read_picture(saved(image))
    assert seen.snag is Snag.PART or marks_of(seen) == rows


def test_an_area_that_cannot_border_on_so_many_blanks_is_unsure():
    rows = ["HHHH" + row for row in ["0001HH", "0001HH", "0002HH", "0001HH", "0012HH", "001HHH"]]
    seen = read_picture(saved(drawn(rows)))
    assert {(y, x) for y in range(6) for x in range(4)} <= unsure(seen)


def test_openings_that_look_unlike_the_digits_are_not_called_safe():
    marks = np.array([[*row.replace("0", "H")] for row in solved("F")])
    read, doubted = with_blanks(marks, marks == "")
    assert (read == "0").sum() > 20 and doubted[marks == "H"].all()
    in_play = np.array([[*row] for row in GAME.rows])
    assert not with_blanks(in_play, in_play == "")[1].any()


def test_a_star_that_the_numbers_have_no_room_for_is_no_bomb():
    seen = read_picture(saved(typed(UNFLAGGED, "*", ".")))
    assert marks_of(seen) == UNFLAGGED and not seen.shown_bombs


def test_crosses_that_meet_every_number_are_unsure_bombs():
    bombs = places(solved("H"), "H")
    seen = read_picture(saved(written_on(drawn(solved("H")), bombs, "X", 24)))
    assert marks_of(seen) == solved("M") and unsure(seen) == bombs


def test_wide_cells_are_not_read_as_two_each():
    halves = ["".join(f"{mark}H" for mark in row[:6]) for row in GAME.rows]
    with pytest.raises(Refused):
        read_picture(saved(drawn(halves, look=Look("#eee", "#eee", "#999"))))


def painted(image, cells, colour, inset=1):
    for y, x in cells:
        left, top = 40 + 32 * x, 40 + 32 * y
        box = left + inset, top + inset, left + 31 - inset, top + 31 - inset
        ImageDraw.Draw(image).rectangle(box, colour)
    return image


@pytest.mark.parametrize("size", [(14.7, 13.6), (20.2, 17.4), (36, 22)])
def test_the_size_of_one_cell_is_tried_before_that_of_two(size):
    image = drawn(HalfPlayed(2, 24, 20, 60).rows, look=LOOKS[1])
    image = image.resize((round(image.width * size[0] / 32), round(image.height * size[1] / 32)))
    assert spacings(edges_of(image))[0] == pytest.approx(size, rel=0.04)


def test_small_digits_at_the_left_of_wide_cells_are_read():
    image = Image.new("RGB", (12 * 50 + 80, 10 * 22 + 80), "#334")
    for y, row in enumerate(UNFLAGGED):
        for x, mark in enumerate(row):
            left, top, draw = 40 + 50 * x, 40 + 22 * y, ImageDraw.Draw(image)
            draw.rectangle(
                (left, top, left + 49, top + 21), "#79b" if mark == "H" else "#eee", "#999"
            )
            draw.text((left + 13, top + 11), mark.strip("H0"), "black", anchor="mm", font_size=11)
    assert marks_of(read_picture(saved(image))) == UNFLAGGED


def test_digits_may_stand_on_the_ground_of_hidden_cells():
    image = drawn(UNFLAGGED, look=Look("#fff", "#fff", "#999"))
    image = painted(image, places(UNFLAGGED, "0"), "#c8f")
    assert marks_of(read_picture(saved(image))) == UNFLAGGED


def test_one_painted_cell_that_must_be_a_bomb_is_an_unsure_flag():
    seen = read_picture(saved(painted(drawn(UNFLAGGED), {(6, 11)}, "black")))
    assert places(marks_of(seen), "F") == unsure(seen) == {(6, 11)}


def test_a_page_as_bare_as_a_terminals_hidden_cells_is_not_called_safe():
    rows = ["0000001HHH", "0001112HHH", "0001HHHHHH", "0001H112HH", "0001110122", "0000000000"]
    image = ImageOps.expand(typed(rows, " ", "0"), (0, 0, 170, 0), "#111")
    seen = read_picture(saved(image, "JPEG", 0.7, quality=60))
    past = {cell for cell in places(marks_of(seen), "H") if cell[1] >= len(rows[0])}
    assert past <= unsure(seen)


def clues_of(rows):
    cells = np.array([[*row] for row in rows])
    plain, nothing = np.isin(cells, ["H", "0"]), np.zeros(cells.shape, bool)
    numbers = np.where(np.char.isdigit(cells), cells, "0").astype(int)
    return cells, Clues(plain, plain, nothing, numbers, cells == "F", nothing.astype(int))


def test_a_hidden_area_that_the_numbers_around_it_do_not_need_is_unsure():
    _, clues = clues_of(GAME.rows)
    found = unneeded(clues.plain, clues)
    assert found[4, 6] and not found[0, 3]  # an opening, and cells that its numbers need


def test_a_title_bar_of_the_blanks_colour_does_not_make_them_hidden():
    cells, clues = clues_of(["0" * 12, *UNFLAGGED])
    looks = np.where(cells == "H", 40, 240).astype(np.float32)[..., None, None] * np.ones((169, 3))
    assert (by_two_looks(clues.plain, clues, looks) == (cells == "H")).all()


def test_bombs_of_which_none_was_hit_may_be_flags():
    seen = read_picture(saved(drawn(solved("M"))))
    assert unsure(seen) == places(solved("M"), "M")


def test_the_numbers_of_a_terminals_columns_are_not_more_of_the_board():
    rows = ["HHH1000", "HH21000", "1110011", "000001H", "000012H", "00012HH", "0001HHH"]
    seen = read_picture(saved(typed(["1234567", *rows], ".", "0")))
    assert marks_of(seen) == rows and not seen.snag


@pytest.mark.parametrize("look", [*LOOKS, Look("#465", "#ddd", "#233")])
@pytest.mark.parametrize(("side", "margin"), [(24, 30), (50, 0)])
def test_a_few_lone_numbers_are_read_at_the_true_size(look, side, margin):
    rows = ["H" * 8, "H2H3HHHH", *["H" * 8] * 2, *["HHHH1HHH"] * 2, *["H" * 8] * 2]
    assert marks_of(read_picture(saved(drawn(rows, margin, side, look, margin)))) == rows


def test_a_lost_games_painted_bombs_are_read_with_the_one_that_was_hit():
    rows = [*["H" * 12] * 3, *UNFLAGGED[3:]]
    bombs = places(solved("M"), "M")
    image = painted(painted(drawn(rows), bombs, "#f40"), {(6, 11)}, "#700")
    seen = read_picture(saved(image))
    assert places(marks_of(seen), "M") == bombs <= unsure(seen)


def test_a_column_of_printed_zeros_is_kept_where_no_area_opens():
    rows = ["00001HHH", "0000HHHH", "H00H1H3H", "01H2HHHH", "0HHHHHHH", "01HHHH2H", "H01HHHHH"]
    image = drawn(rows, look=Look("#bbb", "#bbb", "#fff"))
    seen = read_picture(saved(written_on(image, places(rows, "0"), "0", 22)))
    assert marks_of(seen) == rows


def page_of(rows, side, size, inks, grounds):
    """A web page's table: ruled cells, each with a character. `inks` has a mark's sign and ink."""
    image = Image.new("RGB", (len(rows[0]) * side + 80, len(rows) * side + 80), "white")
    draw = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            left, top = 40 + x * side, 40 + y * side
            draw.rectangle((left, top, left + side, top + side), grounds[mark.isdigit()], "#888")
            text, colour = inks.get(mark, (mark, inks["1"][1]))
            draw.text((left + side / 2, top + side / 2), text, colour, anchor="mm", font_size=size)
    return image


@pytest.mark.parametrize("side", [140, 170])
def test_vast_cells_with_small_digits_are_read(side):
    rows = [row[:9] for row in UNFLAGGED[:6]]
    inks = {"H": ("", "black"), "1": ("1", "black")}
    assert marks_of(read_picture(saved(page_of(rows, side, 16, inks, ["#eee", "white"])))) == rows


def test_many_bold_flags_do_not_hide_faint_digits():
    rows = bombs_beside_numbers(HalfPlayed(3, 24, 20, 110))
    inks = {"H": ("", "black"), "0": ("", "black"), "F": ("X", "black"), "1": ("1", "#c8c8c8")}
    image = page_of(rows, 24, 15, inks | {"M": ("X", "red")}, ["white", "#a8a8a8"])
    assert placed(image, np.array(image), edges_of(image), (24, 24)).score > 3


def bombs_beside_numbers(game):
    grid, rows = game.board.grid, game.rows
    revealed = grid.from_rows("".join("01"[mark.isdigit()] for mark in row) for row in rows)
    shown = grid.rows(game.board.bombs & grid.grow(revealed))
    return [
        "".join("M" if bit == "1" else mark for mark, bit in zip(row, bits, strict=True))
        for row, bits in zip(rows, shown, strict=True)
    ]


def test_crosses_on_every_blank_are_not_flags():
    inks = {"H": ("", "black"), "0": ("x", "black"), "1": ("1", "blue")}
    seen = read_picture(saved(page_of(UNFLAGGED, 30, 18, inks, ["#ccc", "#eee"])))
    assert marks_of(seen) == UNFLAGGED


def test_a_scrap_of_cells_with_doubtful_digits_is_no_board():
    marks = np.array([[*"111"], [*"H11"]])
    doubted, none = np.array([[False, False, True], [False] * 3]), np.zeros((2, 3), bool)
    board = Lattice(Axis(0, 32, 3), Axis(0, 32, 2))
    patches = patches_of(drawn(["111", "H11"], margin=0, frame=False), board)
    for unsure, is_a_board in ((none, True), (doubted, False)):
        read = Marks(marks, unsure, np.zeros((2, 3), int), none, none)
        assert _is_believable(board, read, patches) == is_a_board
