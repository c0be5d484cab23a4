"""A manuscript as one text: its files in reading order, with its acronyms' calls written out."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ..errors import AcromineError, ErrorHandler, file_error, logger, stop
from ..io.corpus import Corpus
from ..io.document import ReadOptions
from ..lang.language import get_language
from ..text.edits import OPAQUE, Edit, Rewrite
from ..text.parts import NEXT_FILE
from ..text.view import clean_view
from .directives import Call, Declaration, Include, Role, Shown
from .project import File, Project, is_source, whole_file

# Typesetters give up long before this, and so would Python.
_DEEPEST_INCLUDE = 100
_QUOTED = 60
_UNPRINTED = re.compile(f"[{{}}{OPAQUE}]")
# The clean view would hide `$NO_x$` as a formula.
_FORMULA_MARK = re.compile(r"(?<!\\)[$_^]")


class Place(NamedTuple):
    """Lines and columns count from 1. In Word or XML a line is a paragraph."""

    file: File
    line: int
    column: int


class Acronym(NamedTuple):
    """A declaration, with its forms as they are printed."""

    key: str
    short_form: str
    long_form: str
    offset: int
    is_borrowed: bool


class Called(NamedTuple):
    """A call, by its place in the manuscript's text."""

    start: int
    end: int
    key: str
    shows: Shown
    acronym: Acronym | None


class _Piece(NamedTuple):
    file: File
    start: int
    # Words as the file has them, or what stands for some at `start`.
    content: str | Edit | Call | Declaration
    role: Role


