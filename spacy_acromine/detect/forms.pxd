cimport cython

cdef int _SKIP_SLIGHT, _COMPOUND

@cython.final
cdef class Taker:
    cdef readonly str letters
    cdef int[30] starts
    cdef frozenset wanted
    cdef list words
    cdef bint is_plural, is_unit, is_roman
    cdef dict shape

@cython.final
cdef class Giver:
    cdef readonly str letters
    cdef str offers
    cdef tuple spellings, joints
    cdef bint is_function, may_open, is_slight, is_capitalised, is_compound
    cdef int skip_cost
    cdef object _lexicon, _odds
    cdef odds(self)

@cython.locals(place=int)
cdef tuple _joints(str text)

@cython.locals(written=str, letters=str, starts=list, previous=Py_UCS4, character=Py_UCS4)
cdef tuple _letters(str stem)
