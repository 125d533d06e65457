"""Measures Fontogen beside PyTorch in one run, and prints Markdown. See docs/speed.md."""

import argparse
import csv
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
SIZES = {
    "4M": (192, 6, 12),
    "7M": (256, 6, 8),
    "16M": (384, 8, 3),
    "71M": (768, 10, 1),
}  # width, depth, steps
PARTS = ("fonts", "dataset", "parity", "training", "sampler")
CLASSIC_PARTS = ("classic_parity", "classic_speed")
SAMPLED_TOKENS = 512


class Outcome(NamedTuple):
    output: str
    seconds: float
    megabytes: float


def run(*words: object) -> Outcome:
    """Memory comes from GNU time, since a child's own figure includes this process's."""
    with tempfile.NamedTemporaryFile("r") as report:
        meter = (
            ["/usr/bin/time", "-f", "%M", "-o", report.name]
            if os.path.exists("/usr/bin/time")
            else []
        )
        began = time.perf_counter()
        done = subprocess.run(
            [*meter, *map(str, words)], capture_output=True, text=True, check=False
        )
        seconds = time.perf_counter() - began
        if done.returncode:
            raise SystemExit(done.stderr)
        return Outcome(done.stdout, seconds, float(report.read() or "nan") / 1024)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def repeat_corpus(corpus: Path, copies: int, folder: Path) -> Path:
    """The corpus's fonts several times over, as links, under new family names."""
    (folder / "fonts").mkdir(parents=True)
    with open(corpus / "families.csv") as source, open(folder / "families.csv", "w") as target:
        writer = csv.writer(target)
        writer.writerow(["family", "lineage", "split"])
        for family in csv.DictReader(source):
            for copy in range(copies):
                name = f"{copy} {family['family']}"
                (folder / "fonts" / name).symlink_to(
                    (corpus / "fonts" / family["family"]).resolve()
                )
                writer.writerow([name, f"{copy} {family['lineage']}", family["split"]])
    return folder


