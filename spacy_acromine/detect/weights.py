"""All that training produces, and its file: gzipped JSON."""

import gzip
import json
import zlib
from dataclasses import dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import AcromineError, file_error
from .lexicon import Lexicon
from .network import Network
from .rows import FEATURES

# Weights are stored by name, so a feature that changes its meaning must change its name.
WEIGHTS_VERSION = 2
_BUILTIN_PATH = Path(__file__).parents[1] / "data" / "weights.json.gz"

# Version 1 stored no names. These are its columns, and never change.
_VERSION_1_COLUMNS = {
    "network": """
        gain_per_letter initial_share joint_share adjacent_share inner_share inner_letters
        inner_joint_odds worst_joint_odds headless_words aliased_words has_verbatim_word
        case_conflicts function_givers lacking_letters lacks_letter lacks_digit lacking_share
        lacks_first lacks_last moved_share first_is_moved opens_with_initial opens_inside_word
        first_is_silent is_exact is_clean silent_content has_silent_content silent_glued
        silent_slight silent_function has_silent_bracket trailing_words has_trailing
        silent_capitals silent_odds strangest_silent words_per_letter is_one_word
        gain_behind has_best_gain lacks_more shorter_suffice
        is_whole_context is_whole_enclosure is_part_of_enclosure after_punctuation is_attached
        after_slash attached_to_slight after_function_word neighbour_opens neighbour_belongs
        neighbour_commonness neighbour_has_initial cuts_capitals starts_capitals
        only_last_capitalised first_is_function first_is_slight first_opens first_belongs
        first_commonness last_is_function last_closes last_commonness spans_definition has_comma
        has_semicolon has_conjunction holds_short_form length_ratio both_plural
        short_length one_letter two_letters capital_share is_lower is_title starts_lower
        digit_share has_space has_punctuation is_plural is_unit is_roman short_commonness
        with_tail buried inside reversed listed never_repeated repeats touches_before touches_both
        corpus_sites best_lf frequency lf lf_share lf_to_best has_best_lf longer_share
        shorter_share site_share is_unattested
    """,
    "inference": """
        sense_count seen_once sense_share log_sense_share form_share sense_total
        overlap cosine cosine_per_word cosine_margin passage_size word_coverage has_all_words
        is_spelled_out is_spelled_out_phrase is_one_word is_unmatched
        is_phrase phrase_in_title phrase_repeats phrase_extra_words phrase_opens phrase_closes
        phrase_belongs phrase_commonness
        novelty form_count form_length two_letters
    """,
}
# Rules settled some sites before version 1's network saw them. These log odds take their place.
_VERSION_1_RULES = {"is_trusted": 2, "is_trusted_unmatched": 9, "vouched": 12, "set_off": -3}

# Features that earlier releases had, each with its usual value, for which it stands from now on.
_RETIRED = {"has_letters_in_order": 0.7, "absent_share": 0.05} | dict.fromkeys(
    """
    after_slash attached_to_slight only_last_capitalised capitals_spell has_symbols has_loose_number
    has_long_number has_word has_bracket is_numbered_letter
    corpus_sites site_share best_lf has_best_lf known_share known_definitions
    """.split(),  # noqa: SIM905
    0.0,
)


@dataclass(frozen=True, eq=False)
class Weights:
    network: Network
    lexicon: Lexicon
    # Chooses among the senses of an undefined short form. None stands for the built-in network.
    inference: Network | None
    # The lowest score at which a definition is accepted by default.
    threshold: float
    # The score of a short cut's answer: the share of them that were right in training.
    plain_score: float

    def to_bytes(self) -> bytes:
        content = {
            "version": WEIGHTS_VERSION,
            "threshold": self.threshold,
            "plain_score": self.plain_score,
            "network": self.network.to_json(),
            "inference": self.inference and self.inference.to_json(),
            "lexicon": self.lexicon.to_json(),
        }
        text = json.dumps(content, separators=(",", ":"))
        return gzip.compress(text.encode(), mtime=0)

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "weights data") -> "Weights":
        try:
            content = json.loads(gzip.decompress(data))
            version = content["version"]
            if version == 1:
                content |= {name: _named(content, name) for name in _VERSION_1_COLUMNS}
            if version in (1, WEIGHTS_VERSION):
                network = _less_retired(Network.from_json(content["network"]))
                network = network.for_features(FEATURES)
                return cls(
                    network.with_rules(_VERSION_1_RULES) if version == 1 else network,
                    Lexicon.from_json(content["lexicon"]),
                    content["inference"] and Network.from_json(content["inference"]),
                    float(content["threshold"]),
                    float(content["plain_score"]),
                )
        except AcromineError as error:
            raise file_error(name, str(error)) from None
        except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError):
            raise file_error(name, "not a whole weights file from `spacy-acromine train`") from None
        raise file_error(name, f"the weights have format version {version}; upgrade spacy-acromine")


def _less_retired(network: Network) -> Network:
    kept = [index for index, name in enumerate(network.names) if name not in _RETIRED]
    usual = np.array([_RETIRED.get(name, 0) for name in network.names])
    return replace(
        network,
        names=tuple(network.names[index] for index in kept),
        hidden_weights=network.hidden_weights[kept],
        hidden_bias=network.hidden_bias + usual.dot(network.hidden_weights),
    )


def _named(content: dict[str, Any], network: str) -> dict[str, Any]:
    """Give a network of version 1 in today's form."""
    rows, hidden_bias, output_weights, output_bias = content[network]
    return {
        "features": dict(zip(_VERSION_1_COLUMNS[network].split(), rows, strict=True)),
        "hidden_bias": hidden_bias,
        "output_weights": output_weights,
        "output_bias": output_bias,
    }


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
