"""Reading screenshots: of sgt-mines and of our own window, against the known position."""

import calendar
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageOps

from gamerack_minesweeper.board.grid import cells_of, has
from gamerack_minesweeper.board.reading import ALL_SIDES, Side
from gamerack_minesweeper.coach.analysis.findings import findings_of
from gamerack_minesweeper.formats.corners import Corners
from gamerack_minesweeper.formats.game_id import write_id
from gamerack_minesweeper.pictures.reading import read_picture
from gamerack_minesweeper.rules import editor
from support import photos
from support.command import call, play
from support.display import HAS_X, shown, x_display, xdotool
from support.photos import SGT_MINES, HalfPlayed, drawn, saved, sgt_photo, still_screen
from support.samples import SAMPLES, needs_samples

INPUTS = Path(__file__).with_name("inputs")
LOOKS = ["sgt-mines", "modern light", "modern dark", "classic light", "classic dark"]


def own_photo(env, game, folder, skin, theme):
    (folder / "minesweeper").mkdir()
    (folder / "minesweeper" / "preferences.ini").write_text(
        f"[Selected]\nSkin = {skin}\nTheme = {theme}\n"
    )
    keys, (row, column) = ["Up", "Prior", "Prior", "Home"], (0, 0)
    for cells, key in ((game.reveals, "space"), (game.flags, "f")):
        for to_row, to_column in map(game.board.grid.row_column, cells):
            keys += ["Down"] * (to_row - row) + ["Up"] * (row - to_row)
            keys += ["Right"] * (to_column - column) + ["Left"] * (column - to_column) + [key]
            row, column = to_row, to_column
    with shown(env, "--data-dir", folder, "--board", write_id(game.board)):
        still_screen(env)
        xdotool(env, "key", "--delay", 3, *keys)
        return still_screen(env)


@pytest.fixture(
    scope="module",
    params=[
        *LOOKS[:2],
        LOOKS[4],
        *(pytest.param(look, marks=pytest.mark.long) for look in LOOKS[2:4]),
    ],
)
def photo(request, tmp_path_factory):
    """A whole screen with a game on it, and the game's rows."""
    if not HAS_X or (request.param == "sgt-mines" and not SGT_MINES):
        pytest.skip("it needs Xvfb, xdotool and sgt-mines")
    game, folder = HalfPlayed(LOOKS.index(request.param)), tmp_path_factory.mktemp("photo")
    with x_display(size="1366x900") as env:
        xdotool(env, "mousemove", 1365, 899)
        if request.param == "sgt-mines":
            return sgt_photo(env, game, folder), game.rows
        return own_photo(env, game, folder, *request.param.split()), game.rows


@pytest.mark.parametrize(
    ("kind", "scale", "options"),
    [
        ("PNG", 1, {}),
        ("JPEG", 0.87, {"quality": 70}),
        ("WEBP", 1.43, {"quality": 80}),
        ("BMP", 1.1, {}),
    ],
)
def test_a_screenshot_is_read_at_any_scale_and_through_compression(photo, kind, scale, options):
    image, rows = photo
    seen = read_picture(saved(image, kind, scale, **options))
    assert editor.marks_of(seen) == rows and seen.open == seen.doubtful


def test_a_crop_leaves_out_cut_cells_and_is_open_where_it_is_cut(photo):
    image, rows = photo
    left, top, right, _ = read_picture(saved(image)).box
    side = (right - left) / len(rows[0])
    box = left + 3.4 * side, top + 2.5 * side, *image.size
    seen = read_picture(saved(image.crop(tuple(map(round, box))), "JPEG", quality=85))
    assert editor.marks_of(seen) == [row[4:] for row in rows[3:]]
    assert seen.open - seen.doubtful == {Side.LEFT, Side.TOP}


ROWS = ["01F1000", "0111011", "000001H", "110012H", "H2112HH", "HHHHHHH"]


@pytest.fixture
def analyze(tmp_path):
    def run(content, *options):
        (path := tmp_path / "shot.png").write_bytes(content)
        return call("minesweeper", "analyze", path, *options)

    return run


def test_json_gives_what_was_read(analyze):
    found = json.loads(analyze(saved(drawn(ROWS)), "--json").out)
    assert found["read"].pop("box") == pytest.approx([40, 40, 264, 232], abs=1)
    assert found["read"] == {"rows": ROWS, "unsure": [], "open": [], "bombs": None, "boards": 1}
    assert found["safe"] == ["D7", "E7"] and found["probabilities"] is None
    assert found["rests_on_unsure"] == found["likely_safe"] == []
    assert found["question"] is found["no_answer"] is found["lost"] is None
    found = json.loads(analyze(saved(drawn(ROWS)), "--json", "--bombs", "6").out)
    assert found["read"]["bombs"] == 6 and found["probabilities"]["A3"] == 1


