"""Listing the common English words: `python -m spacy_acromine.training.common_words OUTPUT`."""

import sys
from pathlib import Path
from textwrap import fill

from ..detect.weights import load_weights

# A word that stands in lower case in one document in a thousand is that word first.
_FEWEST_IN_A_MILLION = 985

if __name__ == "__main__":
    frequencies = load_weights().lexicon.frequencies
    words = sorted(word for word, count in frequencies.items() if count >= _FEWEST_IN_A_MILLION)
    Path(sys.argv[1]).write_text(fill(" ".join(words), 100) + "\n", encoding="utf-8")
