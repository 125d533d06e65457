"""The classic recipe in PyTorch, loaded from one of our model files: parity, training, and sampling
without a cache."""

import time
from collections.abc import Callable
from pathlib import Path

import torch
import torch.nn.functional as F
from peer import relative_error
from peer_model import norm, read_tensors
from torch import Tensor

GRID, PAD, FIRST_POINT, BLOCK, WINDOW = 150, 46, 47, 16, 60
CHUNK = 128  # queries that gather their keys together

# From queries, keys and values [heads, rows, size] to the output.
Attend = Callable[[Tensor, Tensor, Tensor], Tensor]


def clocks() -> Tensor:
    """Seconds on the wall, and of the processor."""
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()
    return torch.tensor([time.perf_counter(), time.process_time()], dtype=torch.float64)


class ClassicPeer:
    def __init__(self, model: Path, example: Path, device: str) -> None:
        tensors, settings = read_tensors(model)
        self.shape, self.device = settings["outlines"], device
        self.w = {
            name.removeprefix("outlines."): values.float().to(device).requires_grad_()
            for name, values in tensors.items()
        }
        tensors, self.settings = read_tensors(example)
        self.given = {name: values.to(device) for name, values in tensors.items()}
        self.tokens = self.given["tokens"].view(torch.int16)[:, 0].long()
        self.picks = self.given["links"].view(torch.int32)[:, :2].long()

    def seen(self, queries: Tensor, keys: Tensor) -> Tensor:
        own, other = queries[:, None] // BLOCK, keys // BLOCK
        picks = self.picks[own.clamp(max=len(self.picks) - 1)]
        picked = (picks == other[:, None]).any(-1)
        return (keys <= queries[:, None]) & ((other == 0) | (own - other < WINDOW) | picked)

    def masked(self, rows: int) -> Attend:
        at = torch.arange(rows, device=self.device)
        mask = self.seen(at, at) if rows > WINDOW * BLOCK else None
        return lambda q, k, v: F.scaled_dot_product_attention(
            q[None], k[None], v[None], mask, is_causal=mask is None
        )[0]

    def sparse(self, rows: int) -> Attend:
        """Each chunk of queries attends only to the blocks that one of them sees."""
        at = torch.arange(rows, device=self.device)
        masks = [self.seen(queries, at) for queries in at.split(CHUNK)]
        keys = [mask.any(0).nonzero()[:, 0] for mask in masks]
        biases = [
            torch.where(m[:, k], 0, -1e4).bfloat16() for m, k in zip(masks, keys, strict=True)
        ]
        gathered, counts = torch.cat(keys), [len(k) for k in keys]

        def attend(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
            ks, vs = (t.transpose(0, 1).index_select(0, gathered).split(counts) for t in (k, v))
            parts = [
                F.scaled_dot_product_attention(
                    a[None], b.transpose(0, 1)[None], c.transpose(0, 1)[None], bias.to(q.dtype)
                )[0]
                for a, b, c, bias in zip(q.split(CHUNK, 1), ks, vs, biases, strict=True)
            ]
            return torch.cat(parts, 1)

        return attend

    def embed(self, tokens: Tensor) -> Tensor:
        w, width = self.w, self.shape["width"]
        spot = (tokens - FIRST_POINT).clamp(min=0)
        xy = F.embedding(spot % GRID, w["key.x"]) + F.embedding(spot // GRID, w["key.y"])
        rates = 10000 ** (-torch.arange(0, width, 2, device=self.device) / width)
        phase = torch.arange(len(tokens), device=self.device)[:, None] * rates
        sines = torch.stack([phase.sin(), phase.cos()], -1).flatten(1).to(xy.dtype)
        font = F.embedding(tokens, w["key.token"]) + xy * (tokens >= FIRST_POINT)[:, None] + sines
        return torch.cat([F.linear(self.given["states"].to(xy.dtype), w["prompt"]), font])

    def trunk(self, tokens: Tensor, attend: Attend, dropout: float = 0) -> Tensor:
        w, x = self.w, self.embed(tokens)
        for name in (f"block.{layer}" for layer in range(self.shape["depth"])):
            qkv = F.linear(norm(x), w[f"{name}.qkv"]).view(len(x), 3, -1, self.shape["head_size"])
            mixed = attend(*qkv.permute(1, 2, 0, 3)).transpose(0, 1).flatten(1)
            x = x + F.linear(mixed, w[f"{name}.mix"])
            hidden = F.gelu(F.linear(norm(x), w[f"{name}.up"]), approximate="tanh")
            x = x + F.linear(F.dropout(hidden, dropout), w[f"{name}.down"])
        return norm(x)

    def loss(self, states: Tensor, tokens: Tensor) -> Tensor:
        logits = F.linear(states[BLOCK - 1 : -1], self.w["logits"])
        return F.cross_entropy(logits, tokens, ignore_index=PAD)

    def parity(self) -> dict[str, float]:
        """Our relative errors against f32 and masked dense attention, and that of `sparse`."""
        tokens = self.tokens[: self.settings["checked_tokens"]]
        states = self.trunk(tokens, self.masked(BLOCK + len(tokens)))
        loss = self.loss(states, tokens)
        gradients = zip(self.w, torch.autograd.grad(loss, list(self.w.values())), strict=True)
        with torch.no_grad():
            sparse = self.trunk(tokens, self.sparse(BLOCK + len(tokens)))
            return {
                "loss": relative_error(self.given["loss"], loss),
                "gradients": max(
                    relative_error(self.given[f"outlines.{n}"], g) for n, g in gradients
                ),
                "cached logits": relative_error(
                    self.given["cached_logits"], F.linear(states[-1], self.w["logits"])
                ),
                "the peer's own sparse attention": relative_error(sparse, states),
            }

    def train(self, length: int, fonts: int, steps: int) -> list[float]:
        """The clocks for one step of so many fonts, after a first step that is not timed."""
        tokens = F.pad(self.tokens, (0, length - len(self.tokens)), value=PAD)
        attend = self.sparse(BLOCK + length)
        optimiser = torch.optim.AdamW(self.w.values(), 3e-4, fused=True)
        times = []
        for _ in range(steps + 1):
            for _ in range(fonts):
                with torch.autocast(self.device, torch.bfloat16):
                    loss = self.loss(self.trunk(tokens, attend, self.shape["dropout"]), tokens)
                loss.backward()
            torch.nn.utils.clip_grad_norm_(self.w.values(), 0.5)
            optimiser.step()
            optimiser.zero_grad()
            times.append(clocks())
        return [float(t) / steps for t in times[-1] - times[0]]

    def sample(self, count: int) -> list[float]:
        """The clocks for running all tokens so far, in bf16, to draw each next one."""
        weights, tokens = self.w, self.tokens[:1]
        with torch.inference_mode():
            self.w = {name: w.bfloat16() for name, w in weights.items()}
            began = clocks()
            for _ in range(count):
                last = self.trunk(tokens, self.masked(BLOCK + len(tokens)))[-1]
                logits = F.linear(last, self.w["logits"])[: FIRST_POINT + GRID * GRID].float()
                tokens = torch.cat([tokens, torch.multinomial((logits / 0.6).softmax(-1), 1)])
        self.w = weights
        return [float(t) for t in clocks() - began]
