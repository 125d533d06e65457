"""`fontogen complete` on fonts and UFOs, checked with fontTools and HarfBuzz.

Usage: complete_check.py COMMAND, in an empty folder.
"""

import ctypes
import json
import plistlib
import subprocess
import sys
from itertools import accumulate
from pathlib import Path
from typing import Any

from fontTools import subset
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.ttLib import TTFont

SERIF = "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"
OBLIQUE = "/usr/share/fonts/truetype/dejavu/DejaVuSans-BoldOblique.ttf"
MONO = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"
POSTSCRIPT = "/usr/share/fonts/opentype/urw-base35/NimbusRoman-Regular.otf"
ASCII = "".join(map(chr, range(32, 127)))
HARFBUZZ = ctypes.CDLL("libharfbuzz.so.0")


def complete(*arguments: str) -> list[str]:
    """Returns the notes."""
    command = [sys.argv[1], "complete", *arguments, "--seed", "1", "--quality", "draft", "--json"]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    for file in report["files"]:
        if not file.endswith(".ufo"):
            subprocess.run(["ots-sanitize", file], check=True, stdout=subprocess.DEVNULL)
    return list(report["notes"])


def cut_down(source: str, text: str, path: str, **options: Any) -> None:
    font = TTFont(source)
    cutter = subset.Subsetter(subset.Options(drop_tables=["FFTM", "PCLT", "MATH"], **options))
    cutter.populate(text=text + " ")
    cutter.subset(font)
    font.save(path)


def call(name: str, *arguments: Any) -> Any:
    function = getattr(HARFBUZZ, f"hb_{name}")
    function.restype = ctypes.c_void_p
    return ctypes.c_void_p(function(*arguments))


def shape(path: str, text: str) -> list[int]:
    """Where HarfBuzz puts each glyph of the text."""
    font = call("font_create", call("face_create", call("blob_create_from_file", path.encode()), 0))
    run, count = call("buffer_create"), ctypes.c_uint()
    call("buffer_add_utf8", run, text.encode(), -1, 0, -1)
    call("buffer_guess_segment_properties", run)
    call("shape", font, run, None, 0)
    positions = call("buffer_get_glyph_positions", run, ctypes.byref(count))
    fields = ctypes.cast(positions, ctypes.POINTER(ctypes.c_int))[: 5 * count.value]
    return [sum(pair) for pair in zip(accumulate([0, *fields[::5]]), fields[2::5], strict=False)]


def kerning(path: str, pair: str) -> int:
    return shape(path, pair)[1] - shape(path, pair[0] + " ")[1]


def draw(font: TTFont, character: str, pen_type: Any) -> Any:
    glyphs = font.getGlyphSet()
    pen = pen_type(glyphs)
    glyphs[font.getBestCmap()[ord(character)]].draw(pen)
    return pen


def points(font: TTFont, character: str) -> set[tuple[float, float]]:
    steps = draw(font, character, DecomposingRecordingPen).value
    return {point for _, arguments in steps for point in arguments if point}


def check_kept(given: str, made: str, text: str) -> None:
    before, after = TTFont(given), TTFont(made)
    assert before["head"].unitsPerEm == after["head"].unitsPerEm
    for character in text:
        assert points(before, character) == points(after, character), (made, character)
    pairs = " ".join(first + second for first in text for second in text)
    assert shape(given, pairs) == shape(made, pairs), made


def name(path: str, which: int) -> str:
    return str(TTFont(path)["name"].getDebugName(which))


def check_a_font_that_lacks_accents() -> None:
    cut_down(SERIF, ASCII, "ascii.ttf", layout_features=["*"], name_IDs=["*"])
    notes = complete("ascii.ttf", "-o", "accents.ttf")
    check_kept("ascii.ttf", "accents.ttf", ASCII)
    before, after = TTFont("ascii.ttf"), TTFont("accents.ttf")
    assert len(after.getBestCmap()) == 319
    for tag in ("GSUB", "fpgm", "prep"):
        assert before.reader[tag] == after.reader[tag], tag
    assert len(shape("accents.ttf", "fi")) == 1
    assert kerning("accents.ttf", "ÁV") == kerning("ascii.ttf", "AV") < 0
    assert points(after, "e") < points(after, "é")
    assert name("accents.ttf", 0).startswith(name("ascii.ttf", 0))
    assert name("accents.ttf", 13).startswith(name("ascii.ttf", 13))
    assert "Open Font License" in name("accents.ttf", 13)
    assert "another licence" in notes[0] and "reserves its name" in notes[1]
    assert "DejaVu" not in name("accents.ttf", 1) + name("accents.ttf", 6)


