"""Measures the studio's API, on a server that it starts itself. Needs Linux.

soak: many clients at once. Fails if a request is lost, an answer is wrong, or stopping is unclean.
cost: the time of a font through the API, beside that of the library's call.
"""

import argparse
import json
import os
import re
import resource
import statistics
import subprocess
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROMPTS = ["bold sans", "book serif", "slab serif", "handwriting", "pixel", "stencil"]
SEEDS = 4  # with the prompts, more designs than the server keeps drawn


@dataclass
class Server:
    address: str
    pid: int

    def call(self, name: str, **fields: Any) -> bytes:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{self.address}api/{name}", json.dumps(fields).encode()) as answer:
            return bytes(answer.read())

    def figure(self, index: int) -> int:
        """A field of /proc/PID/stat, numbered as in proc(5)."""
        return int(Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[index - 3])

    def cpu_seconds(self) -> float:
        return (self.figure(14) + self.figure(15)) / os.sysconf("SC_CLK_TCK")

    def megabytes(self) -> float:
        return self.figure(24) * resource.getpagesize() / 1e6


@contextmanager
def serving(fontogen: str) -> Iterator[Server]:
    line = [fontogen, "serve", "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        try:
            found = process.stdout and re.search(r"http://\S+", process.stdout.readline())
            assert found, "the studio printed no address"
            yield Server(found[0], process.pid)
        finally:
            process.terminate()
    assert process.returncode == 0, f"the studio ended with status {process.returncode}"


def errand(server: Server, number: int, glyphs: str) -> Iterator[bytes]:
    design = {"prompt": PROMPTS[number % len(PROMPTS)], "seed": number, "quality": "draft"}
    made = server.call("generate", **design, glyphs=glyphs)
    yield made
    font = json.loads(made)["font"]
    yield server.call("export", font=font, format=("woff2", "otf", "ufo", "png")[number % 4])
    yield server.call("suggest", glyph="L", path=[["M", 80, 0], ["L", 80, 700]], count=3)
    if number % 3 == 0:
        yield server.call("redraw", font=font, glyphs=glyphs[0], seed=number, quality="draft")
    elif number % 8 == 1:
        yield server.call("family", **design, glyphs=glyphs)
    elif number % 8 == 2:
        files = [{"name": "font.ttf", "data": font}]
        yield server.call("complete", **design, files=files, keep=glyphs[0], glyphs=glyphs)


def soak(server: Server, clients: int, seconds: float, glyphs: str) -> None:
    first_answers: dict[int, list[bytes]] = {}
    over = threading.Event()

    def client(turn: int) -> int:
        answered = 0
        while not over.is_set():
            number = turn % (len(PROMPTS) * SEEDS)
            answers = list(errand(server, number, glyphs))
            assert first_answers.setdefault(number, answers) == answers, f"errand {number} changed"
            answered += len(answers)
            turn += 1
        return answered

    with ThreadPoolExecutor(clients) as pool:
        counts = pool.map(client, range(clients))
        for tenth in range(1, 11):
            time.sleep(seconds / 10)
            print(f"{tenth * seconds / 10:5.0f} s  {server.megabytes():6.1f} MB", flush=True)
        over.set()
        print(f"{clients} clients: all {sum(counts)} requests were answered, each always alike")


def command_times(fontogen: str, prompt: str, count: int) -> tuple[float, float]:
    def children() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    with tempfile.TemporaryDirectory() as folder:
        line = [fontogen, "generate", prompt, "--seed=0", f"--count={count}", f"-o{folder}/a.ttf"]
        wall, cpu = time.perf_counter(), children()
        subprocess.run(line, check=True, capture_output=True)
        return time.perf_counter() - wall, children() - cpu


def cost(server: Server, fontogen: str, count: int) -> None:
    """The command's loop stands for the library; its start and first font are subtracted."""
    server.call("generate", prompt="warming up", seed=0)
    walls, cpus = [], []
    for prompt in PROMPTS[:3]:
        one, all = command_times(fontogen, prompt, 1), command_times(fontogen, prompt, count + 1)
        wall, cpu = time.perf_counter(), server.cpu_seconds()
        for seed in range(1, count + 1):
            server.call("generate", prompt=prompt, seed=seed)
        wall, cpu = time.perf_counter() - wall, server.cpu_seconds() - cpu
        walls.append(wall / (all[0] - one[0]))
        cpus.append(cpu / (all[1] - one[1]))
        print(
            f"{prompt}: {wall / count:.2f} s a font, {walls[-1]:.2f}x; in CPU time {cpus[-1]:.2f}x"
        )
    print(f"median {statistics.median(walls):.2f}x; in CPU time {statistics.median(cpus):.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["soak", "cost"])
    parser.add_argument("--fontogen", default="build/fontogen")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--glyphs", default="Hamburg", help="what the soak's fonts hold")
    parser.add_argument("--fonts", type=int, default=8, help="for each prompt of the cost")
    options = parser.parse_args()
    with serving(options.fontogen) as server:
        if options.measure == "soak":
            soak(server, options.clients, options.seconds, options.glyphs)
        else:
            cost(server, options.fontogen, options.fonts)


if __name__ == "__main__":
    main()
