cimport cython

cdef unsigned long long MULTIPLIER, WORD_MASK

@cython.final
cdef class Numbering:
    cdef readonly int width, count
    cdef int last_bucket
    cdef long long[::1] words, row
    cdef int[::1] buckets
    cdef int number(self) noexcept
    @cython.locals(mixed=cython.ulonglong, word=cython.ulonglong)
    cdef inline int _first_bucket(self) noexcept
    @cython.locals(i=cython.int)
    cdef inline bint _is_row(self, int number) noexcept
