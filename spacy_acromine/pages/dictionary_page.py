"""The page of a dictionary. Its senses travel compressed, and are searched in the browser."""

import json
import zlib
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from ..dictionary.entries import DOMAINS
from ..dictionary.layers import KnownSense, Layers
from ..io.document import writable_text
from ..lang.language import get_language
from ..lang.words import with_greek_names
from ..mining.privacy import is_public
from .pages import write_page

_CONTEXT_WORDS = 8
# The words around a single definition say little, and in a dictionary of this many senses they
# would be half of the page.
_LARGE = 20_000


def write_dictionary_page(target: Path, layers: Layers) -> None:
    """Write every sense, with its fields, origins, variants and typical context words."""
    rows, packer = _Rows(layers), zlib.compressobj(9)
    packed = b"".join([*(packer.compress(line.encode()) for line in rows), packer.flush()])
    write_page(
        target,
        "dictionary.html",
        entries=b64encode(packed).decode(),
        sizes=rows.sizes,
        documents=layers.documents,
        lang=rows.language.lang,
        methods=dict.fromkeys(each.info()["method"] for each in layers.dictionaries),
        domains=[(DOMAINS.index(each), each) for each in DOMAINS if each in rows.domains],
        tables={
            "domains": DOMAINS,
            "origins": list(rows.origins),
            "inflects": rows.language.inflects,
        },
    )


class _Rows:
    """A line of JSON for each entry, in the order that dictionary.js reads."""

    def __init__(self, layers: Layers) -> None:
        self.language = layers.language or get_language()
        self.sizes: Counter[str] = Counter()
        self.domains: set[str] = set()
        self.origins: dict[str, int] = {}
        self._layers = layers
        facts = [each.info() for each in layers.dictionaries]
        self._least_count = 2 if sum([each["senses"] for each in facts]) > _LARGE else 0
        # A file that states no such limit may hold the names of its corpus's people.
        self._hides_words = any(
            each["method"] != "import" and "min_documents" not in each["settings"] for each in facts
        )

    def __iter__(self) -> Iterator[str]:
        for entry in self._layers.entries():
            if entry:
                self.sizes.update(short_forms=1, senses=len(entry.senses))
                row = with_greek_names(entry.key), *map(self._sense, entry.senses + entry.synonyms)
                yield (
                    writable_text(json.dumps(row, ensure_ascii=False, separators=(",", ":"))) + "\n"
                )

    def _sense(self, sense: KnownSense) -> tuple[Any, ...]:
        shown = sense.sense
        self.domains.update(shown.domains)
        fields = [
            (
                DOMAINS.index(domain),
                round(100 * (sense.share(domain) or 0)),
                sum([source.count for source in shown.sources if source.domain == domain]),
            )
            for domain in shown.domains
            if domain in DOMAINS
        ]
        origin = self.origins.setdefault(shown.origin, len(self.origins))
        kind = "" if sense.kind == "match" else sense.kind
        variants = [
            # The usual wording, which most variants share a part of, is not written again.
            (
                short if short != sense.short_form else 0,
                long if long != sense.long_form else 0,
                count,
            )
            for short, long, count in (sense.variants if len(sense.variants) > 1 else ())
        ]
        figures = sense.count, round(sense.score, 2), kind, fields, origin
        return sense.short_form, sense.long_form, *figures, variants, self._context(sense)

    def _context(self, sense: KnownSense) -> str:
        ids = sense.profile[0].tolist() if sense.count >= self._least_count else []
        mined = map(self._layers.words.__getitem__, ids)
        own = {word.lower for word in self.language.words(sense.long_form)} if ids else ()
        words = (
            word
            for word in mined
            if word not in own and not (self._hides_words and not is_public(word, self.language))
        )
        return ", ".join(
            islice(dict.fromkeys([*sense.cues, *islice(words, _CONTEXT_WORDS)]), _CONTEXT_WORDS)
        )
