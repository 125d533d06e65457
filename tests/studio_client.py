"""A studio of the test's own, on a free loopback port, and a plain client for it."""

import base64
import http.client
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FONTOGEN = str(Path(sys.argv[1]).resolve())
PATIENCE = 300  # seconds; only a hang takes so long


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


def packed(data: bytes) -> str:
    return base64.b64encode(data).decode()


class Studio:
    def __init__(self) -> None:
        self.process = subprocess.Popen([FONTOGEN, "serve", "--port", "0"], stdout=subprocess.PIPE)
        assert self.process.stdout
        with self.process.stdout as output:
            found = re.search(rb"http://127\.0\.0\.1:(\d+)/", output.readline())
        assert found, "the studio printed no address"
        self.address = found[0].decode()
        self.port = int(found[1])

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def send(self, method: str, path: str, body: Any = None, **headers: str) -> Reply:
        connection = self.connect()
        connection.request(method, path, body, headers)
        with connection.getresponse() as response:
            return Reply(response.status, response.headers, response.read())

    def call(self, call: str, /, **fields: Any) -> Reply:
        return self.send("POST", f"/api/{call}", json.dumps(fields).encode())

    def queued(self) -> int:
        return int(self.send("GET", "/api/status").json()["queued"])

    def stop(self) -> None:
        """Under LeakSanitizer a leak fails this too."""
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0