def test_the_names_of_rows_and_columns_are_not_cells():
    draw = ImageDraw.Draw(image := drawn(ROWS))
    draw.rectangle((0, 0, image.width, 39), "#eee")
    for column in range(7):
        draw.text((56 + 32 * column, 24), str(column + 1), "navy", anchor="mm", font_size=20)
    assert editor.marks_of(read_picture(saved(image))) == ROWS


def test_a_line_of_labels_over_a_plain_page_is_no_board(analyze):
    image = photos.typed(["12345678", *["HHHHHHHH"] * 4], hidden="-", blank="0")
    assert "no Minesweeper board" in analyze(saved(image)).err


def test_a_picture_that_ends_with_its_cells_has_no_walls():
    assert read_picture(saved(drawn(ROWS, margin=0))).open == ALL_SIDES


def test_numbers_that_cannot_be_are_unsure_and_prove_nothing(analyze):
    rows = [
        "01F10000000001H1",
        "0411000000000111",
        "0000000111000000",
        "11100001F1000111",
        "1H100001110001F1",
    ]
    found = json.loads(analyze(saved(drawn(rows)), "--json").out)
    assert found["read"]["rows"] == rows and "B2" in found["read"]["unsure"]
    assert "E15" not in found["read"]["unsure"] and "A15" in found["bombs"]
    assert "B2 is unsure: it may be misread" in " ".join(analyze(saved(drawn(rows))).out.split())


def test_a_cell_that_is_covered_up_is_unsure():
    image = drawn(ROWS)
    ImageDraw.Draw(image).text((40 + 32 + 2, 40 + 32 + 9), "tooltip", "black", font_size=11)
    ImageDraw.Draw(image).line((40 + 32, 40 + 32, 40 + 64, 40 + 64), "black", 4)
    seen = read_picture(saved(image))
    assert seen.unsure >> seen.grid.parse("B2") & 1


def test_the_prompt_opens_a_picture_with_what_the_player_adds(tmp_path):
    (path := tmp_path / "my shot.png").write_bytes(saved(drawn(ROWS)))
    ran = play(f'analyze "{path}" bombs=6', options=["--spoken"])
    assert "Safe: " in ran.out and "All four sides are taken for walls." in ran.out
    assert play(f"analyze {path}").rows[3] == "11  12-"


def test_marked_corners_are_read_when_no_board_is_found(analyze):
    picture = saved(drawn(["H1", "HH"]))
    assert "--corners says where" in analyze(picture).err
    found = json.loads(analyze(picture, "--json", "--corners", "40,40,104,104,2x2").out)
    assert found["read"]["rows"] == ["H1", "HH"] and found["read"]["open"] == []
    assert "outside the picture" in analyze(picture, "--corners", "0,0,900,900,2x2").err


@pytest.mark.parametrize(
    ("corners", "refusal"),
    [
        ("-1,0,{right},{bottom}", "the corners are the left, top, right and bottom in pixels"),
        ("0,-1,{right},{bottom}", "the corners are the left, top, right and bottom in pixels"),
        ("0,0,{past_right},{bottom}", "the corners are outside the picture"),
        ("0,0,{right},{past_bottom}", "the corners are outside the picture"),
    ],
    ids=["left", "top", "right", "bottom"],
)
def test_corners_that_are_off_the_picture_on_one_side_are_refused(analyze, corners, refusal):
    image = drawn(["H1H", "HHH"]).crop((40, 40, 136, 104))
    right, bottom = image.size
    whole = analyze(saved(image), "--json", f"--corners=0,0,{right},{bottom},3x2")
    assert json.loads(whole.out)["read"]["rows"] == ["H1H", "HHH"]
    off = corners.format(right=right, bottom=bottom, past_right=right + 1, past_bottom=bottom + 1)
    refused = analyze(saved(image), f"--corners={off},3x2")
    assert refusal in refused.err and not refused.out


def a_calendar():
    image = Image.new("RGB", (420, 340), "white")
    for row, week in enumerate(calendar.monthcalendar(2026, 12)):
        for column, day in enumerate(week):
            box = (30 + 50 * column, 30 + 50 * row, 80 + 50 * column, 80 + 50 * row)
            ImageDraw.Draw(image).rectangle(box, outline="grey")
            ImageDraw.Draw(image).text(
                (box[0] + 25, box[1] + 25), str(day or ""), "black", anchor="mm", font_size=26
            )
    return image


