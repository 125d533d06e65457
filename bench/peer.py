"""The PyTorch peer's parity check, training and sampling. It is handed ready-made inputs, so unlike
ours its times hold no geometry, augmentation or batch building."""

import time
from pathlib import Path

import torch
from peer_model import Model, Rows, read_rows, read_tensors, scores
from torch import Tensor

BATCHES, CANDIDATES, MOST_REFERENCE_ROWS = 8, 8, 224


def joined(parts: list[Rows]) -> Rows:
    return Rows(*(torch.cat(column) for column in zip(*parts, strict=True)))


def relative_error(ours: Tensor, theirs: Tensor) -> float:
    return float((ours - theirs).norm() / theirs.norm())


class Peer:
    def __init__(self, model: Path, examples: Path, device: str) -> None:
        tensors, settings = read_tensors(examples)
        self.tensors = {name: values.to(device) for name, values in tensors.items()}
        self.layout, self.device = settings["layout"], device
        self.model = Model(model, self.layout["field_keys"], device)

    def now(self) -> float:
        if self.device == "cuda":
            torch.cuda.synchronize()
        return time.perf_counter()

    def batch(self, first: int, count: int) -> tuple[Rows, Tensor]:
        names = [f"batch.{b}" for b in range(first, first + count)]
        parts = [read_rows(self.tensors, name) for name in names]
        styles = [self.tensors[f"{name}.styles"] for name in names]
        for i, part in enumerate(parts):
            part.place[:, 1] += i * len(styles[0])
        return joined(parts), torch.cat(styles)

    def parity(self) -> tuple[float, float]:
        """The worst relative error of our logits, and of our gradients, against PyTorch in f32."""
        batch = self.batch(0, 1)
        logits = self.model.sequence_logits(*batch)
        gradients = torch.autograd.grad(self.model.loss(*batch), list(self.model.w.values()))
        ours = (torch.cat([self.tensors[n] for n in names]) for names in self.model.parts.values())
        return (
            max(
                relative_error(self.tensors[f"logits.{f}"], t.detach())
                for f, t in enumerate(logits)
            ),
            max(relative_error(a, b) for a, b in zip(ours, gradients, strict=True)),
        )

    def train(self, steps: int, compiled: bool) -> float:
        """Positions a second, in steps of 8,192 with clipping, Muon and AdamW."""
        together = BATCHES if self.device == "cuda" else 2  # the fastest split of a step on a CPU
        batches = [self.batch(b, together) for b in range(0, BATCHES, together)]
        named = self.model.w
        hidden = [w for n, w in named.items() if n.endswith(("qkv", "mix", "up", "down"))]
        others = [w for w in named.values() if all(w is not h for h in hidden)]
        optimisers = [torch.optim.Muon(hidden, 1e-3), torch.optim.AdamW(others, 1e-4, fused=True)]
        torch.compiler.reset()
        loss = torch.compile(self.model.loss, dynamic=False) if compiled else self.model.loss
        began = 0.0
        for step in range(steps + 1):
            began = self.now() if step == 1 else began
            for batch in batches:
                with torch.autocast(self.device, torch.bfloat16):
                    value = loss(*batch)
                value.backward()
            torch.nn.utils.clip_grad_norm_(named.values(), 1)
            for optimiser in optimisers:
                optimiser.step()
                optimiser.zero_grad()
        return steps * sum(len(rows.keys) for rows, _ in batches) / (self.now() - began)

    def sample(self, glyphs: int) -> float:
        """The best time for all candidates, as one batch that finished ones leave."""
        real = [read_rows(self.tensors, f"glyph.{g}") for g in range(self.layout["glyphs"])]
        jobs = [real[i // CANDIDATES % len(real)] for i in range(glyphs * CANDIDATES)]
        jobs.sort(key=lambda job: -len(job.keys))  # so that the live ones are always the first
        steps = [
            joined([Rows(*(c[i : i + 1] for c in job)) for job in jobs if len(job.keys) > i])
            for i in range(len(jobs[0].keys))
        ]
        shared = 0
        for anchor in self.layout["anchors"]:
            shared += len(real[anchor].keys) * (
                shared + len(real[anchor].keys) <= MOST_REFERENCE_ROWS
            )
        weights = self.model.w
        with torch.inference_mode():
            self.model.w = {name: w.bfloat16() for name, w in weights.items()}
            seconds = min(self.decode(steps, shared) for _ in range(2))
        self.model.w = weights
        return seconds

    def decode(self, steps: list[Rows], shared_rows: int) -> float:
        model = self.model
        styles = model.style(self.tensors["glyph.0.styles"].bfloat16())
        heads = styles.shape[1] // model.head
        # What the references' keys and values hold makes no difference to the time.
        shared = styles.new_empty(model.depth, 2, heads, shared_rows, model.head).normal_()
        own = styles.new_zeros(model.depth, 2, len(steps[0].keys), heads, len(steps), model.head)
        step = 0

        def attend(layer: int, q: Tensor, k: Tensor, v: Tensor) -> Tensor:
            keys, values = own[layer, :, : len(q), :, : step + 1]
            keys[:, :, step], values[:, :, step] = k, v
            q = q * model.head**-0.5
            far = (q.transpose(0, 1) @ shared[layer, 0].mT).transpose(0, 1)
            weights = torch.cat([far, (keys * q[:, :, None]).sum(-1)], -1).softmax(-1)
            far = (weights[..., :shared_rows].transpose(0, 1) @ shared[layer, 1]).transpose(0, 1)
            return far + (weights[..., shared_rows:, None] * values).sum(-2)

        began = self.now()
        for rows in steps:
            for field, logits in enumerate(model.logits(rows, model.trunk(rows, styles, attend))):
                mass = (scores(rows, field, logits) / 0.6).softmax(-1).cumsum(-1)
                torch.searchsorted(mass, torch.rand(len(mass), 1, device=self.device))
            step += 1
        return self.now() - began
