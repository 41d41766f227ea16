"""What Transformers calls each file, size and parameter."""

import re

from d2t_jax.nn.pretrained.model import Config

TOKENIZER, ADDED_TOKENS, WEIGHTS = "tokenizer.json", "added_tokens.json", "model.safetensors"
VOCABULARY_FILES = {"t5": "spiece.model", "gpt2": TOKENIZER}
HEAD = "lm_head.weight"
# A field of our config, and its name in their `config.json`.
SIZES = {
    "t5": {
        "vocabulary": "vocab_size",
        "width": "d_model",
        "heads": "num_heads",
        "head_size": "d_kv",
        "inner": "d_ff",
        "encoder_layers": "num_layers",
        "layers": "num_decoder_layers",
        "buckets": "relative_attention_num_buckets",
        "max_distance": "relative_attention_max_distance",
        "epsilon": "layer_norm_epsilon",
        "start": "decoder_start_token_id",
    },
    "gpt2": {
        "vocabulary": "vocab_size",
        "width": "n_embd",
        "heads": "n_head",
        "inner": "n_inner",
        "layers": "n_layer",
        "positions": "n_positions",
        "epsilon": "layer_norm_epsilon",
    },
}
# Rewrites, in order, from our dotted path to theirs.
_REWRITES = {
    "t5": {
        r"^token_embedder": "shared",
        r"^decoder\.logits_dense": "lm_head",
        r"relpos_bias": "block.0.layer.0.SelfAttention.relative_attention_bias",
        r"layers_": "block.",
        r"\.(en|de)coder_norm": ".final_layer_norm",
        r"pre_(self_)?attention_layer_norm": "layer.0.layer_norm",
        r"\.(self_)?attention\.": ".layer.0.SelfAttention.",
        r"pre_cross_attention_layer_norm": "layer.1.layer_norm",
        r"encoder_decoder_attention": "layer.1.EncDecAttention",
        r"^(encoder\.block\.\d+)\.(?=pre_mlp|mlp)": r"\1.layer.1.",
        r"^(decoder\.block\.\d+)\.(?=pre_mlp|mlp)": r"\1.layer.2.",
        r"pre_mlp_": "",
        r"mlp": "DenseReluDense",
        r"\.(?=query|key|value|out)(.)\w+": r".\1",
        r"\w+$": "weight",
    },
    "gpt2": {
        r"^token_embedder": "wte",
        r"^position_embedder": "wpe",
        r"^norm": "ln_f",
        r"^layers_": "h.",
        r"attention_norm": "ln_1",
        r"mlp_norm": "ln_2",
        r"qkv": "attn.c_attn",
        r"out": "attn.c_proj",
        r"wi": "mlp.c_fc",
        r"wo": "mlp.c_proj",
        r"(embedding|kernel|scale)$": "weight",
        r"^": "transformer.",
    },
}


def their_name(config: Config, path: str) -> str:
    """Returns Transformers' name for the parameter that has this dotted path in our tree."""
    for pattern, replacement in _REWRITES[config.family].items():
        path = re.sub(pattern, replacement, path)
    return path


def stored_names(config: Config, path: str) -> list[str]:
    """Returns the names that a checkpoint may hold this parameter under, the usual one first.

    A safetensors file keeps a tied weight under only one of its names, and any may be chosen.
    """
    name = their_name(config, path)
    names = [name, name.removeprefix("transformer.")]
    if path == "token_embedder.embedding":
        names += ["encoder.embed_tokens.weight", "decoder.embed_tokens.weight"]
    return names


def is_transposed(config: Config, path: str) -> bool:
    """Returns whether Transformers stores this parameter with its two axes exchanged."""
    return config.family == "t5" and path.endswith(("kernel", "rel_embedding"))