@pytest.mark.parametrize(
    "image",
    [
        Image.new("RGB", (1, 1)),
        Image.new("RGB", (3000, 20), "white"),
        Image.new("RGBA", (300, 200)),
        Image.effect_mandelbrot((500, 400), (-2, -1.5, 1, 1.5), 50),
        drawn(["HHHHHH"] * 6),
        a_calendar(),
    ],
)
def test_a_picture_with_no_board_is_refused_in_plain_words(analyze, image):
    ran = analyze(saved(image))
    assert ran.status == 1 and "no Minesweeper board with a number on it" in ran.err


def turned(kind="JPEG"):
    exif = Image.Exif()
    exif[0x112] = 6  # as a phone says that it was held upright
    return saved(drawn(ROWS).rotate(90, expand=True), kind, exif=exif.tobytes())


def sixteen_bits():
    drawn(ROWS).convert("L").convert("I").point(lambda level: level * 256).convert("I;16").save(
        file := io.BytesIO(), "PNG"
    )
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        turned,
        sixteen_bits,
        lambda: saved(drawn(ROWS), exif=b"Exif\0\0junk that is no TIFF"),
        lambda: saved(drawn(ROWS), "GIF"),
        lambda: saved(drawn(ROWS), "TIFF", compression="tiff_lzw"),
        lambda: saved(drawn(ROWS), "AVIF", speed=10),
        lambda: (INPUTS / "photo.heic").read_bytes(),
        *(lambda kind=kind: turned(kind) for kind in ("PNG", "WEBP", "TIFF", "AVIF")),
        lambda: saved(drawn(ROWS).quantize(32)),
        lambda: saved(drawn(ROWS).convert("LA")),
        lambda: saved(drawn(ROWS).convert("CMYK"), "JPEG", progressive=True),
    ],
)
def test_a_picture_is_read_however_it_was_saved(content):
    assert editor.marks_of(read_picture(content())) == ROWS


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "GIF", "TIFF", "AVIF", "HEIC"])
def test_any_kind_of_picture_that_is_cut_short_is_refused(analyze, kind):
    whole = (INPUTS / "photo.heic").read_bytes() if kind == "HEIC" else saved(drawn(ROWS), kind)
    for length in (20, len(whole) // 2):
        assert "damaged or cut short" in analyze(whole[:length]).err


def test_a_crop_on_a_page_has_no_walls_even_with_odd_exif(analyze):
    for name in ("crop-on-a-page.png", "odd-exif.jpg"):
        found = json.loads(analyze((INPUTS / name).read_bytes(), "--json").out)
        assert found["read"]["rows"][3:] == ["HHH2111", "H211001", "H100001"]
        assert found["walls"] == [] and "D2" in found["safe"]
        assert "D1" not in found["safe"] + found["likely_safe"]


def test_our_own_cursor_leaves_its_cell_blank(analyze):
    found = json.loads(analyze((INPUTS / "own-cursor.png").read_bytes(), "--json", "--hint").out)
    assert found["read"]["rows"][8] == "HH5321110001121H" and "I9" not in found["safe"]


def pointer(image, x, y):
    photos.point_at(image, x + 10, y + 5, 22)


def stroke(image, x, y):
    ImageDraw.Draw(image).line((x + 6, y + 26, x + 14, y + 5, x + 27, y + 14), "red", 3)


def dot(image, x, y):
    ImageDraw.Draw(image).ellipse((x + 14, y + 14, x + 18, y + 18), "black")


@pytest.mark.parametrize("look", photos.LOOKS)
@pytest.mark.parametrize("blemish", [pointer, stroke, dot])
def test_what_lies_on_a_cell_is_not_taken_for_a_flag(blemish, look):
    for row, column in ((5, 1), (2, 2), (3, 0)):
        blemish(image := drawn(ROWS, look=look), 40 + 32 * column, 40 + 32 * row)
        seen = read_picture(saved(image))
        is_unsure = has(seen.unsure, seen.grid.cell(row, column))
        assert is_unsure or editor.marks_of(seen)[row][column] == ROWS[row][column]


@pytest.mark.parametrize(("x", "y"), [(240, 250), (90, 200), (260, 440)])
def test_a_floating_button_costs_no_rows_and_no_cell_under_it_is_called_safe(x, y):
    game = HalfPlayed(3, 8, 14, 18)
    photos.float_a_button(image := drawn(game.rows), x, y, 42)
    seen = read_picture(saved(image))
    assert (seen.grid.width, seen.grid.height) == (8, 14)
    assert has(seen.unsure, seen.grid.cell((y - 40) // 32, (x - 40) // 32))
    safe = findings_of(seen).safe
    assert safe and not safe & (game.board.bombs | seen.unsure)
    assert {
        game.rows[row][column] for row, column in map(seen.grid.row_column, cells_of(safe))
    } == {"H"}


@pytest.mark.parametrize("page", ["white", "black"])
def test_a_strip_of_borderless_cells_beside_a_page_is_no_frame(page):
    rows = ["HHHHHHHH", "HH2112HH", "HH1001HH", "HH2112HH", "HHHHHHHH"]
    image = photos.typed(rows, hidden="#", blank="0").crop((41, 45, 247, 189))
    seen = read_picture(saved(ImageOps.expand(image, 60, page)))
    assert editor.marks_of(seen) == rows and seen.open == ALL_SIDES


def test_a_terminals_first_column_may_be_close_to_the_pictures_edge():
    rows = ["HHHHHHHH", "2112HHHH", "1001HHHH", "2112HHHH", "HHHHHHHH", "11211211"]
    image = photos.typed(rows, hidden="#", blank="0")
    assert editor.marks_of(read_picture(saved(image.crop((53, 0, *image.size))))) == rows


@pytest.mark.parametrize(("seed", "hidden", "blank"), [(0, " ", "0"), (3, "#", " "), (4, ".", "")])
def test_a_terminals_empty_page_is_no_part_of_its_board(seed, hidden, blank):
    rows = [row.replace("F", "H") for row in HalfPlayed(seed, 12, 10, 18, clicks=6).rows]
    image = ImageOps.expand(photos.typed(rows, hidden, blank), 100, "#111")
    seen = read_picture(saved(image))
    assert editor.marks_of(seen) == rows and seen.open == ALL_SIDES


def test_a_tiny_3_is_not_taken_for_the_2s_that_it_looks_like():
    rows = [row.replace("F", "H") for row in HalfPlayed(3, 10, 8, 16).rows]
    image = Image.new("RGB", (60 * 10 + 80, 60 * 8 + 80), "white")
    draw = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            left, top = 40 + 60 * x, 40 + 60 * y
            draw.rectangle(
                (left + 7, top + 7, left + 52, top + 52), "#789" if mark == "H" else "#bbb"
            )
            draw.text((left + 30, top + 30), mark.strip("H0"), "#222", anchor="mm", font_size=14)
    assert editor.marks_of(read_picture(saved(image))) == rows


@pytest.mark.parametrize("side", [56, 72])
def test_small_digits_on_large_shaded_buttons_are_read(side):
    rows = [row.replace("F", "H") for row in HalfPlayed(3, 8, 8, 12).rows]
    image = Image.new("RGB", (side * 8 + 80,) * 2, "white")
    shade = ImageOps.colorize(Image.linear_gradient("L").resize((side, side)), "white", "#b8cfe5")
    draw = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            image.paste(shade, (left := 40 + side * x, top := 40 + side * y))
            draw.rectangle((left, top, left + side - 1, top + side - 1), None, "#789")
            middle = left + side / 2, top + side / 2
            draw.text(middle, mark.strip("H"), "#333", anchor="mm", font_size=13)
    assert editor.marks_of(read_picture(saved(image))) == rows


def test_odd_signs_that_meet_every_number_beside_hidden_cells_are_unsure_bombs():
    game = HalfPlayed(1, 12, 10, 20)
    image = drawn([row.replace("F", "H") for row in game.rows])
    grid, revealed = game.board.grid, read_picture(saved(image)).position.revealed
    for y, x in map(grid.row_column, cells_of(bombs := game.board.bombs & grid.grow(revealed))):
        image.paste("orange", (41 + 32 * x, 41 + 32 * y, 71 + 32 * x, 71 + 32 * y))
    seen = read_picture(saved(image))
    assert seen.shown_bombs == seen.unsure == bombs


def test_flags_that_are_only_a_colour_are_read_as_unsure_flags():
    rows = HalfPlayed(1, 12, 10, 20).rows
    image = drawn([row.replace("F", "H") for row in rows])
    for y, x in ((y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "F"):
        image.paste("orange", (41 + 32 * x, 41 + 32 * y, 71 + 32 * x, 71 + 32 * y))
    seen = read_picture(saved(image))
    assert editor.marks_of(seen) == rows and seen.unsure == seen.position.flags


def test_a_board_that_a_banner_parts_gets_no_answer(analyze):
    image = drawn(HalfPlayed(2, 12, 14, 30).rows)
    ImageDraw.Draw(image).rectangle((0, 40 + 6 * 32, image.width, 40 + 8 * 32), "black")
    found = json.loads(analyze(saved(image), "--json").out)
    assert found["no_answer"] == "part" and found["safe"] == found["likely_safe"] == []
    assert "Only part of the board could be read" in analyze(saved(image), "--hint").out


@pytest.mark.parametrize(("turn", "lean"), [(1, 0), (-4, 0.1), (9, -0.15), (0, 0.2)])
def test_a_photograph_of_a_screen_is_straightened(turn, lean):
    game = HalfPlayed(4)
    image = photos.photographed(drawn(game.rows, look=photos.LOOKS[1]), turn, lean)
    seen = read_picture(saved(image, "JPEG", quality=85))
    assert editor.marks_of(seen) == game.rows
    left, top, right, bottom = seen.box
    assert (left + right, top + bottom) == pytest.approx(image.size, rel=0.1)


def test_a_small_board_is_found_on_a_busy_desktop():
    game, image = HalfPlayed(5, 9, 9, 12), Image.new("RGB", (1920, 1080), "white")
    draw, words = ImageDraw.Draw(image), "Sphinx of black quartz, judge my vow. " * 9
    for line in range(51):
        draw.text((10, 21 * line), words[line * 7 % 38 :], "black", font_size=15)
    image.paste(drawn(game.rows, 20, 16, photos.LOOKS[1]), (1300, 700))
    seen = read_picture(saved(image))
    assert editor.marks_of(seen) == game.rows
    assert seen.box == pytest.approx((1320, 720, 1464, 864), abs=2)


def test_either_of_two_boards_can_be_picked(analyze):
    games = HalfPlayed(1, 12, 10, 20), HalfPlayed(2, 9, 9, 12)
    picture = saved(photos.side_by_side(*(drawn(one.rows) for one in games)))
    read = [json.loads(analyze(picture, "--json", "--pick", at).out)["read"] for at in "12"]
    assert [one["rows"] for one in read] == [one.rows for one in games]
    assert read[0]["boards"] == 2 and "add --pick 2" in analyze(picture).out
    assert "only 2 boards were found" in analyze(picture, "--pick", "3").err


def test_the_cells_between_marked_corners_are_counted(analyze):
    games = HalfPlayed(1, 12, 10, 20), HalfPlayed(2, 9, 9, 12)
    picture = saved(photos.side_by_side(*(drawn(one.rows) for one in games)))
    found = json.loads(analyze(picture, "--json", "--corners", "525,46,800,322").out)
    assert found["read"]["rows"] == games[1].rows and found["read"]["open"] == []
    assert "could not be counted" in analyze(picture, "--corners", "0,0,30,30").err


def test_a_picture_that_is_damaged_or_past_a_limit_is_refused(analyze):
    whole = saved(drawn(ROWS))
    assert "damaged or cut short" in analyze(whole[: len(whole) // 2]).err
    assert "over the limit of 36,000,000 pixels" in analyze(saved(Image.new("1", (6001, 6000)))).err
    assert "over the limit of 32,768 KB" in analyze(whole + bytes(32 * 1024 * 1024)).err


def test_numpy_is_needed_only_for_a_picture(tmp_path):
    (tmp_path / "a.txt").write_text("HH\n11\n")
    (tmp_path / "a.png").write_bytes(saved(drawn(ROWS)))
    script = "import sys; sys.modules.update(numpy=None, PIL=None)\n"
    script += "from gamerack.__main__ import main; main()"
    command = [sys.executable, "-c", script, "minesweeper", "analyze", "a.txt", "a.png"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert "Safe: none proven" in ran.stdout and "gamerack-minesweeper[pictures]" in ran.stderr


@needs_samples
def test_marked_corners_take_in_the_hidden_rows_that_were_not_found():
    data = (SAMPLES / "screenshots" / "antimine-3.png").read_bytes()
    assert read_picture(data).grid.height == 11
    assert read_picture(data, Corners(20, 300, 1000, 1795)).grid.height == 15
    assert read_picture(data, Corners(20, 300, 1000, 1745)).grid.height == 11  # on no line
