"""What a mining run was asked to do."""

from dataclasses import dataclass
from math import isfinite
from numbers import Real
from typing import Any

from ..detect.weights import Weights
from ..dictionary.entries import check_domain
from ..errors import AcromineError
from ..lang.language import KEY_VERSION, Language
from .privacy import FEWEST_DOCUMENTS

PAPER_METHODS = ("pm+sh", "pm", "cv+sh", "fq+sh", "sh")
METHODS = ("default", *PAPER_METHODS)
THRESHOLD = 4.0
# Raise this when the scan writes anything else, new sites included: kept scans are then redone.
SCAN_FORMAT = 3


@dataclass(frozen=True)
class Settings:
    method: str
    threshold: float
    language: Language
    # None stands for the built-in weights, which each worker loads for itself.
    weights: Weights | None = None
    # Scan for this short key alone.
    only_key: str | None = None
    domain: str | None = None

    def __post_init__(self) -> None:
        if self.domain is not None:
            check_domain(self.domain)
        if self.method not in METHODS:
            raise AcromineError(
                f"Unknown method {self.method!r}. Use one of: {', '.join(METHODS)}."
            )
        if not (
            isinstance(self.threshold, Real) and isfinite(self.threshold) and self.threshold >= 0
        ):
            raise AcromineError(
                f"The threshold must be a number, 0 or more, not {self.threshold!r}."
            )
        if self.weights is not None and self.method != "default":
            raise AcromineError(
                f"The method {self.method!r} uses no weights. Leave them out, or use 'default'."
            )

    def of_dictionary(self) -> dict[str, Any]:
        """Give the settings that a dictionary records."""
        return {
            "threshold": float(self.threshold),
            "own_weights": self.weights is not None,
            "min_documents": FEWEST_DOCUMENTS,
        } | ({"domain": self.domain} if self.domain else {})

    def of_scan(self) -> dict[str, Any]:
        """Give the settings that scan files depend on. The others may change between runs."""
        return {
            "format": SCAN_FORMAT,
            "sites": "default" if self.method == "default" else "paper",
            "lang": self.language.lang,
            "function_words": sorted(self.language.function_words),
            "normaliser_version": KEY_VERSION,
            "only_key": self.only_key,
        }
