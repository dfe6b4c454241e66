cimport cython

cdef class WholeBoardRule:
    cdef int[::1] _mine, _queue
    cdef long long[::1] _seen
    cdef int _size
    cdef long long _stamp, work
    cdef bint holds(self, int[::1] changed, int count) except -1

cdef class Connection(WholeBoardRule):
    cdef int[::1] _start, _around, _edge
    cdef int _member
    cdef bint _to_edge, _loops
    cdef bint holds(self, int[::1] changed, int count) except -1
    cdef bint _group_obeys(self, int first) noexcept

cdef class Tiling(WholeBoardRule):
    cdef int[::1] _start, _partners, _taken
    cdef int _others, _most_trials, _trials
    cdef readonly long long given_up
    cdef bint holds(self, int[::1] changed, int count) except -1
    @cython.locals(ways=double)
    cdef double ways(self, int[::1] mines, int count) noexcept
    @cython.locals(ways=int)
    cdef int _count_tilings(self, int first, int enough) noexcept
    cdef inline bint _is_free(self, int piece) noexcept
    @cython.locals(ways=int)
    cdef int _cover(self, int turn, int found, int enough) noexcept
    cdef void _mark(self, int square, int piece, int taken) noexcept

cdef class Conditions(WholeBoardRule):
    cdef int[::1] _start, _touching, _costs
    cdef object _test
    cdef bint holds(self, int[::1] changed, int count) except -1
