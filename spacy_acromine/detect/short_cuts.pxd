cimport cython

@cython.locals(context=str, word=str, letter=Py_UCS4, place=int)
cdef bint _is_well_known(query, int start, str letters)

@cython.locals(letters=str, words=list, written=str, word=str, rival=str, size=int, start=int)
cdef int _start_of_initials(str context, form, language)

@cython.locals(letters=str, nearby=str, initials=str)
cdef bint _is_nearly_spelt(site, language)