def check_redrawing_changes_one_letter_and_its_accents() -> None:
    complete("accents.ttf", "--redraw", "G", "--glyphs", "a", "-o", "redrawn.ttf")
    check_kept("accents.ttf", "redrawn.ttf", ASCII.replace("G", "") + "éğ")
    before, after = TTFont("accents.ttf"), TTFont("redrawn.ttf")
    assert after.getBestCmap().keys() == before.getBestCmap().keys()
    assert points(before, "G") != points(after, "G") < points(after, "Ğ")
    assert name("redrawn.ttf", 1) == name("accents.ttf", 1)


def check_an_old_kern_table_and_cff() -> None:
    cut_down(SERIF, "AVTo", "old.ttf", legacy_kern=True, layout_features=[])
    complete("old.ttf", "-o", "kerned.ttf", "--glyphs", "aÁ")
    check_kept("old.ttf", "kerned.ttf", "AVTo")
    assert kerning("kerned.ttf", "AV") < 0 and kerning("kerned.ttf", "Ta") < 0
    cut_down(POSTSCRIPT, "HOnaV", "few.otf")
    complete("few.otf", "-o", "more.otf", "--glyphs", "Eé", "--name", "Own <Name>")
    check_kept("few.otf", "more.otf", "HOnaV")
    assert name("more.otf", 1) == "Own <Name>"


def check_new_glyphs_match_the_kept() -> None:
    complete(OBLIQUE, "--keep", "HOnaAV", "-o", "kept.ttf", "--glyphs", "ELhu")
    check_kept(OBLIQUE, "kept.ttf", "HOnaAV")
    real, made = TTFont(OBLIQUE), TTFont("kept.ttf")
    assert len(made.getBestCmap()) == 12
    assert real["glyf"]["H"].program == made["glyf"]["H"].program
    assert real.reader["fpgm"] == made.reader["fpgm"]
    for character in "ELhu":
        assert points(real, character) != points(made, character)
        assert (
            0.8 < draw(made, character, AreaPen).value / draw(real, character, AreaPen).value < 1.2
        )
    assert draw(made, "E", BoundsPen).bounds[1::2] == draw(real, "H", BoundsPen).bounds[1::2]
    top_left = min(x for x, y in points(made, "L") if y > 1400)
    assert 250 < top_left - min(x for x, _ in points(made, "L")) < 330  # a slant of 11 degrees


def check_a_monospaced_font_keeps_its_pitch() -> None:
    complete(MONO, "--keep", "Hn", "-o", "mono.ttf", "--glyphs", "iMé.")
    assert shape("mono.ttf", "iMé. Hn") == shape(MONO, "HHHHHHH")


def check_new_glyphs_stand_on_the_line_of_the_kept() -> None:
    cut_down(SERIF, "HOna", "level.ttf", hinting=False)
    font = TTFont("level.ttf")
    for character in "HOna":
        font["glyf"][character].coordinates.translate((0, -150))
    font.save("sunk.ttf")
    for stem in ("level", "sunk"):
        complete(f"{stem}.ttf", "-o", f"{stem}-more.ttf", "--glyphs", "Exáç.")
    for character in "Exáç.":
        level, sunk = (
            draw(TTFont(f"{stem}-more.ttf"), character, BoundsPen).bounds
            for stem in ("level", "sunk")
        )
        assert all(abs(level[k] - 150 - sunk[k]) < 30 for k in (1, 3)), (character, level, sunk)


