"""Records what Hugging Face's BERT computes, for test_text.c. Needs torch and transformers.

python tests/bert_reference.py MINILM_FOLDER > tests/bert_reference.inc
"""

import json
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer, BertConfig, BertModel

VOCABULARY = "[PAD] [UNK] [CLS] [SEP] bold Bold sans un ##read ##able ##s cafe Caf ##é , ! $ - 字"
CONFIG = {
    "model_type": "bert",
    "vocab_size": len(VOCABULARY.split()),
    "hidden_size": 16,
    "intermediate_size": 32,
    "num_attention_heads": 2,
    "num_hidden_layers": 2,
    "max_position_embeddings": 12,
}
TEXTS = [
    "Bold, sans!",
    "",
    "unreadables\tCafé$字字 unread\u00adable",
    "bolder-sans\u00a0bold\u2014bold",
    "bold sans " * 9,
]
KEPT = 16  # values of each of the real model's vectors


def formula(tensor: int, count: int) -> torch.Tensor:
    """The same as weight_at in test_text.c."""
    index = torch.arange(count)
    return ((index * index * 31 + index * 17 + tensor * 59) % 101 - 50) / 80


def listed(values: Iterable[object]) -> str:
    return "{" + ", ".join(f"{v:.5f}f" if isinstance(v, float) else str(v) for v in values) + "}"


def tokenise(text: str, folds_case: bool) -> list[int]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "vocab.txt").write_text(VOCABULARY.replace(" ", "\n"), encoding="utf-8")
        Path(folder, "config.json").write_text(json.dumps(CONFIG))
        tokeniser = AutoTokenizer.from_pretrained(folder, do_lower_case=folds_case)
        return list(tokeniser(text, truncation=True, max_length=12)["input_ids"])


@torch.no_grad()
def main() -> None:
    tiny = BertModel(BertConfig.from_dict(CONFIG), add_pooling_layer=False).eval()
    real = AutoModel.from_pretrained(sys.argv[1]).eval()
    real_tokeniser = AutoTokenizer.from_pretrained(sys.argv[1])
    print("/* Written by bert_reference.py. */")
    print(f"static const char CONFIG[] = {json.dumps(json.dumps(CONFIG))};")
    print(f'static const char VOCABULARY[] = "{VOCABULARY}";')
    print("static const reference_tensor TENSORS[] = {")
    for index, (name, values) in enumerate(tiny.named_parameters()):
        values.copy_(formula(index, values.numel()).view(values.shape))
        print(f'    {{"{name}", {values.numel() // values.shape[-1]}, {values.shape[-1]}}},')
    print("};\nstatic const reference_text TEXTS[] = {")
    for text in TEXTS:
        tokens = tokenise(text, folds_case=True)
        states = tiny(torch.tensor([tokens])).last_hidden_state[0]
        mean = real(**real_tokeniser(text, return_tensors="pt")).last_hidden_state[0].mean(0)
        fields = [
            json.dumps(text),
            listed([listed(tokens), listed(tokenise(text, folds_case=False))]),
            listed(states[1].tolist()),
            listed((states.mean(0) / states.mean(0).norm()).tolist()),
            listed((mean / mean.norm())[:KEPT].tolist()),
        ]
        print("    {" + ",\n     ".join(fields) + "},")
    print("};")


if __name__ == "__main__":
    main()
