"""Runs the plug-in inside FontForge, on a font with four drawn glyphs and some empty slots."""

import sys
from pathlib import Path
from typing import Any

import fontforge

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(sys.argv[0]).resolve().parent.parent / "plugins/fontforge"))
import fontogen_plugin  # noqa: E402


def points_of(glyph: Any) -> list[tuple[float, float]]:
    return [(point.x, point.y) for contour in glyph.foreground for point in contour]


def draft() -> Any:
    source = fontforge.open("/usr/share/fonts/opentype/urw-base35/NimbusSans-Regular.otf")
    font = fontforge.font()
    font.familyname, font.fontname, font.copyright = "Draft", "Draft", "Copyright A. Designer"
    for character in "HOna":
        glyph = font.createChar(ord(character))
        glyph.foreground, glyph.width = source[character].foreground, source[character].width
    font.createChar(ord("T"))
    font.addLookup("own", "gpos_pair", (), fontogen_plugin.KERNING_FEATURE)
    font.addLookupSubtable("own", "own pairs")
    font["O"].addPosSub("own pairs", "H", -33)
    return font


font = draft()
before = {name: (points_of(font[name]), font[name].width) for name in "HOna"}
filled, notes = fontogen_plugin.fill_empty_slots(font, ["--seed", "1", "--glyphs", "Toeá."])
assert {"T", "o", "e", "aacute", "period"} <= set(filled), filled
assert not notes, notes
assert before == {name: (points_of(font[name]), font[name].width) for name in "HOna"}
assert abs(font["T"].boundingBox()[3] - font["H"].boundingBox()[3]) < 3
assert font["T"].foreground[0].isClockwise() == font["H"].foreground[0].isClockwise()
assert sorted(contour.isClockwise() for contour in font["o"].foreground) == [0, 1]
assert "a" in [reference[0] for reference in font["aacute"].references]
assert font["O"].getPosSub("own pairs")[0][5] == -33
assert font.familyname == "Draft" and font.copyright.startswith("Copyright A. Designer ")
assert any("Open Font License" in text for _, name, text in font.sfnt_names if name == "License")
firsts, seconds, offsets = font.getKerningClass(font.getLookupSubtables(font.gpos_lookups[-1])[0])
row = next(i for i, names in enumerate(firsts) if names and "T" in names)
column = next(i for i, names in enumerate(seconds) if names and "a" in names)
assert offsets[row * len(seconds) + column] < -20
font.generate("filled.otf")

try:
    fontogen_plugin.fill_empty_slots(fontforge.font())
    raise AssertionError("an empty font was completed")
except fontogen_plugin.CompletionError as error:
    assert "no plain Latin letter" in str(error), error
