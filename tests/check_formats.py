"""Reads what test_formats_command.sh wrote in the current folder, with other people's parsers."""

import base64
import html
import io
import json
import re
import struct
import sys
import zlib
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

from fontTools.feaLib.builder import addOpenTypeFeatures
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.pointInsidePen import PointInsidePen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.svgLib.path import parse_path
from fontTools.ttLib import TTFont
from fontTools.ufoLib import UFOReader

SVG = "{http://www.w3.org/2000/svg}"
Fields = dict[str, int]


def check_fonts(name: str) -> None:
    page = Path("a.html").read_text()
    embedded = base64.b64decode(re.findall(r"base64,([^\"]+)", page)[0])
    assert embedded == Path("a.woff2").read_bytes()
    assert html.unescape(re.findall("<title>(.*)</title>", page)[0]).startswith(name)
    assert page.count("</style>") == 1 and "<b>" not in page
    for path in "a.ttf", "a.otf":
        font = TTFont(path)
        assert font["name"].getBestFamilyName() == name
        assert re.fullmatch(r"[A-Za-z0-9]+-[A-Za-z]+", font["name"].getDebugName(6))
        assert json.loads(font["meta"].data["FTGN"])["seed"] == 3
        dump = io.StringIO()
        font.saveXML(dump, tables=["meta", "name"])
        ElementTree.fromstring(dump.getvalue())


def check_ufo(name: str) -> None:
    font, ufo, info = TTFont("a.otf"), UFOReader("a.ufo", validate=True), SimpleNamespace()
    ufo.readInfo(info)
    assert info.familyName == name and info.postscriptBlueValues
    assert ufo.readLib()["public.glyphOrder"] == font.getGlyphOrder()
    compiled, sources = font.getGlyphSet(), ufo.getGlyphSet()
    for glyph in font.getGlyphOrder():
        ours, theirs = DecomposingRecordingPen(compiled), DecomposingRecordingPen(sources)
        compiled[glyph].draw(ours)
        sources[glyph].draw(theirs)
        assert ours.value == theirs.value, glyph
    letter = SimpleNamespace()
    sources.readGlyph("A", letter)
    assert "top" in [anchor["name"] for anchor in letter.anchors]
    groups = ufo.readGroups()
    assert [
        amount
        for (first, second), amount in ufo.readKerning().items()
        if "A" in groups.get(first, [first]) and "V" in groups.get(second, [second])
    ][0] < 0
    features = {record.FeatureTag for record in font["GSUB"].table.FeatureList.FeatureRecord}
    addOpenTypeFeatures(font, "a.ufo/features.fea")
    assert features == {r.FeatureTag for r in font["GSUB"].table.FeatureList.FeatureRecord}


def check_drawings(name: str) -> None:
    font, sheet = TTFont("a.otf"), ElementTree.parse("a.svg")
    assert sheet.findtext(SVG + "title", "").startswith(name)
    assert [path.get("id") for path in sheet.iter(SVG + "path")] == font.getGlyphOrder()
    lefts = []
    for path in ElementTree.parse("logo.svg").iter(SVG + "path"):
        pen = BoundsPen(None)
        parse_path(path.get("d"), pen)
        lefts.append(pen.bounds[0])
    advance, bearing = font["hmtx"]["A"][0], font["hmtx"]["V"][1]
    assert len(lefts) == 3 and advance / 2 < lefts[1] < advance + bearing - 10, "A and V are kerned"
    assert lefts[2] == lefts[0], "a second line starts under the first"


def read_alpha(path: str) -> list[bytes]:
    """The rows of an unfiltered RGBA picture."""
    data, packed, at = Path(path).read_bytes(), b"", 8
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    pixels, stride = zlib.decompress(packed), 1 + 4 * struct.unpack_from(">I", data, 16)[0]
    assert not any(pixels[::stride])
    return [pixels[row + 4 : row + stride : 4] for row in range(0, len(pixels), stride)]


def read_atlas(path: str) -> dict[str, list[Fields]]:
    lines: dict[str, list[Fields]] = {}
    for line in Path(path).read_text().splitlines():
        fields = {key: int(value) for key, value in re.findall(r"(\w+)=(-?\d+)", line)}
        lines.setdefault(line.split()[0], []).append(fields)
    assert len(lines["char"]) == lines["chars"][0]["count"]
    assert len(lines.get("kerning", [])) == lines["kernings"][0]["count"]
    return lines


def check_atlas(stem: str, grey: range) -> None:
    """Every pixel that is not grey says rightly whether its centre is in the glyph."""
    font, atlas, rows = (
        TTFont(stem + ".ttf"),
        read_atlas(stem + ".fnt"),
        read_alpha(stem + "_0.png"),
    )
    unit, glyphs = font["head"].unitsPerEm / atlas["info"][0]["size"], font.getGlyphSet()
    assert (len(rows[0]), len(rows)) == (atlas["common"][0]["scaleW"], atlas["common"][0]["scaleH"])
    for char in atlas["char"]:
        glyph = glyphs[font.getBestCmap()[char["id"]]]
        assert abs(char["xadvance"] - glyph.width / unit) <= (0.5 if grey else 0)
        top = atlas["common"][0]["base"] - char["yoffset"]
        for y in range(char["height"] if chr(char["id"]) in "Agé" else 0):
            for x in range(char["width"]):
                pen = PointInsidePen(
                    glyphs, ((char["xoffset"] + x + 0.5) * unit, (top - y - 0.5) * unit)
                )
                glyph.draw(pen)
                alpha = rows[char["y"] + y][char["x"] + x]
                assert alpha in grey or (alpha > 127) == pen.getResult()
    assert grey or set(b"".join(rows)) == {0, 255}


def main() -> None:
    name = sys.argv[1]
    check_fonts(name)
    check_ufo(name)
    check_drawings(name)
    check_atlas("a", range(123, 133))
    check_atlas("pixel", range(0))
    pairs = read_atlas("a.fnt")["kerning"]
    assert any((p["first"], p["second"]) == (ord("A"), ord("V")) and p["amount"] < 0 for p in pairs)


if __name__ == "__main__":
    main()