class Benchmark:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder
        self.command = options.build / "fontogen"
        self.data: Path = options.dataset or folder / "data"
        self.peak = self.measure("peak")

    def measure(self, *words: object) -> Any:
        outcome = run(self.options.build / "fontogen_bench", self.options.device, *words)
        return json.loads(outcome.output) | {"megabytes": outcome.megabytes}

    def need_data(self) -> Path:
        if not self.data.exists():
            run(self.command, "dataset", self.options.corpus, "-o", self.data)
        return self.data

    def peer(self, model: Path) -> Any:
        from peer import Peer  # only now, so that the other parts run without PyTorch

        self.measure("examples", self.need_data(), model, self.folder / "examples")
        return Peer(model, self.folder / "examples", self.options.device)

    def fonts(self) -> None:
        table(
            "Prompt",
            "Glyphs",
            "Fonts",
            "Library, s a font",
            "Command, s a font",
            "Export, ms",
            "Memory, MB",
        )
        generate = (
            self.command,
            "generate",
            "-o",
            self.folder / "font.ttf",
            "--seed",
            0,
            "--device",
            self.options.device,
        )
        for prompt, glyphs, count in (
            ("sans", 1, 1),
            ("sans", 40, 1),
            ("sans", 116, 1),
            ("serif", 116, 1),
            ("script", 116, 1),
            ("", 116, 32),
        ):
            library = self.measure("fonts", prompt, glyphs, count)
            subset = ["--glyphs", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmn"[:glyphs]] * (
                glyphs < 116
            )
            command = run(*generate, prompt, "--count", count, *subset)
            row(
                prompt or "(none)",
                glyphs,
                count,
                f"{library['font']:.2f}",
                f"{command.seconds / count:.2f}",
                f"{1000 * library['export']:.1f}" if glyphs > 1 else "",
                f"{command.megabytes:.0f}",
            )
        loading = min(run(self.command, "--version").seconds for _ in range(5))
        start = loading + min(self.measure("fonts", "", 1, 1)["open"] for _ in range(5))
        print(
            f"\nStart-up (loading the program and opening the model): {1000 * start:.0f} ms, "
            f"{start / (start + library['font']):.1%} of one unprompted font's time."
        )

    def dataset(self) -> None:
        table("Corpus", "Glyphs", "Seconds", "Microseconds a glyph", "Memory, MB", "File, MB")
        for copies in (1, 10):
            corpus = (
                self.options.corpus
                if copies == 1
                else repeat_corpus(self.options.corpus, copies, self.folder / "corpus")
            )
            output = self.folder / ("data" if copies == 1 else "large")
            built = run(self.command, "dataset", corpus, "-o", output)
            glyphs = int(built.output.split(": ")[-1].split()[0])
            row(
                f"{copies}x",
                f"{glyphs:,}",
                f"{built.seconds:.0f}",
                f"{1e6 * built.seconds / glyphs:.0f}",
                f"{built.megabytes:.0f}",
                f"{output.stat().st_size / 1e6:.0f}",
            )

    def parity(self) -> None:
        logits, gradients = self.peer(ROOT / "models/builtin.safetensors").parity()
        print(
            f"\nWorst error against PyTorch in f32: logits {logits:.2g}, gradients {gradients:.2g}."
        )
        if not (logits < 0.02 and gradients < 0.1):  # what rounding to bf16 can explain
            raise SystemExit("the peer disagrees")

    def train(self, size: str) -> Any:
        width, depth, steps = SIZES[size]
        steps *= 20 if self.options.device == "cuda" else 1
        return self.measure(
            "training", self.need_data(), self.folder / size, width, depth, steps
        ) | {"steps": steps}

    def training(self) -> None:
        table(
            "Model",
            "Positions a second",
            "Of the peak",
            "PyTorch eager",
            "PyTorch compiled",
            "Against the faster",
            "Memory, MB",
        )
        for size in self.options.sizes:
            ours = self.train(size)
            speed, peer = ours["positions_a_second"], self.peer(self.folder / size)
            theirs = [
                peer.train(max(ours["steps"] // 2, 1), compiled) for compiled in (False, True)
            ]
            row(
                size,
                f"{speed:,.0f}",
                f"{speed * ours['flops_a_position'] / self.peak['flops']:.0%}",
                *(f"{t:,.0f}" for t in theirs),
                f"{speed / max(theirs):.1f}x",
                f"{ours['megabytes']:.0f}",
            )

    def sampler(self) -> None:
        table("Model", "Glyphs", "Rows", "Seconds", "PyTorch", "Ratio")
        for size in self.options.sizes:
            if not (self.folder / size).exists():
                self.train(size)
            peer = self.peer(self.folder / size)
            for glyphs in (1, 40, 116, 319) if size == "7M" else (116,):
                ours, theirs = (
                    self.measure("sampler", self.data, self.folder / size, glyphs),
                    peer.sample(glyphs),
                )
                row(
                    size,
                    glyphs,
                    f"{ours['rows']:,}",
                    f"{ours['seconds']:.3f}",
                    f"{theirs:.3f}",
                    f"{theirs / ours['seconds']:.1f}x",
                )

    def longest_fonts(self) -> tuple[Path, Any]:
        """A classic dataset of the longest fonts, and their number and padded length."""
        whole: Path = self.options.classic_dataset or self.folder / "classic"
        if not whole.exists():
            recipe = ("--recipe", "classic", "--bert", self.options.bert)
            run(self.command, "dataset", self.options.corpus, "-o", whole, *recipe)
        return self.folder / "longest", self.measure("longest", whole, self.folder / "longest")

    def classic_peer(self, data: Path, model: Path, wanted: str) -> Any:
        from peer_classic import ClassicPeer

        self.measure("classic-example", data, model, self.folder / "example", wanted)
        return ClassicPeer(model, self.folder / "example", self.options.device)

    def classic_parity(self) -> None:
        data, model = self.longest_fonts()[0], self.folder / "small classic"
        self.measure("classic-training", data, model, 128, 2, 8, 1)
        errors = self.classic_peer(data, model, "results").parity()
        table("Classic recipe", "Error against PyTorch in f32")
        for name, error in errors.items():
            row(name, f"{error:.2g}")
        if not max(errors.values()) < 0.05:  # what rounding to bf16 and to 8 bits can explain
            raise SystemExit("the classic peer disagrees")

    def classic_speed(self) -> None:
        (data, longest), model = self.longest_fonts(), self.folder / "full classic"
        fonts = 1 if self.options.device == "cuda" else self.peak["threads"]
        trained = self.measure("classic-training", data, model, 512, 16, 4, fonts)
        steps, clocks = trained["steps"], ("wall", "cpu")
        sampled = self.measure("classic-sampler", data, model, SAMPLED_TOKENS)
        print(
            f"\nClassic recipe: {sampled['parameters']:,} parameters, on {longest['fonts']} fonts "
            f"of {longest['tokens']:,} tokens in {trained['megabytes']:.0f} MB. Losses: "
            + ", ".join(f"{step['loss']:.2f}" for step in steps)
        )
        peer = self.classic_peer(data, model, "inputs")
        table("Task", "Clock", "Seconds", "PyTorch", "Ratio")

        def compare(task: str, ours: list[float], theirs: list[float]) -> None:
            for clock, a, b in zip(clocks, ours, theirs, strict=True):
                row(task, clock, f"{a:.2f}", f"{b:.2f}", f"{b / a:.1f}x")

        # The first step prepares, and the last one saves.
        step = [(steps[2][clock] - steps[0][clock]) / 2 for clock in clocks]
        compare(f"A step of {fonts} font(s)", step, peer.train(longest["tokens"], fonts, 1))
        sampling = [sampled[clock] for clock in clocks]
        compare(f"Sampling {SAMPLED_TOKENS} tokens", sampling, peer.sample(SAMPLED_TOKENS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--corpus", type=Path, help="a folder in the corpus layout")
    source.add_argument("--dataset", type=Path, help="a dataset file; leaves out the dataset part")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser.add_argument("--parts", nargs="+", choices=PARTS + CLASSIC_PARTS)
    classic = parser.add_mutually_exclusive_group()
    classic.add_argument("--bert", type=Path, help="with --corpus, adds the classic recipe's parts")
    classic.add_argument("--classic-dataset", type=Path, help="the same from a dataset file")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    options = parser.parse_args()
    has_classic = options.classic_dataset or (options.bert and options.corpus)
    options.parts = options.parts or (PARTS + CLASSIC_PARTS if has_classic else PARTS)
    if not has_classic and set(options.parts) & set(CLASSIC_PARTS):
        parser.error("the classic parts need --classic-dataset, or --corpus and --bert")
    with tempfile.TemporaryDirectory() as folder:
        bench = Benchmark(options, Path(folder))
        flops, back_end, threads = (bench.peak[k] for k in ("flops", "back_end", "threads"))
        print(f"Matrix peak: {flops / 1e9:,.0f} GFLOP/s ({back_end}, {threads} threads).")
        for part in options.parts:
            if part != "dataset" or options.corpus:
                getattr(bench, part)()


if __name__ == "__main__":
    main()
