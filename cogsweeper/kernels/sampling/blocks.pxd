cimport cython

cdef int CLUES_FIRST_EXCEPT_ONE_IN

@cython.final
cdef class Xorshift:
    cdef long long _a, _b, _c, _d, _word
    @cython.locals(mixed=cython.longlong)
    cdef double real(self) noexcept
    cdef int below(self, int limit) noexcept

@cython.final
cdef class Blocks:
    cdef Xorshift _rng
    cdef int[::1] _scope_start, _scopes, _member_start, _members, near, order, _unplaced, _started
    cdef long long[::1] _seen, _scope_seen
    cdef long long _stamp, work
    cdef int size, _clues
    cdef public int fixed
    cdef void _search_outwards(self, int wanted, int scope_count) noexcept
    cdef void grow(self, int centre, int wanted) noexcept
    cdef void _add(self, int scope, int wanted) noexcept
    cdef void arrange(self, int size) noexcept
    cdef int _place(self, int square, int turn, int started) noexcept
