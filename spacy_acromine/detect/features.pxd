cimport cython
from .candidates cimport Candidate, Context
from .fit cimport Fit
from .forms cimport Giver, Taker

cdef dict _BLANK

@cython.final
cdef class Option:
    cdef readonly int start, lacking
    cdef readonly dict features

@cython.final
cdef class Describer:
    cdef readonly object takers, givers
    cdef object _language, _lexicon, _never_first

    @cython.locals(taker=Taker, context=Context, candidate=Candidate, fit=Fit, fits=list)
    cpdef list options(self, query)

@cython.locals(last=Giver, repeats=int)
cdef dict _describe_site(Context context)

@cython.locals(word=Giver, before=Giver, gap=str, is_attached=bint, is_beside=bint)
cdef _describe_edges(Context context, int first, dict features)

@cython.locals(word=Giver, phrase=str, short_form=str, written=list)
cdef _describe_phrase(Context context, int first, dict features)

@cython.locals(candidate=Candidate, fit=Fit, best_gain=int, fewest=int, behind=int)
cdef _describe_rivalry(list candidates, list fits)

cdef bint _is_ruled_out(Context context, Fit fit, int length)
