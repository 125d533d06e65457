"""Fits the coefficients of spacing and kerning to a corpus, or measures them on its test split.

    python bench/spacing.py fit CORPUS      # rewrites src/assembly/fitted_coefficients.inc
    python bench/spacing.py measure CORPUS  # after a rebuild

It needs NumPy and the fontogen_bench target. src/assembly/fitted.c is the same regression in C.
"""

import argparse
import csv
import subprocess
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Weights = dict[str, Floats]

ROOT = Path(__file__).resolve().parent.parent
LETTERS = 52  # the first of the fitted characters
REFERENCES = [7, 14, 39, 40]  # H, O, n and o, whose bearings the regression is told
KERNED = 100  # a font with fewer kerned letter pairs has hardly been kerned
FACES_A_FAMILY = 2
UNIT = 10  # of a face: the regressions are fitted in these, so that their results are about 1
BATCH = 1024


@dataclass
class Fonts:
    records: NDArray[np.void]  # as bench/spacing.c writes them
    lineages: list[str]
    for_text: NDArray[np.bool_]  # a serif or a sans, and no display face or script
    layers: list[int]  # the sizes of a habit and of the two layers

    @cached_property
    def evening(self) -> Floats:
        """Designers agree more on what to kern than on how much; this evens their strengths."""
        pairs = np.nan_to_num(self.records["kerning"][:, :LETTERS, :LETTERS])
        strengths = np.sqrt((pairs**2).mean(axis=(1, 2))) + 1e-6
        return np.asarray(np.clip(np.median(strengths[self.kerned()]) / strengths, 0.3, 2.5))

    def shares(self, chosen: NDArray[np.bool_]) -> NDArray[np.float64]:
        """Each chosen font's weight, such that a lineage of n faces counts as one."""
        counts = Counter(name for name, kept in zip(self.lineages, chosen, strict=True) if kept)
        weights = chosen / np.array([max(counts[name], 1) for name in self.lineages])
        return np.asarray(weights / weights.sum())

    def kerned(self) -> NDArray[np.bool_]:
        pairs = np.nan_to_num(self.records["kerning"][:, :LETTERS, :LETTERS])
        return np.asarray(np.count_nonzero(pairs, axis=(1, 2)) >= KERNED)


