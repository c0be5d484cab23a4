cimport cython
from .alignment cimport Aligner, Link
from .forms cimport Giver, Taker

cdef int _MOST_WORDS, _BEAM, _PATIENCE, _LOWEST_GAIN_PER_LETTER, _NONE

@cython.final
cdef class Candidate:
    cdef int start, first, rank, gain
    cdef Link link
    cdef bint is_anchored

@cython.final
cdef class Context:
    cdef object site
    cdef Taker taker
    cdef list words, offsets, written, gaps
    cdef bint is_complete, has_brackets
    cdef int bracketed

    @cython.locals(
        text=str, parts=list, giver=Giver, allowed=int, index=int, offset=int, floor=int, gap=str
    )
    cdef _read_words(self, givers, int reach)

    @cython.locals(each=Candidate, favoured=int, floor=int)
    cdef list candidates(self, int attested, known)

    @cython.locals(
        aligner=Aligner, word=Giver, spelling=str, gap=str, first=int, cost=int, gain=int, rank=int,
        start=int, latest_start=int, compound_gain=int, best_gain=int, starts_compound=bint,
    )
    cdef list _aligned(self, int favoured)

cdef bint _has_two_initials(Link link)
cdef bint _has_space(str gap)
