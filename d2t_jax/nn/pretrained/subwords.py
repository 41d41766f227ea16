"""The vocabularies of pretrained models, and the pieces that tables add to them."""

import functools
from collections.abc import Sequence

import tokenizers

from d2t_jax.nn.vocabulary import ModelProto, Piece, Vocabulary


class T5Vocabulary(Vocabulary):
    """T5's SentencePiece model."""

    def extended(self, symbols: Sequence[str]) -> "T5Vocabulary":
        """Returns it with a piece for each symbol and each byte, so that no text is unknown.

        Unicode normalisation is switched off, because it would respell "m²" and "Nº".
        """
        model = ModelProto.FromString(self.with_symbols(symbols).proto)
        if not model.trainer_spec.byte_fallback:
            model.pieces.extend(Piece(piece=f"<0x{n:02X}>", type=Piece.BYTE) for n in range(256))
        model.trainer_spec.byte_fallback = True
        model.normalizer_spec.name, model.normalizer_spec.precompiled_charsmap = "identity", b""
        return T5Vocabulary(model.SerializeToString())

    def with_separator(self, symbol: str, rows: int) -> "T5Vocabulary":
        """Returns this vocabulary with a piece for `symbol`, among the model's `rows` embeddings.

        The symbol takes over the piece "»", or else the first spare embedding. T5's sentinels
        serve badly: their output weights are so alike that an adapter cannot tell them apart.
        """
        model = ModelProto.FromString(self.proto)
        pieces = {piece.piece: piece for piece in model.pieces}
        if f"▁{symbol}" in pieces:
            return self
        if lent := pieces.get("▁»"):
            lent.piece, lent.type = f"▁{symbol}", Piece.USER_DEFINED
            return T5Vocabulary(model.SerializeToString())
        if rows <= len(self):
            raise ValueError("it has no piece to spare for a separator")
        return T5Vocabulary(self.with_symbols([symbol]).proto)

    @functools.cached_property
    def pieces(self) -> list[str]:
        """The text of each id, with its leading space. Bytes and control symbols have none."""
        model = ModelProto.FromString(self.proto)
        written = (Piece.NORMAL, Piece.USER_DEFINED)
        return [p.piece.replace("▁", " ") if p.type in written else "" for p in model.pieces]


class Gpt2Vocabulary:
    """GPT-2's byte-level BPE. A text's first word is split as any other is."""

    FILE = "tokenizer.json"

    def __init__(self, proto: bytes) -> None:
        self.proto = proto
        self._tokenizer = tokenizers.Tokenizer.from_buffer(proto)
        self._tokenizer.encode_special_tokens = True  # "<|endoftext|>" in a cell is only text.
        if (end := self._tokenizer.token_to_id("<|endoftext|>")) is None:
            raise ValueError("not GPT-2's tokenizer: it has no end symbol")
        self.end = end

    def extended(self, symbols: Sequence[str]) -> "Gpt2Vocabulary":
        """Returns this vocabulary with a piece for each symbol."""
        tokenizer = tokenizers.Tokenizer.from_buffer(self.proto)
        tokenizer.add_tokens([f" {symbol}" for symbol in symbols])
        return Gpt2Vocabulary(tokenizer.to_str().encode())

    def __len__(self) -> int:
        return self._tokenizer.get_vocab_size()

    def encode(self, text: str) -> list[int]:
        return self._tokenizer.encode(f" {text}", add_special_tokens=False).ids

    def decode(self, ids: Sequence[int]) -> str:
        return self._tokenizer.decode(list(ids)).strip()

    @functools.cached_property
    def pieces(self) -> list[str]:
        """The text of each id, with its leading space. Parts of a character have none."""
        texts = self._tokenizer.decode_batch([[i] for i in range(len(self))])
        return ["" if "\ufffd" in text else text for text in texts]


Subwords = T5Vocabulary | Gpt2Vocabulary
