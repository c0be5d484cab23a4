"""All that training produces, and its file: gzipped JSON."""

import gzip
import json
import zlib
from dataclasses import dataclass, fields
from functools import cache
from os import PathLike
from pathlib import Path

from ..errors import file_error
from .lexicon import Lexicon
from .network import Network

# Raise this when a feature changes its meaning or place.
WEIGHTS_VERSION = 1
_BUILTIN_PATH = Path(__file__).parents[1] / "data" / "weights.json.gz"


@dataclass(frozen=True, eq=False)
class Weights:
    network: Network
    lexicon: Lexicon
    # Chooses among the senses of an undefined short form.
    inference: Network
    # The lowest score at which a definition is accepted by default.
    threshold: float
    # The share of plain hits, which bypass the network, that were right in training.
    plain_score: float

    def to_bytes(self) -> bytes:
        content = {
            "version": WEIGHTS_VERSION,
            "threshold": self.threshold,
            "plain_score": self.plain_score,
            "network": self.network.to_lists(),
            "inference": self.inference.to_lists(),
            "lexicon": {each.name: getattr(self.lexicon, each.name) for each in fields(Lexicon)},
        }
        text = json.dumps(content, sort_keys=True, separators=(",", ":"))
        return gzip.compress(text.encode(), mtime=0)

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "weights data") -> "Weights":
        try:
            content = json.loads(gzip.decompress(data))
            version = content["version"]
            if version == WEIGHTS_VERSION:
                return cls(
                    Network.from_lists(content["network"]),
                    Lexicon.from_json(content["lexicon"]),
                    Network.from_lists(content["inference"]),
                    content["threshold"],
                    content["plain_score"],
                )
        except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError):
            raise file_error(name, "not a whole weights file from `spacy-acromine train`") from None
        raise file_error(name, f"the weights have format version {version}; upgrade spacy-acromine")


WeightsSource = Weights | str | PathLike[str] | None


def load_weights(source: WeightsSource = None) -> Weights:
    """Load a weights file. None stands for the built-in weights."""
    if isinstance(source, Weights):
        return source
    return _builtin_weights() if source is None else _read(Path(source))


@cache
def _builtin_weights() -> Weights:
    return _read(_BUILTIN_PATH)


def _read(path: Path) -> Weights:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise file_error(path, f"cannot open the weights: {error.strerror}") from None
    return Weights.from_bytes(data, str(path))
