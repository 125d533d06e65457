"""Writes into the current folder one input past each limit that docs/limits.md gives for files."""

import plistlib
import struct
import zlib
from pathlib import Path

MEGABYTE = 1 << 20
SQUARE = '<path d="M0 0H9V9H0Z"/>'
POINT = '<point x="0" y="0" type="line"/>'


def write_hole(name: str, megabytes: int) -> None:
    """A file of one byte more than that, which takes no room on the disk."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    with Path(name).open("wb") as file:
        file.truncate(megabytes * MEGABYTE + 1)


def write_svg(name: str, body: str) -> None:
    Path(f"{name}.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>')


def write_ufo(name: str, outlines: dict[str, str], files: dict[str, str] | None = None) -> None:
    folder = Path(f"{name}.ufo/glyphs")
    folder.mkdir(parents=True)
    (folder / "contents.plist").write_bytes(plistlib.dumps(files or {g: g for g in outlines}))
    for glyph, outline in outlines.items():
        (folder / glyph).write_text(f'<glyph name="{glyph}"><outline>{outline}</outline></glyph>')


def png_chunk(content: bytes) -> bytes:
    return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))


def write_png(name: str, side: int) -> None:
    """Only its header is whole, which must be enough to refuse it."""
    header = png_chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0))
    Path(name).write_bytes(b"\x89PNG\r\n\x1a\n" + header + png_chunk(b"IDAT" + zlib.compress(b"")))


def main() -> None:
    for name, megabytes in (
        ("large.ttf", 256),
        ("large.png", 256),
        ("large.svg", 32),
        ("large.model", 2048),
        ("large.dataset", 4096),
        ("large.checkpoint", 16384),
        ("large.ufo/glyphs/contents.plist", 512),
        ("corpus/families.csv", 64),
    ):
        write_hole(name, megabytes)
    write_png("wide.png", 10001)

    write_svg("deep", "<g>" * 129 + SQUARE + "</g>" * 129)
    write_svg("elements", "<g/>" * 1_000_001)
    write_svg("shapes", SQUARE * 2001)
    write_svg("segments", '<path d="M0 0' + "l1 9l1-9" * 10_001 + '"/>')
    doubling = "".join(
        f'<g id="a{i}">' + f'<use href="#a{i + 1}"/>' * 2 + "</g>" for i in range(40)
    )
    write_svg("reused", doubling + '<g id="a40"/>')

    write_ufo("points", {"A": f"<contour>{POINT * 30_001}</contour>"})
    write_ufo("nested", {f"g{i}": f'<component base="g{i + 1}"/>' for i in range(20)} | {"g20": ""})
    write_ufo("glyphs", {"A": ""}, {f"g{i}": "A" for i in range(60_001)})
    write_ufo("folders", {"A": ""})
    Path("folders.ufo", *"d" * 17).mkdir(parents=True)

    Path("drawings").mkdir()
    for i in range(1001):
        Path(f"drawings/uni{0x100 + i:04X}.svg").touch()


if __name__ == "__main__":
    main()