class Manuscript:
    """`text` is what a reader gets to see, with the markup of its words left in."""

    def __init__(self, pieces: list[_Piece], shared: Mapping[str, Acronym]) -> None:
        self._pieces = pieces
        self._line_starts: dict[File, list[int]] = {}
        declared: dict[str, tuple[Declaration, File]] = {}
        # A document's own declaration outranks its project's.
        for piece in sorted(pieces, key=lambda each: each.role is Role.BORROWED):
            if isinstance(piece.content, Declaration):
                declared.setdefault(piece.content.key, (piece.content, piece.file))
        self._declared = declared
        self._shared = shared
        self._short_forms = {key: each.short_form for key, each in shared.items()} | {
            key: _printed(each.short_form) for key, (each, _) in declared.items()
        }
        self._starts = [0]
        texts = list(map(self._text_of, pieces))
        for text in texts:
            self._starts.append(self._starts[-1] + len(text))
        self.text = "".join(texts)
        self.declarations = list(self._acronyms())
        self.calls = list(self._calls())

    @classmethod
    def of_text(cls, text: str, id: str = "") -> "Manuscript":
        return cls([_Piece(File(Path(), id, id, text), 0, text, Role.PRINTED)], {})

    def place(self, offset: int) -> Place:
        index = bisect_right(self._starts, offset, hi=len(self._pieces)) - 1
        file, start, content, _ = self._pieces[index]
        start += offset - self._starts[index] if isinstance(content, str) else 0
        if file not in self._line_starts:
            self._line_starts[file] = [0, *(end.end() for end in re.finditer("\n", file.text))]
        line = bisect_right(self._line_starts[file], start) - 1
        return Place(file, file.first_line + line, start - self._line_starts[file][line] + 1)

    def words_around(self, offset: int) -> str:
        """Quote enough of a paragraph to search for a place by."""
        before = self.text[max(0, offset - _QUOTED) : offset].rpartition("\n")[2]
        after = self.text[offset : offset + _QUOTED // 2].partition("\n")[0]
        if len(before) == _QUOTED:
            before = "…" + before.partition(" ")[2]
        if len(after) == _QUOTED // 2:
            after = (after.rpartition(" ")[0] or after) + "…"
        return before + after

    def _key(self, call: Call) -> str | None:
        """Give the declared key that a call names. In Typst, `@Key` starts a sentence."""
        keys = [call.key, call.key[:1].lower() + call.key[1:]][: 1 + call.is_doubtful]
        return next((key for key in keys if key in self._short_forms), None)

    def _text_of(self, piece: _Piece) -> str:
        content = piece.content
        if isinstance(content, str | Edit):
            return content if isinstance(content, str) else content.text
        # What prints nothing still needs a place.
        if isinstance(content, Declaration) or _shown(content, piece.role) == "nothing":
            return " "
        return self._short_forms.get(self._key(content) or "") or OPAQUE

    def _acronyms(self) -> Iterator[Acronym]:
        for (file, _, declaration, role), offset in zip(self._pieces, self._starts, strict=False):
            if isinstance(declaration, Declaration):
                short_form = _printed(declaration.short_form)
                long_form = _printed(self._with_inner_calls(declaration.long_form, file))
                yield Acronym(declaration.key, short_form, long_form, offset, role is Role.BORROWED)

    def _with_inner_calls(self, long_form: str, file: File) -> str:
        edits = []
        for call in file.scan(long_form) if file.scan and re.search(r"[\\@#]", long_form) else ():
            if isinstance(call, Call) and (key := self._key(call)) in self._declared:
                inner = self._declared[key or ""][0]
                words = inner.long_form if call.shows == "long" else inner.short_form
                edits.append(Edit(call.start, call.end, words))
        return Rewrite(long_form, edits).text

    def _calls(self) -> Iterator[Called]:
        ranked = sorted(self.declarations, key=lambda each: each.is_borrowed)
        acronyms = {**self._shared, **{each.key: each for each in reversed(ranked)}}
        for index, (_, _, call, role) in enumerate(self._pieces):
            if isinstance(call, Call) and ((key := self._key(call)) or not call.is_doubtful):
                start, end = self._starts[index : index + 2]
                yield Called(start, end, call.key, _shown(call, role), acronyms.get(key or ""))


def _shown(call: Call, role: Role) -> Shown:
    return call.shows if role is Role.PRINTED else "nothing"


def _printed(markup: str) -> str:
    plain = " ".join(_FORMULA_MARK.sub("", markup).replace("~", " ").split())
    words = clean_view(plain, get_language()).text
    return " ".join(_UNPRINTED.sub("", words).split()) or plain


def read_manuscripts(
    corpus: Corpus, *, together: bool = False, for_list: bool = False, listed_in: Path | None = None
) -> Iterator[Manuscript]:
    """Yield a manuscript for each document, or one for all. An included input counts only there.

    For a list, a document may call what another declares, and the file that the list goes to
    is not read, so that old entries drop out.
    """
    inputs = {path.resolve() for path in corpus.paths if is_source(path)}

    def reader(on_error: ErrorHandler | None = None) -> _Reader:
        return _Reader(inputs, corpus.options, together, listed_in, on_error)

    sources = {path: list(_files(corpus, path)) for path in corpus.paths if is_source(path)}
    included: set[Path] = set()
    shared: dict[str, Acronym] = {}
    for file in chain.from_iterable(sources.values()) if len(sources) > 1 else ():
        if file.scan and file.real_path not in included:
            pieces = reader(on_error=lambda error: None).pieces(file)
            if for_list:
                shared |= {each.key: each for each in Manuscript(pieces, {}).declarations}
            own = {each.file.real_path for each in pieces if each.role is not Role.BORROWED}
            included |= own - {file.real_path}
    files = (
        file
        for path in corpus.paths
        for file in (sources[path] if path in sources else _files(corpus, path))
        if not (file.scan and file.real_path in included)
    )
    if together:
        yield Manuscript(list(chain.from_iterable(map(reader().pieces, files))), shared)
    else:
        yield from (Manuscript(reader().pieces(file), shared) for file in files)


def _files(corpus: Corpus, path: Path) -> Iterator[File]:
    documents = iter(Corpus([path], corpus.options))
    first_two = list(islice(documents, 2))
    for id, text in chain(first_two, documents):
        if corpus.options.format == "lines":
            yield File(path, str(path), id, text, int(id.rpartition(":")[2]))
        elif first_two[1:]:
            yield File(path, f"{path}[{id}]", id, text)
        else:
            yield whole_file(path, id, text)


class _Reader:
    """Follows the includes of one manuscript, and reads no file twice."""

    def __init__(
        self,
        inputs: set[Path],
        options: ReadOptions,
        is_whole: bool,
        output: Path | None,
        on_error: ErrorHandler | None,
    ) -> None:
        self._inputs = inputs
        self._options = options
        # Whether the inputs are all that may call a project's acronyms.
        self._is_whole = is_whole
        self._output = output
        self._warn = on_error or (lambda error: logger.warning("%s", error))
        self._fail = self._warn if on_error or options.skip_errors else stop
        self._roles: dict[Path, Role] = {}

    def pieces(self, main: File) -> list[_Piece]:
        pieces = []
        if main.scan is None:
            pieces.append(_Piece(main, 0, main.text, Role.PRINTED))
        else:
            project = Project(main, self._inputs, self._options)
            for file in project.settings():
                role = Role.LOADED if self._is_whole else Role.BORROWED
                pieces += self._walk(project, [file], role, is_optional=False)
            pieces += self._walk(project, [main], Role.PRINTED, is_optional=False)
        ending = Edit(0, 0, f"\n\n{NEXT_FILE}\n\n" if self._is_whole else "")
        return [*pieces, _Piece(main, len(main.text), ending, Role.PRINTED)]

    def _walk(
        self, project: Project, trail: list[File], role: Role, is_optional: bool
    ) -> Iterable[_Piece]:
        """Yield the pieces of the last file of a trail of includes."""
        file = trail[-1]
        known_as = self._roles.get(file.real_path)
        if known_as is not None and known_as >= role:
            return
        self._roles[file.real_path] = role
        position = 0
        yield _Piece(file, 0, "", role)
        for directive in file.directives:
            is_hidden = directive.start < position
            own = min(role, Role.LOADED) if is_hidden else role
            if own is Role.PRINTED:
                yield _Piece(file, position, file.text[position : directive.start], own)
            position = max(position, directive.end)
            if isinstance(directive, Include):
                include = directive._replace(
                    role=min(own, directive.role), is_optional=is_optional or directive.is_optional
                )
                yield from self._follow(project, trail, include)
            elif isinstance(directive, Declaration):
                if known_as is None:
                    yield _Piece(file, directive.start, directive, own)
            elif own is Role.PRINTED or (isinstance(directive, Call) and own is Role.LOADED):
                yield _Piece(file, directive.start, directive, own)
        if role is Role.PRINTED:
            yield _Piece(file, position, file.text[position:], role)

    def _follow(self, project: Project, trail: list[File], include: Include) -> Iterable[_Piece]:
        parent = trail[-1]
        if self._output and project.may_name(include, parent, self._output):
            return
        try:
            file = project.included(include, parent)
            real_paths = [each.real_path for each in trail]
            if file.real_path in real_paths:
                # A chapter may borrow from the main file that includes it.
                if include.role is Role.BORROWED:
                    return
                circle = [*trail[real_paths.index(file.real_path) :], file]
                names = " -> ".join(each.name for each in circle)
                raise AcromineError(f"the files include each other in a circle: {names}.")
            if len(trail) > _DEEPEST_INCLUDE:
                raise AcromineError(f"includes are nested more than {_DEEPEST_INCLUDE} deep.")
        except AcromineError as cause:
            if not include.is_optional:
                line = parent.text.count("\n", 0, include.start) + 1
                report = self._fail if include.role is Role.PRINTED else self._warn
                report(file_error(parent.path, str(cause), line))
            return
        gap = [_Piece(parent, include.start, Edit(0, 0, "\n\n"), include.role)]
        yield from gap * (include.role is Role.PRINTED)
        is_optional = include.is_optional and include.role is not Role.PRINTED
        yield from self._walk(project, [*trail, file], include.role, is_optional)
        yield from gap * (include.role is Role.PRINTED)
