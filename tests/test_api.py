#!/usr/bin/python3 -B
"""The studio's API as a program meets it. Usage: test_api.py FONTOGEN"""

import base64
import http.client
import io
import json
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from studio_client import FONTOGEN, PATIENCE, Reply, Studio, packed

SMALL: dict[str, Any] = {"prompt": "sans", "seed": 7, "glyphs": "Hg", "candidates": 1}
SMALL_FLAGS = ["sans", "--seed", "7", "--glyphs", "Hg", "--candidates", "1"]
STREAM = "application/x-ndjson"
H_PATH = "M0 0H100V300H450V0H550V700H450V390H100V700H0Z"
H_SVG = f'<svg xmlns="http://www.w3.org/2000/svg"><path d="{H_PATH}"/></svg>'.encode()


def unzipped(reply: Reply) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(reply.body)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def wait_for(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Case(unittest.TestCase):
    studio: Studio

    @classmethod
    def setUpClass(cls) -> None:
        cls.studio = Studio()
        cls.addClassCleanup(cls.studio.stop)

    def assert_refused(self, reply: Reply, status: int, cause: str) -> None:
        self.assertEqual(reply.status, status, reply.body[:200])
        self.assertIn(cause, reply.json()["error"])

    def withhold_body(self, body: bytes) -> http.client.HTTPConnection:
        """A request that keeps its place in the queue until the caller sends the body."""
        connection = self.studio.connect()
        connection.request("POST", "/api/generate", None, {"Content-Length": str(len(body))})
        self.addCleanup(connection.close)
        return connection


class Calls(Case):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def command(self, output: str, *arguments: str) -> Path:
        line = [FONTOGEN, *arguments, "-o", output]
        subprocess.run(line, cwd=self.folder, check=True, capture_output=True)
        return self.folder / output

    def assert_font(self, reply: Reply, file: Path) -> None:
        self.assertEqual(reply.status, 200, reply.body[:200])
        self.assertEqual(base64.b64decode(reply.json()["font"]), file.read_bytes())

    def test_fonts_are_the_commands(self) -> None:
        first = self.command("a.ttf", "generate", *SMALL_FLAGS)
        reply = self.studio.call("generate", **SMALL)
        self.assert_font(reply, first)
        self.assertEqual(reply.json()["seed"], 7)
        font = reply.json()["font"]
        self.assertEqual(self.studio.call("inspect", font=font).json(), reply.json()["info"])
        self.assert_font(
            self.studio.call("generate", **SMALL, weight=600, x_height=0.7, width=None),
            self.command("b.ttf", "generate", *SMALL_FLAGS, "--weight=600", "--x-height=0.7"),
        )
        self.assert_font(
            self.studio.call("generate", **SMALL, variable=True, weights=[300, 500]),
            self.command("c.ttf", "generate", *SMALL_FLAGS, "--variable", "--weights=300,500"),
        )
        self.assert_font(
            self.studio.call("redraw", font=font, glyphs="g", seed=2, quality="draft"),
            self.command("d.ttf", "redraw", "a.ttf", "--glyphs=g", "--seed=2", "--quality=draft"),
        )

    def test_completion_is_the_commands(self) -> None:
        (self.folder / "H.svg").write_bytes(H_SVG)
        files = [{"name": "H.svg", "data": base64.encodebytes(H_SVG).decode()}]
        self.assert_font(
            self.studio.call("complete", files=files, seed=1, glyphs="L", candidates=1),
            self.command("a.ttf", "complete", "H.svg", "--seed=1", "--glyphs=L", "--candidates=1"),
        )

    def test_downloads_are_the_commands(self) -> None:
        reply = self.studio.call("generate", **SMALL, name='Å "b"', format="ttf")
        self.assertEqual(reply.headers["Content-Type"], "font/ttf")
        self.assertEqual(reply.headers.get_filename(), "b-Regular.ttf")
        (self.folder / "a.ttf").write_bytes(reply.body)
        for kind in ("otf", "woff2", "svg", "png", "html", "fnt", "ufo"):
            saved = self.command(f"b-Regular.{kind}", "specimen", "a.ttf")
            file = self.studio.call("export", font=packed(reply.body), format=kind)
            files = unzipped(file) if kind in ("fnt", "ufo") else {saved.name: file.body}
            self.assertGreater(len(files), kind in ("fnt", "ufo"))
            for name, data in files.items():
                self.assertEqual(data, (self.folder / name).read_bytes(), name)

    def test_a_family_comes_with_its_licence(self) -> None:
        folder = self.command("family", "generate", *SMALL_FLAGS, "--family")
        files = unzipped(self.studio.call("family", **SMALL))
        self.assertEqual(files, {file.name: file.read_bytes() for file in folder.iterdir()})
        self.assertIn(b"SIL OPEN FONT LICENSE", files["OFL.txt"])

    def test_suggestions_do_not_depend_on_earlier_requests(self) -> None:
        asked = {"glyph": "L", "path": [["M", 80, 0], ["L", 80, 700]], "count": 2}
        bar = [["M", 0, 0], ["L", 0, 700], ["L", 200, 700], ["L", 200, 0], ["Z"]]
        plain = self.studio.call("suggest", **asked).json()
        self.assertEqual(len(plain["segments"]), 2)
        heavy = self.studio.call("suggest", **asked, glyphs={"I": {"path": bar}}).json()
        self.assertNotEqual(heavy, plain)
        again = self.studio.call("suggest", **asked, glyphs={"I": {"path": bar}}).json()
        self.assertEqual(again, heavy)
        self.assertEqual(self.studio.call("suggest", **asked).json(), plain)

    def test_sixteen_clients_each_get_their_own_font(self) -> None:
        def name_for(client: int) -> str:
            reply = self.studio.call("generate", **SMALL, name=f"Client{client}")
            return str(reply.json()["info"]["family"])

        with ThreadPoolExecutor(16) as clients:
            names = list(clients.map(name_for, range(16)))
        self.assertEqual(names, [f"Client{client}" for client in range(16)])

    def stream(self) -> http.client.HTTPResponse:
        connection = self.studio.connect()
        body = json.dumps({"prompt": "serif", "candidates": 64})
        connection.request("POST", "/api/generate", body, {"Accept": STREAM})
        return connection.getresponse()

    def test_a_stream_reports_progress_and_leaving_it_cancels(self) -> None:
        with self.stream() as first:
            self.assertEqual(first.headers["Content-Type"], STREAM)
            with self.stream() as second:
                self.assertEqual(json.loads(second.readline())["ahead"], 1)
            while self.studio.queued() > 1:
                self.assertIn("progress", json.loads(first.readline()))
        body = json.dumps({**SMALL, "format": "woff2"})
        lines = self.studio.send("POST", "/api/generate", body, Accept=STREAM).body.splitlines()
        self.assertEqual(base64.b64decode(json.loads(lines[-1])["file"]["data"])[:4], b"wOF2")

    def test_bad_fields_are_named(self) -> None:
        (self.folder / "H.svg").write_bytes(H_SVG)
        path = str(self.folder / "H.svg")
        cases: list[tuple[str, dict[str, Any], str]] = [
            ("generate", {"prompt": 3}, '"prompt" must be a string'),
            ("generate", {"prompt": "x" * 2001}, "prompt"),
            ("generate", {"weight": 5000}, "weight must be"),
            ("generate", {"seed": -1}, '"seed" must be'),
            ("generate", {"seed": str(2**64)}, '"seed" must be'),
            ("generate", {"candidates": 1e12}, '"candidates" must be'),
            ("generate", {"quality": "superb"}, "superb"),
            ("generate", {"format": "../a.ttf"}, "a format must be"),
            ("generate", {"output": path}, 'no field "output"'),
            ("generate", {"like": [path]}, "font"),
            ("generate", {"é" * 200: 1}, "no field"),
            ("family", {"weights": list(range(10))}, '"weights" must be'),
            ("redraw", {"glyphs": "g"}, '"font" is missing'),
            ("inspect", {"font": packed(b"junk")}, "the font"),
            ("complete", {"files": [{"name": path, "data": packed(H_SVG)}]}, "is a path"),
            ("complete", {"files": [{"name": "H.svg"}]}, '"files" must be'),
            ("suggest", {"glyph": "L", "path": [["X"]]}, "command 1"),
        ]
        for call, fields, cause in cases:
            with self.subTest(cause):
                self.assert_refused(self.studio.call(call, **fields), 400, cause)
        for body in (b"", b"[]", b"{", b'{"prompt": "\xff"}', b"[" * 100000):
            self.assert_refused(self.studio.send("POST", "/api/generate", body), 400, "JSON")

    def test_json_as_editors_save_it(self) -> None:
        saved = ("\ufeff" + json.dumps(SMALL, indent=2)).replace("\n", "\r\n").encode()
        in_chunks = iter([saved[:9], saved[9:]])
        reply = self.studio.send("POST", "/api/generate", in_chunks)
        self.assertEqual(reply.body, self.studio.call("generate", **SMALL).body)

    def test_only_this_machine_and_this_page_may_ask(self) -> None:
        own = f"localhost:{self.studio.port}"
        for host in ("example.test", "localhost.example.test", "127.0.0.1:1@example.test"):
            self.assert_refused(self.studio.send("GET", "/", Host=host), 403, "Host")
        for origin in ("http://example.test", "null", "http://localhost:1"):
            for method in ("POST", "OPTIONS"):
                reply = self.studio.send(method, "/api/generate", b"{}", Host=own, Origin=origin)
                self.assert_refused(reply, 403, "Origin")
                self.assertNotIn("Access-Control-Allow-Origin", reply.headers)
        page = self.studio.send("GET", "/", Host=own, Origin=f"http://{own}")
        self.assertIn(b"<title>Fontogen", page.body)
        self.assert_refused(self.studio.send("GET", "/../CMakeLists.txt"), 404, "path")
        self.assert_refused(self.studio.send("GET", "/api/generate"), 405, "POST")
        self.assert_refused(self.studio.send("PUT", "/main.js", b""), 405, "GET")

    def test_bodies_are_limited(self) -> None:
        limit = self.studio.send("GET", "/api/status").json()["body_limit"]
        full = b'{"weight": 0}'.ljust(limit)
        self.assert_refused(self.studio.send("POST", "/api/generate", full), 400, "weight")
        for body in (full + b" ", iter([full, b" "])):
            self.assert_refused(self.studio.send("POST", "/api/generate", body), 413, "MiB")

    def test_the_queue_is_limited(self) -> None:
        limit = self.studio.send("GET", "/api/status").json()["queue_limit"]
        wait_for(lambda: self.studio.queued() == 0)
        waiting = [self.withhold_body(b"{}") for _ in range(limit)]
        wait_for(lambda: self.studio.queued() == limit)
        reply = self.studio.call("generate", **SMALL)
        self.assert_refused(reply, 429, "queue")
        self.assertIn("Retry-After", reply.headers)
        self.assert_refused(self.studio.call("inspect"), 400, "font")
        for connection in waiting:
            connection.close()
        wait_for(lambda: self.studio.queued() == 0)

    def test_a_port_in_use_is_an_error(self) -> None:
        line = [FONTOGEN, "serve", "--port", str(self.studio.port)]
        second = subprocess.run(line, capture_output=True, timeout=PATIENCE)
        self.assertEqual(second.returncode, 1)
        self.assertIn(b"in use", second.stderr)


class Stopping(Case):
    def test_what_was_taken_is_answered(self) -> None:
        body = json.dumps(SMALL).encode()
        taken = [self.withhold_body(body) for _ in range(3)]
        wait_for(lambda: self.studio.queued() == len(taken))
        self.studio.process.terminate()
        wait_for(lambda: self.studio.call("inspect").status == 503)
        for connection in taken:
            connection.send(body)
        for connection in taken:
            with connection.getresponse() as response:
                self.assertEqual(json.load(response)["seed"], SMALL["seed"])
        self.assertEqual(self.studio.process.wait(PATIENCE), 0)


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
