cimport cython

cdef int TAKEN_OUT
cdef int FAILS, HOLDS, ALL_CASES

cdef int _rise(int weight, int mine) noexcept

@cython.final
cdef class Sums:
    cdef int[::1] _link_start, _link_sum, _link_weight, _low, _high, _constant_until, _state_id
    cdef long long[::1] _salt
    cdef double[::1] _weight
    cdef long long key
    @cython.locals(key=cython.longlong, factor=double, rise=int, low=int, high=int, was_open=bint)
    cdef double put(self, int square, int mine) noexcept
    @cython.locals(rise=int)
    cdef void take(self, int square, int mine) noexcept
    cdef int cost(self, int square) noexcept

@cython.final
cdef class CaseLists:
    cdef int[::1] _link_start, _link_list, _word_start, _entry_start, _entry_square, _allows
    cdef long long[::1] _salt
    cdef double[::1] _failure_weight
    cdef int[::1] mine
    cdef long long key, work
    cdef double put(self, int square, int value) noexcept
    @cython.locals(digest=cython.longlong, alive=cython.longlong, met=int)
    cdef long long _read(self, int fact) noexcept
