cimport cython

@cython.final
cdef class Dice:
    cdef long long _a, _b, _c, _d, _word
    @cython.locals(mixed=cython.longlong)
    cdef double real(self) noexcept
    cdef int below(self, int limit) noexcept

@cython.final
cdef class Blocks:
    cdef Dice _dice
    cdef int[::1] _tie_start, _ties, _member_start, _members, near, order, _unplaced, _started
    cdef long long[::1] _seen, _tie_seen
    cdef long long _stamp, work
    cdef int size, _clues
    cdef public int held
    cdef void _spread(self, int wanted, int ties) noexcept
    cdef void grow(self, int seed, int wanted) noexcept
    cdef void _add(self, int tie, int wanted) noexcept
    cdef void arrange(self, int size) noexcept
    cdef int _place(self, int square, int turn, int started) noexcept
