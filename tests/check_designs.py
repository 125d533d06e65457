"""Checks families, variable fonts and redrawn fonts with fontTools.

Usage: check_designs.py family STEM | variable FONT | redrawn OLD NEW GLYPH...
"""

import math
import sys
from typing import Any

from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.ttLib import TTFont
from fontTools.ufoLib import UFOReader
from fontTools.varLib.instancer import instantiateVariableFont


def points(font: TTFont, name: str) -> list[tuple[float, float]]:
    return list(font["glyf"][name].getCoordinates(font["glyf"])[0])


def darkness(font: TTFont, name: str) -> float:
    glyphs = font.getGlyphSet()
    pen = AreaPen(glyphs)
    glyphs[name].draw(pen)
    return float(abs(pen.value) / glyphs[name].width)


def kerning(font: TTFont) -> dict[tuple[str, str], int]:
    pairs: dict[tuple[str, str], int] = {}
    for lookup in font["GPOS"].table.LookupList.Lookup:
        for table in (getattr(each, "ExtSubTable", each) for each in lookup.SubTable):
            for first in table.Coverage.glyphs if hasattr(table, "Class1Record") else []:
                row = table.Class1Record[table.ClassDef1.classDefs.get(first, 0)].Class2Record
                for second in font.getGlyphOrder():
                    value = row[table.ClassDef2.classDefs.get(second, 0)].Value1
                    pairs.setdefault((first, second), getattr(value, "XAdvance", 0))
    return {pair: amount for pair, amount in pairs.items() if amount}


def line(font: TTFont) -> tuple[int, ...]:
    hhea, os2 = font["hhea"], font["OS/2"]
    return (
        hhea.ascent,
        hhea.descent,
        os2.usWinAscent,
        os2.usWinDescent,
        font["post"].underlineThickness,
    )


def commands(ufo: str, name: str) -> list[str]:
    pen = RecordingPen()
    UFOReader(ufo).getGlyphSet()[name].draw(pen)
    return [command for command, _ in pen.value]


def check_family(stem: str) -> None:
    styles = ["Regular", "Italic", "Bold", "BoldItalic"]
    fonts = [TTFont(f"{stem}-{style}.ttf") for style in styles]
    regular, italic, bold, bold_italic = fonts
    assert len({line(font) for font in fonts}) == 1
    assert [font["head"].macStyle for font in fonts] == [0, 2, 1, 3]
    assert [font["STAT"].table.AxisValueArray.AxisValue[1].Value for font in fonts] == [0, 1, 0, 1]
    for light, heavy in (regular, bold), (italic, bold_italic):
        for name in "AHaeno":
            assert darkness(heavy, name) > 1.2 * darkness(light, name), name
            assert heavy["glyf"][name].numberOfContours == light["glyf"][name].numberOfContours, (
                name
            )
    differing = [
        name for name in "aefn" if abs(len(points(regular, name)) - len(points(italic, name))) > 4
    ]
    assert len(differing) >= 2, "a serif's italic has small letters of its own"
    sources = DesignSpaceDocument.fromfile(f"{stem}.designspace").sources
    assert [tuple(source.location.values()) for source in sources] == [
        (400, 0),
        (400, 1),
        (700, 0),
        (700, 1),
    ]
    for light, heavy in zip(sources[:2], sources[2:], strict=True):
        assert all(commands(light.path, name) == commands(heavy.path, name) for name in "AHaefno")


def instance(path: str, weight: int, slant: int = 0) -> Any:
    return instantiateVariableFont(TTFont(path), {"wght": weight, "slnt": slant})


def stem_of(font: TTFont) -> float:
    """From the left edge of a sans H to where its bar starts."""
    left = min(x for x, _ in points(font, "H"))
    return min(x for x, y in points(font, "H") if x > left + 20 and abs(y - 360) < 150) - left


def check_variable(path: str) -> None:
    font = TTFont(path)
    axes = [
        (axis.axisTag, axis.minValue, axis.defaultValue, axis.maxValue)
        for axis in font["fvar"].axes
    ]
    assert axes == [("wght", 200, 400, 900), ("slnt", -10, 0, 0)]
    names = [font["name"].getDebugName(each.subfamilyNameID) for each in font["fvar"].instances]
    assert len(names) == 16 and {"Regular", "Black", "Light Oblique"} <= set(names), names
    fonts = {weight: instance(path, weight) for weight in (200, 400, 550, 700, 900)}
    for weight, stem in (200, 42), (400, 90), (550, 126), (700, 162), (900, 240):
        assert abs(stem_of(fonts[weight]) - stem) < 0.05 * stem + 3, (
            weight,
            stem_of(fonts[weight]),
        )
    assert fonts[900]["hmtx"]["n"][0] > fonts[200]["hmtx"]["n"][0] + 50
    assert kerning(fonts[200])["A", "V"] < 0 and kerning(fonts[200]) != kerning(fonts[900])
    leaning = instance(path, 700, -10)
    for name in "H", "eacute":
        for (x, y), (leant, _) in zip(points(fonts[700], name), points(leaning, name), strict=True):
            assert abs(leant - x - math.tan(math.radians(10)) * (y - 270)) < 2, name


def check_redrawn(old_path: str, new_path: str, *expected: str) -> None:
    old, new = TTFont(old_path), TTFont(new_path)
    assert old.getGlyphOrder() == new.getGlyphOrder() and old.getBestCmap() == new.getBestCmap()
    changed = {
        name
        for name in old.getGlyphOrder()
        if (points(old, name), old["hmtx"][name]) != (points(new, name), new["hmtx"][name])
    }
    assert changed == set(expected), changed
    kept = [
        {pair: amount for pair, amount in kerning(font).items() if not changed & set(pair)}
        for font in (old, new)
    ]
    assert kept[0] and kept[0] == kept[1]
    assert old["name"].compile(old) == new["name"].compile(new)


if __name__ == "__main__":
    if sys.argv[1] == "redrawn":
        check_redrawn(*sys.argv[2:])
    else:
        {"family": check_family, "variable": check_variable}[sys.argv[1]](sys.argv[2])
