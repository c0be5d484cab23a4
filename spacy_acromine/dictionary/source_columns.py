"""The optional columns of a table of pairs: domain, share, context, origin and concept."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..errors import file_error, logger
from ..io.document import writable_text
from ..io.tables import unguard
from ..lang.words import WORD
from .entries import DOMAINS, Sense, Source
from .pair_table import Pair

_SHARE = re.compile(r"(\d+(?:\.\d*)?(?:e[+-]?\d+)?|\.\d+) ?(%?)", re.IGNORECASE)
_NO_SHARE = ("", "-", "na", "n/a", "nan", "null")


class SourceCells(NamedTuple):
    """What a row says of where its sense is used. None stands for a column that is not there."""

    domains: tuple[str, ...] | None
    share: float | None
    context: str
    origin: str
    concept: str | None

    def sources(self, plain: Source) -> tuple[Source, ...]:
        """Give a source for each domain. `plain` has what the cells leave unsaid."""
        source = plain._replace(
            origin=self.origin or plain.origin, share=self.share, context=self.context
        )
        return tuple(source._replace(domain=each) for each in self.domains or [plain.domain])

    def edit(self, sense: Sense) -> tuple[Source, ...]:
        """Give an exported sense's sources, with what the row has changed."""
        sources = sense.sources
        if self.domains is not None:
            kept = [each for each in sources if each.domain in ("", *self.domains)]
            model = sources[0]._replace(domain="", share=None, count=0)
            added = [each for each in self.domains if each not in sense.domains]
            sources = (*kept, *(model._replace(domain=each) for each in added)) or (model,)
        origin = self.origin if self.origin != sense.origin else ""
        return tuple(
            each._replace(
                origin=origin or each.origin,
                share=each.share if self.share is None else self.share,
                context=self.context or each.context,
            )
            for each in sources
        )


def read_source_cells(pairs: Sequence[Pair], table: Path) -> list[SourceCells]:
    shares = _shares(pairs, table)
    # Tables have such a column for their own ends too, so other values are no error.
    unknown: dict[str, int] = {}
    rows = []
    for pair, share in zip(pairs, shares, strict=True):
        domains, cell = None, _text(pair, "domain", "domains")
        if cell is not None:
            names = dict.fromkeys(WORD.findall(cell.lower()))
            domains = tuple(name for name in names if name in DOMAINS)
            if len(domains) < len(names):
                unknown.setdefault(cell, pair.line)
        context = " ".join(WORD.findall((_text(pair, "context") or "").lower()))
        origin = _text(pair, "origin") or ""
        rows.append(SourceCells(domains, share, context, origin, _text(pair, "concept")))
    for cell, line in list(unknown.items())[:1]:
        notice = f"{cell[:40]!r} is not a domain. All but these are left out: {', '.join(DOMAINS)}."
        logger.warning("%s", file_error(table, notice, line))
    return rows


def _shares(pairs: Sequence[Pair], table: Path) -> list[float | None]:
    """Read percentages, or fractions if no bare number is above 1."""
    numbers: list[tuple[float, bool] | None] = []
    for pair in pairs:
        cell = _text(pair, "share") or ""
        match = _SHARE.fullmatch(cell.replace(",", "."))
        if cell.lower() not in _NO_SHARE and not (match and float(match[1]) <= 100):
            cause = f"the share must be a percentage from 0 to 100, not {cell[:40]!r}."
            raise file_error(table, cause, pair.line)
        numbers.append((float(match[1]), bool(match[2])) if match else None)
    are_percentages = any(each and each[0] > 1 and not each[1] for each in numbers)
    return [
        round(each[0] / (100 if each[1] or are_percentages else 1), 4) if each else None
        for each in numbers
    ]


def _text(pair: Pair, *names: str) -> str | None:
    for name in names:
        if name in pair.cells:
            cell = pair.cells[name]
            # Data frames write a missing value as NaN, which alone differs from itself.
            parts = (
                cell if isinstance(cell, list) else [] if cell is None or cell != cell else [cell]
            )
            return " ".join(unguard(writable_text(" ".join(map(str, parts)))).split())
    return None
