#!/usr/bin/env python3
"""Makes a font through ctypes: generate.py "bold, sans" 7 bold-sans.ttf"""

import argparse
import ctypes
import sys
from ctypes import POINTER, c_char, c_char_p, c_double, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path


class Error(ctypes.Structure):
    _fields_ = (("status", c_int), ("message", c_char * 512))


class Options(ctypes.Structure):
    """The start of fontogen_options, and ample room for the rest, which keeps its defaults."""

    _fields_ = (
        ("seed", c_uint64),
        ("temperature", c_double),
        ("top_k", c_int),
        ("top_p", c_double),
        ("candidates", c_int),
        ("name", c_char_p),
        ("glyphs", c_char_p),
        ("rest", c_void_p * 64),
    )


def load_library() -> ctypes.CDLL:
    library = ctypes.CDLL("libfontogen.so")
    for name, result, arguments in (
        ("default_options", Options, []),
        ("model_open", c_void_p, [c_char_p, POINTER(Error)]),
        ("model_destroy", None, [c_void_p]),
        ("generate", c_void_p, [c_void_p, c_char_p, POINTER(Options), POINTER(Error)]),
        ("font_data", c_void_p, [c_void_p, POINTER(c_size_t)]),
        ("font_destroy", None, [c_void_p]),
    ):
        function = getattr(library, f"fontogen_{name}")
        function.restype, function.argtypes = result, arguments
    return library


def generate(prompt: str, seed: int, characters: str | None) -> bytes:
    """The bytes of a TrueType file. To make many fonts, keep the model open instead."""
    library, error, size = load_library(), Error(), c_size_t()
    options = library.fontogen_default_options()
    options.seed = seed
    options.glyphs = characters.encode() if characters else None
    model = library.fontogen_model_open(None, error)
    font = model and library.fontogen_generate(model, prompt.encode(), options, error)
    try:
        if not font:
            raise RuntimeError(error.message.decode(errors="replace"))
        return ctypes.string_at(library.fontogen_font_data(font, size), size.value)
    finally:
        library.fontogen_font_destroy(font)
        library.fontogen_model_destroy(model)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prompt")
    parser.add_argument("seed", type=int)
    parser.add_argument("output", type=Path)
    parser.add_argument("characters", nargs="?")
    asked = parser.parse_args()
    try:
        asked.output.write_bytes(generate(asked.prompt, asked.seed, asked.characters))
    except (OSError, RuntimeError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
