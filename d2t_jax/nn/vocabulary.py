"""SentencePiece BPE vocabularies that lose no character."""

import io
import re
from collections.abc import Iterable, Sequence

import sentencepiece
from sentencepiece import sentencepiece_model_pb2

PAD, END, UNKNOWN = 0, 1, 2  # seqio's convention. PAD also starts a decoder's input.
# The numbers from 0 are whole pieces with consecutive ids, so a model can tell their size.
FIRST_NUMBER, NUMBERS = 3, 200
ModelProto = sentencepiece_model_pb2.ModelProto  # type: ignore[attr-defined]
Piece = ModelProto.SentencePiece
TAG = r"<[A-Z0-9][A-Z0-9+=-]*>"  # Such as <PTS> or <3PT>. A tag is always one piece.
_TAG = re.compile(rf"(?<!\S){TAG}(?!\S)")


class Vocabulary:
    """Text to ids and back. Characters never seen in training are spelled as bytes."""

    FILE = "vocabulary.model"
    end = END

    def __init__(self, proto: bytes) -> None:
        self.proto = proto
        self._processor = sentencepiece.SentencePieceProcessor()
        self._processor.LoadFromSerializedProto(proto)

    @classmethod
    def train(cls, texts: Sequence[str], size: int, symbols: Iterable[str] = ()) -> "Vocabulary":
        """Learns at most `size` pieces, beside one for each byte, number, tag and symbol."""
        tags = sorted({tag for text in texts for tag in _TAG.findall(text)}.union(symbols))
        reserved = [f"▁{symbol}" for symbol in (*range(NUMBERS), *tags)]
        words = (" ".join(w for w in _TAG.sub("", t).split() if not w.isdecimal()) for t in texts)
        model = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            # The digits keep the corpus from being empty when the texts hold only tags and numbers.
            sentence_iterator=iter(["0 1 2 3 4 5 6 7 8 9", *filter(None, words)]),
            model_writer=model,
            model_type="bpe",
            vocab_size=FIRST_NUMBER + len(reserved) + 256 + size,
            hard_vocab_limit=False,
            user_defined_symbols=reserved,
            byte_fallback=True,
            normalization_rule_name="identity",
            max_sentence_length=1 << 20,
            pad_id=PAD,
            eos_id=END,
            unk_id=UNKNOWN,
            bos_id=-1,
            minloglevel=2,
        )
        return cls(model.getvalue())

    def with_symbols(self, symbols: Iterable[str]) -> "Vocabulary":
        """With a piece, after all others, for each symbol that has none."""
        model = ModelProto.FromString(self.proto)
        known = {piece.piece for piece in model.pieces}
        new = (text for symbol in symbols if (text := f"▁{symbol}") not in known)
        model.pieces.extend(Piece(piece=text, type=Piece.USER_DEFINED) for text in new)
        return Vocabulary(model.SerializeToString())

    def __len__(self) -> int:
        return self._processor.get_piece_size()

    def encode(self, text: str) -> list[int]:
        return self._processor.encode(text)

    def decode(self, ids: Sequence[int]) -> str:
        return self._processor.decode(list(ids))

    def ids_matching(self, pattern: str) -> list[int]:
        """The ids of the pieces that `pattern` matches in full, a leading space aside."""
        pieces = self._processor.id_to_piece(list(range(len(self))))
        return [i for i, piece in enumerate(pieces) if re.fullmatch(pattern, piece.lstrip("▁"))]
