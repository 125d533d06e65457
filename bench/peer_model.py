"""The outline model in PyTorch, loaded from one of our model files."""

import json
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

FIELDS = ("command", "x", "y", "angle_out", "angle_in", "tension_out", "tension_in")
LOSS_WEIGHTS = (1, 1, 1, 0.6, 0.6, 0.3, 0.3)
GRID, WINDOWS, SEQUENCE = 512, (256, 192), 256
TYPES = {"U8": torch.uint8, "I8": torch.int8, "BF16": torch.bfloat16, "F32": torch.float32}

# From a layer's number, and its queries, keys and values [rows, heads, size], to its output.
Attend = Callable[[int, Tensor, Tensor, Tensor], Tensor]


def read_tensors(path: Path) -> tuple[dict[str, Tensor], Any]:
    data = bytearray(path.read_bytes())
    start = 8 + struct.unpack_from("<Q", data)[0]
    header = json.loads(data[8:start])
    settings = json.loads(header.pop("__metadata__")["settings"])
    tensors = {}
    for name, entry in header.items():
        begin, end = (start + offset for offset in entry["data_offsets"])
        if begin == end:  # which frombuffer refuses
            continue
        values = torch.frombuffer(data[begin:end], dtype=TYPES[entry["dtype"]])
        tensors[name] = values.view(entry["shape"])
    for name in [n for n in tensors if f"{n}.scales" in tensors]:
        tensors[name] = (tensors[name] * tensors.pop(f"{name}.scales")).bfloat16()
    return tensors, settings


class Rows(NamedTuple):
    """The arrays of src/model/position.h, a row each."""

    keys: Tensor
    targets: Tensor
    place: Tensor  # index, style, shared
    centres: Tensor  # [rows, axis, window]
    bins: Tensor  # [rows, axis, GRID]


def read_rows(tensors: dict[str, Tensor], name: str) -> Rows:
    positions = tensors[f"{name}.positions"].view(torch.int32).long()
    views = torch.stack([tensors[f"{name}.views.{axis}"] for axis in (0, 1)], 1)
    centres = views[..., :8].contiguous().view(torch.int32).long()
    return Rows(
        positions[:, :-11],
        positions[:, -11:-4],
        positions[:, -4:-1],
        centres,
        views[..., 8:].long(),
    )


def norm(x: Tensor) -> Tensor:
    return F.rms_norm(x, x.shape[-1:], eps=1e-6)


class Model:
    def __init__(self, path: Path, field_keys: list[int], device: str) -> None:
        tensors, settings = read_tensors(path)
        self.depth, self.head = settings["outlines"]["depth"], settings["outlines"]["head_size"]
        self.field_keys = field_keys
        # Tables that are read as one are one parameter here.
        self.parts: dict[str, list[str]] = {}
        for name in (n for n in tensors if n.startswith("outlines.")):
            words = name.split(".")[1:]
            self.parts.setdefault(
                ".".join(words[: {"key": 1, "logits": 2}.get(words[0])]), []
            ).append(name)
        self.w = {
            group: torch.cat([tensors[n] for n in names]).float().to(device).requires_grad_()
            for group, names in self.parts.items()
        }
        pair = torch.arange(self.head // 2, device=device)
        self.rates = torch.where(pair < self.head // 4, 256 ** (-4 * pair / self.head), 0)

    def embed(self, keys: Tensor) -> Tensor:
        table = self.w["key"]
        return F.embedding_bag(
            keys.clamp(min=0), table, mode="sum", per_sample_weights=(keys >= 0).to(table.dtype)
        )

    def mlp(self, name: str, x: Tensor) -> Tensor:
        return x + F.linear(
            F.relu(F.linear(norm(x), self.w[f"{name}.up"])).square(), self.w[f"{name}.down"]
        )

    def style(self, inputs: Tensor) -> Tensor:
        return F.linear(
            norm(self.mlp("style.0", F.linear(inputs, self.w["style.enter"]))),
            self.w["style.leave"],
        )

    def trunk(self, rows: Rows, styles: Tensor, attend: Attend) -> Tensor:
        x = norm(self.embed(rows.keys[:, : self.field_keys[0]]) + styles[rows.place[:, 1]])
        phase = rows.place[:, 0, None, None] * self.rates
        for layer in range(self.depth):
            qkv = F.linear(norm(x), self.w[f"block.{layer}.qkv"]).view(len(x), 3, -1, self.head)
            cos, sin = phase.cos().to(qkv.dtype), phase.sin().to(qkv.dtype)
            halves = (qkv[:, i].chunk(2, -1) for i in (0, 1))
            q, k = (torch.cat([a * cos - b * sin, a * sin + b * cos], -1) for a, b in halves)
            x = x + F.linear(
                attend(layer, q, k, qkv[:, 2]).flatten(1), self.w[f"block.{layer}.mix"]
            )
            x = self.mlp(f"block.{layer}", x)
        return norm(x)

    def logits(self, rows: Rows, x: Tensor) -> list[Tensor]:
        found = []
        for f, name in enumerate(FIELDS):
            if f:
                x = x + self.embed(rows.keys[:, self.field_keys[f] : self.field_keys[f + 1]])
            if f"head.{f}.up" in self.w:
                x = self.mlp(f"head.{f}", x)
            found.append(F.linear(norm(x), self.w[f"logits.{name}"]))
        return found

    def sequence_logits(self, rows: Rows, style_inputs: Tensor) -> list[Tensor]:
        index, _, shared = rows.place.view(-1, SEQUENCE, 3).unbind(-1)
        at = torch.arange(SEQUENCE, device=index.device)
        seen = (at <= at[:, None]) & ((at < shared[:, :1, None]) | (at >= (at - index)[..., None]))

        def attend(_: int, *qkv: Tensor) -> Tensor:
            q, k, v = (t.unflatten(0, (-1, SEQUENCE)).transpose(1, 2) for t in qkv)
            if q.is_cuda:
                mixed = F.scaled_dot_product_attention(q, k, v, seen[:, None])
            else:  # the fused form's backward is slower on a CPU
                mask = torch.where(seen, 0, -1e4).to(q.dtype)[:, None]
                mixed = (q * self.head**-0.5 @ k.mT + mask).softmax(-1) @ v
            return mixed.transpose(1, 2).flatten(0, 1)

        return self.logits(rows, self.trunk(rows, self.style(style_inputs), attend))

    def loss(self, rows: Rows, style_inputs: Tensor) -> Tensor:
        losses = [
            LOSS_WEIGHTS[f]
            * F.cross_entropy(
                scores(rows, f, logits), rows.targets[:, f], ignore_index=-1, reduction="sum"
            )
            for f, logits in enumerate(self.sequence_logits(rows, style_inputs))
        ]
        return torch.stack(losses).sum() / len(rows.keys)


def scores(rows: Rows, field: int, logits: Tensor) -> Tensor:
    """Each value's logit: its own, its windows' and its bin's."""
    if FIELDS[field] not in ("x", "y"):
        return logits.float()
    own, *windows, bins = logits.float().split([GRID, *WINDOWS, 128], -1)
    total = own + bins.gather(1, rows.bins[:, field - 1])
    for w, window in enumerate(windows):
        place = (
            torch.arange(GRID, device=own.device)
            - rows.centres[:, field - 1, w, None]
            + WINDOWS[w] // 2
        )
        total = total + F.pad(window, (1, 1)).gather(1, (place + 1).clamp(0, WINDOWS[w] + 1))
    return total
