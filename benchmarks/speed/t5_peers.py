"""Transformers' and CTranslate2's sides of the comparisons of T5."""

import os
from pathlib import Path
from typing import Any

import ctranslate2
import torch
import transformers

from speed import inputs
from speed.measure import Work
from speed.torch_training import DEVICE, training

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def transformers_train(folder: Path) -> Work:
    model = _model(dropout_rate=inputs.T5_DROPOUT)
    sources, targets = (torch.tensor(x, device=DEVICE) for x in inputs.t5_batch().values())
    optimizer = torch.optim.Adam(model.parameters(), inputs.T5_RATE, fused=True)

    def loss() -> torch.Tensor:
        return model(sources, labels=targets, use_cache=False).loss

    return training(model, loss, optimizer, inputs.T5_CLIP, targets.numel())


def transformers_decode(folder: Path) -> Work:
    model, rows = _model(), torch.tensor(_prompts()[1], device=DEVICE)
    settings = {
        "num_beams": inputs.BEAMS,
        "no_repeat_ngram_size": inputs.BLOCKED,
        "min_new_tokens": inputs.T5_TOKENS,
        "max_new_tokens": inputs.T5_TOKENS,
    }
    return Work(lambda: model.generate(rows, **settings)[:, 1:].tolist())


def convert(folder: Path) -> Work:
    """In a process of its own, so that it adds nothing to CTranslate2's memory."""
    converter = ctranslate2.converters.TransformersConverter(inputs.T5_SMALL)
    converter.convert(str(folder / "ctranslate2"))
    return Work(lambda: None)


def ctranslate2_float32(folder: Path) -> Work:
    return _translating(folder, "float32")


def ctranslate2_int8(folder: Path) -> Work:
    return _translating(folder, "int8")


def _translating(folder: Path, precision: str) -> Work:
    cores, (tokenizer, rows) = len(os.sched_getaffinity(0)), _prompts()
    translator = ctranslate2.Translator(
        str(folder / "ctranslate2"), DEVICE.type, compute_type=precision, intra_threads=cores
    )
    pieces = list(map(tokenizer.convert_ids_to_tokens, rows))

    def run() -> list[list[int]]:
        found = translator.translate_batch(
            pieces,
            beam_size=inputs.BEAMS,
            no_repeat_ngram_size=inputs.BLOCKED,
            min_decoding_length=inputs.T5_TOKENS,
            max_decoding_length=inputs.T5_TOKENS,
        )
        return [tokenizer.convert_tokens_to_ids(x.hypotheses[0]) for x in found]

    return Work(run)


def _model(**settings: Any) -> Any:
    model: Any = transformers.T5ForConditionalGeneration.from_pretrained(
        inputs.T5_SMALL, **settings
    )
    return model.to(DEVICE)


def _prompts() -> tuple[Any, list[list[int]]]:
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(inputs.T5_SMALL)
    encoded = tokenizer(inputs.t5_prompts(), truncation=True, max_length=inputs.T5_INPUT)
    return tokenizer, encoded.input_ids