def check_a_pixel_font_keeps_its_grid() -> None:
    """Its cell is no whole number of units."""
    letters = {
        "H": "#...# #...# #...# ##### #...# #...# #...#",
        "O": ".###. " + "#...# " * 5 + ".###.",
    }
    Path("cells").mkdir()
    for key, rows in letters.items():
        cells = [
            (x, y) for y, row in enumerate(rows.split()) for x, c in enumerate(row) if c == "#"
        ]
        path = "".join(f"M{x} {y}h1v1h-1z" for x, y in cells)
        Path(f"cells/{key}.svg").write_text(f'<svg viewBox="0 0 9 9"><path d="{path}"/></svg>')
    complete("cells", "-o", "pixel.ttf", "--glyphs", "SRa2")
    font = TTFont("pixel.ttf")
    cell = draw(font, "H", BoundsPen).bounds[3] / 7
    for character in "SRa2":
        left = draw(font, character, BoundsPen).bounds[0]
        for x, y in points(font, character):
            assert all(abs(v - cell * round(v / cell)) < 4 for v in (x - left, y)), (
                character,
                x,
                y,
            )


def write_ufo(folder: Path) -> None:
    def contour(*corners: tuple[float, float]) -> str:
        listed = "".join(f'<point x="{x}" y="{y}" type="line"/>' for x, y in corners)
        return f"<contour>{listed}</contour>"

    stem = contour((200, 0), (400, 0), (400, 1400), (200, 1400))
    arm = contour((0, 1220), (1000, 1220), (1000, 1400), (0, 1400))
    outlines = {
        "I": stem,
        "l": '<component base="I" xOffset="-20"/>',
        "T": f'<component base="I" xScale="-1" xOffset="800"/>{arm}',
        "L": contour((200, 0), (900, 0), (900, 180), (400, 180), (400, 1400), (200, 1400)),
        "E": "",
    }
    (folder / "glyphs").mkdir(parents=True)
    for key, outline in outlines.items():
        (folder / f"glyphs/{ord(key)}.glif").write_text(
            f'<glyph name="{key}" format="2"><advance width="{600 if key in "Il" else 1000}"/>'
            f'<unicode hex="{ord(key):04X}"/>'
            f"<note>mine</note><outline>{outline}</outline></glyph>"
        )
    plists: dict[str, Any] = {
        "metainfo": {"formatVersion": 3},
        "layercontents": [["public.default", "glyphs"]],
        "glyphs/contents": {key: f"{ord(key)}.glif" for key in outlines},
        "fontinfo": {"unitsPerEm": 2000, "familyName": "Mine", "copyright": "Me & <I>"},
        "groups": {"public.kern2.stems": ["I", "L", "l"]},
        "kerning": {"T": {"public.kern2.stems": -40, "l": 0, "L": -7}},
    }
    for key, value in plists.items():
        (folder / f"{key}.plist").write_bytes(plistlib.dumps(value))
    (folder / "features.fea").write_text("feature liga { sub l l by T; } liga; # mine\n")


def check_a_ufo_round_trip() -> None:
    given, made = Path("draft.ufo"), Path("whole.ufo")
    write_ufo(given)
    assert not complete("draft.ufo", "-o", "whole.ufo", "-o", "whole.ttf", "--glyphs", "EÍa")
    for file in ("glyphs/73.glif", "glyphs/84.glif", "glyphs/108.glif", "features.fea"):
        assert (given / file).read_bytes() == (made / file).read_bytes(), file
    assert "<contour>" in (made / "glyphs/69.glif").read_text()
    info, pairs = (
        plistlib.loads((made / f"{p}.plist").read_bytes()) for p in ("fontinfo", "kerning")
    )
    assert info["familyName"] == "Mine" and info["copyright"].startswith("Me & <I> Copyright")
    assert pairs["T"].items() >= {"public.kern2.stems": -40, "l": 0, "L": -7}.items()
    assert not complete("whole.ufo", "-o", "again.ttf", "--glyphs", "b")
    for path in ("whole.ttf", "again.ttf"):
        font = TTFont(path)
        assert [kerning(path, "T" + second) for second in "IlL"] == [-40, 0, -7]
        assert kerning(path, "Ta") < -40 and len(shape(path, "ll")) == 1
        assert draw(font, "T", AreaPen).value == -(200 * 1400 + 1000 * 180)
        assert draw(font, "E", BoundsPen).bounds[1::2] == (0, 1400)
        assert name(path, 0).count("Fontogen") == 1


check_a_font_that_lacks_accents()
check_redrawing_changes_one_letter_and_its_accents()
check_an_old_kern_table_and_cff()
check_new_glyphs_match_the_kept()
check_a_monospaced_font_keeps_its_pitch()
check_new_glyphs_stand_on_the_line_of_the_kept()
check_a_pixel_font_keeps_its_grid()
check_a_ufo_round_trip()
