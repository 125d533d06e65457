"""FontForge plug-in: fills the empty slots of the open font from the drawn ones.

Copy this file to ~/.config/fontforge/python/. It runs `fontogen` from the PATH, or the program
that the environment variable FONTOGEN names. See docs/completing.md.
"""

import json
import os
import plistlib
import subprocess
import tempfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import fontforge

Font = Any  # FontForge's module has no type stubs
Glyph = Any

TITLE = "Fontogen"
KERNING_LOOKUP = "Fontogen kerning"
KERNING_FEATURE = (("kern", (("DFLT", ("dflt",)), ("latn", ("dflt",)))),)
# FontForge's names for the notices in fontinfo.plist.
LICENCE_NAMES = {"openTypeNameLicense": "License", "openTypeNameLicenseURL": "License URL"}


class CompletionError(Exception):
    """The command could not be run, or refused the font."""


def is_drawn(glyph: Glyph) -> bool:
    return not glyph.foreground.isEmpty() or bool(glyph.references)


def run_command(source: Path, result: Path, options: list[str]) -> list[str]:
    """Returns the command's notes."""
    command = os.environ.get("FONTOGEN", "fontogen")
    arguments = [command, "complete", str(source), "-o", str(result), "--json", *options]
    # The command reads UTF-8 whatever the locale, which may be plain ASCII.
    encoded = [word.encode("utf-8", "surrogateescape") for word in arguments]
    try:
        done = subprocess.run(encoded, capture_output=True, encoding="utf-8", errors="replace")
    except OSError as error:
        raise CompletionError(f"Cannot run {command}: {error.strerror}") from error
    if done.returncode:
        raise CompletionError(done.stderr.strip() or f"{command} ended with {done.returncode}")
    return list(json.loads(done.stdout)["notes"])


def read_plist(path: Path) -> dict[str, Any]:
    return dict(plistlib.loads(path.read_bytes())) if path.exists() else {}


def read_contour(points: list[ElementTree.Element]) -> Any:
    contour = fontforge.contour()
    start = next(i for i, point in enumerate(points) if point.get("type"))
    for point in points[start:] + points[:start]:
        x, y = float(point.attrib["x"]), float(point.attrib["y"])
        contour += fontforge.point(x, y, bool(point.get("type")))
    contour.closed = True
    return contour.reverseDirection()  # FontForge's outer contours run clockwise, and a UFO's not


def copy_glyph(glif: ElementTree.Element, glyph: Glyph) -> None:
    glyph.preserveLayerAsUndo()
    layer = fontforge.layer()
    for contour in glif.findall("outline/contour"):
        layer += read_contour(contour.findall("point"))
    glyph.foreground = layer
    for part in glif.findall("outline/component"):
        shift = (float(part.get("xOffset", 0)), float(part.get("yOffset", 0)))
        glyph.addReference(part.attrib["base"], (1, 0, 0, 1, *shift))
    advance = glif.find("advance")
    glyph.width = 0 if advance is None else round(float(advance.get("width", 0)))


def copy_glyphs(font: Font, source: Path, result: Path) -> list[str]:
    """Copies the glyphs that the command added or filled, and returns their names."""
    glifs = {}
    for name, file in read_plist(result / "glyphs/contents.plist").items():
        before, after = source / "glyphs" / file, result / "glyphs" / file
        unchanged = before.exists() and before.read_bytes() == after.read_bytes()
        if not unchanged and name != ".notdef" and not (name in font and is_drawn(font[name])):
            glifs[name] = ElementTree.parse(after).getroot()
    for name, glif in glifs.items():  # all must exist before any refers to another
        code = glif.find("unicode")
        if name not in font:
            font.createChar(-1 if code is None else int(code.attrib["hex"], 16), name)
    for name, glif in glifs.items():
        copy_glyph(glif, font[name])
    return list(glifs)


def copy_kerning(font: Font, source: Path, result: Path, filled: set[str]) -> None:
    """Adds the new pairs as one lookup of classes, and leaves the font's own alone."""
    groups, known = read_plist(result / "groups.plist"), read_plist(source / "kerning.plist")
    rows: dict[str, dict[str, int]] = {}
    for first, seconds in read_plist(result / "kerning.plist").items():
        for second in seconds.keys() - known.get(first, {}).keys():
            for left in groups.get(first, [first]):
                for right in groups.get(second, [second]):
                    if left in font and right in font and filled & {left, right}:
                        rows.setdefault(left, {})[right] = round(seconds[second])
    if not rows:
        return
    firsts: dict[tuple[tuple[str, int], ...], list[str]] = {}
    for left, row in rows.items():
        firsts.setdefault(tuple(sorted(row.items())), []).append(left)
    leaders = [rows[members[0]] for members in firsts.values()]
    columns: dict[tuple[int, ...], list[str]] = {}
    for right in sorted({right for row in leaders for right in row}):
        columns.setdefault(tuple(row.get(right, 0) for row in leaders), []).append(right)
    # The first row and column are for all other glyphs.
    offsets = [0] * (len(columns) + 1)
    for index in range(len(leaders)):
        offsets += [0, *(column[index] for column in columns)]
    name = f"{KERNING_LOOKUP} {len(font.gpos_lookups) + 1}"
    font.addLookup(name, "gpos_pair", (), KERNING_FEATURE, *font.gpos_lookups[-1:])
    font.addKerningClass(
        name,
        f"{name} classes",
        (None, *map(tuple, firsts.values())),
        (None, *map(tuple, columns.values())),
        tuple(offsets),
    )


def copy_notices(font: Font, source: Path, result: Path) -> None:
    before, after = read_plist(source / "fontinfo.plist"), read_plist(result / "fontinfo.plist")
    font.copyright = after.get("copyright", font.copyright)
    for key, name in LICENCE_NAMES.items():
        if key in after:
            font.appendSFNTName("English (US)", name, after[key])
    if after["familyName"] != before.get("familyName"):
        style = after.get("styleName", "Regular")
        font.familyname, font.fullname = after["familyName"], f"{after['familyName']} {style}"
        font.fontname = f"{after['familyName']}-{style}".replace(" ", "")


def fill_empty_slots(font: Font, options: list[str] | None = None) -> tuple[list[str], list[str]]:
    """Returns the names of the filled glyphs, and the notes. `options` go to the command."""
    with tempfile.TemporaryDirectory(prefix="fontogen-") as folder:
        source, result = Path(folder, "drawn.ufo3"), Path(folder, "whole.ufo")
        font.generate(str(source))
        notes = run_command(source, result, options or [])
        filled = copy_glyphs(font, source, result)
        if filled:
            copy_kerning(font, source, result, set(filled))
            copy_notices(font, source, result)
    return filled, [note for note in notes if "features.fea" not in note]


def on_menu(_: None, font: Font) -> None:
    try:
        filled, notes = fill_empty_slots(font)
    except CompletionError as error:
        fontforge.postError(TITLE, str(error).replace("%", "%%"))
        return
    message = "\n".join([f"Filled {len(filled)} glyphs.", *notes])
    fontforge.postNotice(TITLE, message.replace("%", "%%"))


if fontforge.hasUserInterface():
    fontforge.registerMenuItem(on_menu, None, None, "Font", None, TITLE, "Fill Empty Slots")
