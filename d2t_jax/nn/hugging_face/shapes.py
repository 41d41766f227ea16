"""The shape of each parameter of a T5 or GPT-2, by arithmetic.

`pretrained.parameter_shapes` gives the same answer by tracing the network, which takes longer than
reading a small model's weights.
"""

from flax import traverse_util

from d2t_jax.nn.pretrained.gpt2 import Gpt2Config
from d2t_jax.nn.pretrained.model import Config
from d2t_jax.nn.pretrained.t5 import T5Config


def expected_shapes(config: Config) -> dict[str, tuple[int, ...]]:
    """Returns the shape of every parameter, by its dotted path in our tree."""
    tree = _t5(config) if isinstance(config, T5Config) else _gpt2(config)
    embedder = {"token_embedder": {"embedding": (config.vocabulary, config.width)}}
    return traverse_util.flatten_dict(embedder | tree, sep=".")


def _t5(config: T5Config) -> dict[str, object]:
    width, heads = config.width, config.heads * config.head_size
    norm, bias = {"scale": (width,)}, {"rel_embedding": (config.heads, config.buckets)}
    attention = {name: {"kernel": (width, heads)} for name in ("query", "key", "value")}
    attention["out"] = {"kernel": (heads, width)}
    widening = ("wi_0", "wi_1") if config.gated else ("wi",)
    mlp = {name: {"kernel": (width, config.inner)} for name in widening}
    mlp["wo"] = {"kernel": (config.inner, width)}
    either = {"pre_mlp_layer_norm": norm, "mlp": mlp}
    encoder_layer = {"pre_attention_layer_norm": norm, "attention": attention, **either}
    decoder_layer = {
        "pre_self_attention_layer_norm": norm,
        "self_attention": attention,
        "pre_cross_attention_layer_norm": norm,
        "encoder_decoder_attention": attention,
        **either,
    }
    head = {} if config.tied else {"logits_dense": {"kernel": (width, config.vocabulary)}}
    encoder = {"relpos_bias": bias, **_layers(encoder_layer, config.encoder_layers)}
    decoder = {"relpos_bias": bias, **_layers(decoder_layer, config.layers), **head}
    return {
        "encoder": {**encoder, "encoder_norm": norm},
        "decoder": {**decoder, "decoder_norm": norm},
    }


def _gpt2(config: Gpt2Config) -> dict[str, object]:
    width, inner = config.width, config.inner
    norm = {"scale": (width,), "bias": (width,)}
    kernels = {
        "qkv": (width, 3 * width),
        "out": (width, width),
        "wi": (width, inner),
        "wo": (inner, width),
    }
    dense = {name: {"kernel": shape, "bias": shape[1:]} for name, shape in kernels.items()}
    return {
        "position_embedder": {"embedding": (config.positions, width)},
        **_layers({"attention_norm": norm, "mlp_norm": norm, **dense}, config.layers),
        "norm": norm,
    }


def _layers(layer: object, count: int) -> dict[str, object]:
    return {f"layers_{index}": layer for index in range(count)}
