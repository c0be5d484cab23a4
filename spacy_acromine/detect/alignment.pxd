cimport cython
from .forms cimport Giver, Taker

cdef int _INITIAL, _JOINT, _ADJACENT, _INNER, _HEADLESS, _FUNCTION_WORD, _CASE, _UNMATCHED
cdef int _OPENING_TOLERANCE, _TOLERANCE, _IMPOSSIBLE

@cython.final
@cython.no_gc
cdef class Link:
    cdef readonly int word, place, first, end
    cdef readonly str spelling
    cdef readonly Link following

@cython.final
cdef class Aligner:
    cdef readonly int gain
    cdef readonly Link link
    cdef readonly bint is_anchored
    cdef Taker _taker
    cdef int _skipped
    cdef int[31] _gains
    cdef list _links

    cpdef take(self, Giver giver, int word, int skip_cost)

    @cython.locals(
        gains="int *", starts="int *", best=Link, link=Link, spelling=str, letter=Py_UCS4,
        first=int, end=int, place=int, last=int, following=int, gain=int, total=int, best_gain=int,
    )
    cdef _offer(self, Giver giver, int word, int skip_cost)
