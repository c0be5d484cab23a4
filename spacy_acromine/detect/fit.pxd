cimport cython
from .alignment cimport Link
from .candidates cimport Candidate, Context
from .forms cimport Giver

@cython.final
cdef class Fit:
    cdef dict features
    cdef int unmatched, silent, aliased, moved, lacking

    @cython.locals(size=int, count=int, first=int, silent_functions=int)
    cdef _describe(self, Context context, Candidate candidate, lexicon)

    @cython.locals(
        starts="int *", link=Link, word=Giver, odds=double, place=int, previous=int, letter=int
    )
    cdef int _describe_links(self, Context context, Candidate candidate, lexicon)

    @cython.locals(index=int, letter=Py_UCS4, digits=int)
    cdef bint _describe_unmatched(self, Context context)

    @cython.locals(word=Giver, spelling=str, index=int, letter=int, place=int)
    cdef _match_out_of_order(self, Context context)

    @cython.locals(word=Giver, index=int, silent_odds=double, strangest=double)
    cdef int _describe_silence(self, Context context, int first, int last_giver)