def read_fonts(bench: Path, corpus: Path, split: str, mode: str) -> Fonts:
    paths, lineages, for_text = [], [], []
    with (corpus / "families.csv").open(encoding="utf-8", newline="") as table:
        for family in csv.DictReader(table):
            faces = sorted((corpus / "fonts" / family["family"]).glob("*.woff2"))
            faces = [face for face in faces if "[" not in face.name and family["split"] == split]
            for face in faces[:: max(len(faces) // FACES_A_FAMILY, 1)][:FACES_A_FAMILY]:
                paths.append(f"{face}\n")
                lineages.append(family["lineage"])
                for_text.append(family["category"] in ("Serif", "Sans Serif"))
    command = [str(bench), "cpu", "spacing", mode]
    output = subprocess.run(
        command, input="".join(paths).encode(), stdout=subprocess.PIPE, check=True
    ).stdout
    header = output.index(b"\n") + 1
    count, font, side, pair, *layers = map(int, output[:header].split())
    shapes = {
        "em": (),
        "font": (font,),
        "sides": (2, count, side),
        "bearings": (2, count),
        "our_bearings": (2, count),
        "pairs": (count, count, pair),
        "kerning": (count, count),
        "our_kerning": (count, count),
    }
    record = np.dtype([(name, "f4", shape) for name, shape in shapes.items()])
    records = np.frombuffer(output, record, offset=header)
    usable = np.isfinite(records["em"])
    return Fonts(
        records[usable], np.array(lineages)[usable].tolist(), np.array(for_text)[usable], layers
    )


def first_weights(fonts: Fonts, random: np.random.Generator) -> Weights:
    habit, first, second = fonts.layers
    kinds = fonts.records.dtype
    _, count, side = kinds["sides"].shape
    shapes = {
        "habits": (2, count, habit),
        "by_habit": (2, habit, first),
        "by_side": (2, side, first),
        "by_font": (*kinds["font"].shape, first),
        "by_pair": (kinds["pairs"].shape[-1], first),
        "first_bias": (first,),
        "second": (first, second),
        "second_bias": (second,),
        "last": (second,),
        "last_bias": (),
    }
    return {
        name: np.array(random.normal(0, 0.1, shape), np.float32) for name, shape in shapes.items()
    }


@dataclass
class Batch:
    characters: NDArray[np.int64]  # [side, example]
    present: Floats  # [side, example, 1]: a bearing has one side, and a pair has both
    sides: Floats  # [side, example, feature]
    font: Floats
    pair: Floats
    wanted: Floats


def draw_batch(
    fonts: Fonts, shares: NDArray[np.float64], pairs: bool, random: np.random.Generator
) -> Batch:
    records = fonts.records
    font = random.choice(len(records), BATCH, p=shares)
    count = records["bearings"].shape[-1]
    characters = random.integers(0, np.where(random.random((2, BATCH)) < 0.4, LETTERS, count))
    both = np.arange(2)[:, None]
    sides = records["sides"][font, both, characters]
    pair = records["pairs"][font, characters[0], characters[1]]
    if pairs:
        present = np.ones((2, BATCH), np.float32)
        wanted = records["kerning"][font, characters[0], characters[1]] * fonts.evening[font]
    else:
        side = np.arange(BATCH) % 2
        present = (both == side).astype(np.float32)
        wanted = records["bearings"][font, side, characters[side, np.arange(BATCH)]]
        sides[..., -1] = 0  # the bearing itself
        pair[:] = 0
    wanted[np.isnan(sides).any(axis=(0, 2))] = np.nan
    return Batch(
        characters,
        present[..., None],
        np.nan_to_num(sides),
        records["font"][font],
        pair,
        wanted / UNIT,
    )


def gradients(w: Weights, batch: Batch, outlier: float) -> Weights:
    """Of the squared error, which past `outlier` grows only linearly."""
    both = np.arange(2)[:, None]
    habits = w["habits"][both, batch.characters] * batch.present
    sides, font = batch.sides * batch.present, batch.font * batch.present.sum(0)
    sums = (habits @ w["by_habit"] + sides @ w["by_side"]).sum(0) + font @ w["by_font"]
    first = np.maximum(sums + batch.pair @ w["by_pair"] + w["first_bias"], 0)
    second = np.maximum(first @ w["second"] + w["second_bias"], 0)
    error = np.nan_to_num(second @ w["last"] + w["last_bias"] - batch.wanted)
    at_last = np.clip(error, -outlier, outlier) / BATCH
    at_second = at_last[:, None] * w["last"] * (second > 0)
    at_first = at_second @ w["second"].T * (first > 0)
    at_habits = np.zeros_like(w["habits"])
    np.add.at(
        at_habits,
        (both, batch.characters),
        at_first @ w["by_habit"].transpose(0, 2, 1) * batch.present,
    )
    return {
        "habits": at_habits,
        "by_habit": habits.transpose(0, 2, 1) @ at_first,
        "by_side": sides.transpose(0, 2, 1) @ at_first,
        "by_font": font.T @ at_first,
        "by_pair": batch.pair.T @ at_first,
        "first_bias": at_first.sum(0),
        "second": first.T @ at_second,
        "second_bias": at_second.sum(0),
        "last": at_last @ second,
        "last_bias": at_last.sum(),
    }


def fit(fonts: Fonts, pairs: bool, steps: int) -> Weights:
    """AdamW, with a rate that falls to zero."""
    random = np.random.default_rng(0)
    shares = fonts.shares(fonts.kerned() if pairs else np.ones(len(fonts.records), bool))
    weights = first_weights(fonts, random)
    means = {name: np.zeros_like(value) for name, value in weights.items()}
    squares = {name: np.zeros_like(value) for name, value in weights.items()}
    for step in range(1, steps + 1):
        rate = 0.006 * min(step / 200, 1 - step / steps)
        batch = draw_batch(fonts, shares, pairs, random)
        for name, gradient in gradients(weights, batch, 1.5 if pairs else 0.15).items():
            means[name] += 0.1 * (gradient - means[name])
            squares[name] += 0.01 * (gradient * gradient - squares[name])
            weights[name] -= rate * (
                means[name] / (np.sqrt(squares[name]) + 1e-8) + 0.03 * weights[name]
            )
    if not pairs:  # what it was never shown must not count
        weights["by_side"][:, -1] = 0
        del weights["by_pair"]
    weights["last"] *= UNIT
    weights["last_bias"] *= UNIT
    return weights


def initialiser(values: Floats) -> str:
    if values.ndim == 0:
        return f"{values:.3f}f"
    separator = ", " if values.ndim == 1 or values.shape[-1] < 8 else ",\n     "
    return "{" + separator.join(initialiser(row) for row in values) + "}"


def write_coefficients(regressions: dict[str, Weights]) -> None:
    lines = ["/* Written by bench/spacing.py. */"]
    for title, weights in regressions.items():
        lines.append(f"static const regression {title} = {{")
        lines += [f"    .{name} = {initialiser(values)}," for name, values in weights.items()]
        lines.append("};")
    (ROOT / "src/assembly/fitted_coefficients.inc").write_text(
        "\n".join(lines) + "\n", encoding="utf-8"
    )


def measure(records: NDArray[np.void], kerned: NDArray[np.bool_]) -> None:
    letters = np.setdiff1d(np.arange(LETTERS), REFERENCES)
    misses = np.abs(records["our_bearings"] - records["bearings"])[..., letters]
    errors = 100 * np.nanmean(misses, axis=(1, 2)) / records["em"]
    print(f"bearings of {len(errors)} fonts, error in % of the em:")
    print(f"  mean {errors.mean():.2f}, median {np.median(errors):.2f}")
    pairs = []
    for font in records[kerned]:
        present = np.isfinite(font["bearings"][0, :LETTERS])
        both = np.array([font["kerning"], font["our_kerning"]])[:, :LETTERS, :LETTERS] / font["em"]
        pairs.append(np.nan_to_num(both[:, present][:, :, present].reshape(2, -1)))
    each = [np.corrcoef(both)[0, 1] for both in pairs]
    pooled = np.corrcoef(np.concatenate(pairs, axis=1))[0, 1]
    print(f"kerning of {len(each)} fonts, correlation over letter pairs:")
    print(f"  mean {np.mean(each):.3f}, median {np.median(each):.3f}, pooled {pooled:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("task", choices=["fit", "measure"])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--bench", type=Path, default=ROOT / "build/fontogen_bench")
    options = parser.parse_args()
    if options.task == "measure":
        fonts = read_fonts(options.bench, options.corpus, "test", "assembled")
        print("All fonts")
        measure(fonts.records, fonts.kerned())
        print("Serif and sans fonts")
        measure(fonts.records[fonts.for_text], fonts.kerned()[fonts.for_text])
    else:
        fonts = read_fonts(options.bench, options.corpus, "train", "features")
        write_coefficients(
            {"BEARINGS": fit(fonts, False, 15000), "KERNING": fit(fonts, True, 40000)}
        )


if __name__ == "__main__":
    main()
