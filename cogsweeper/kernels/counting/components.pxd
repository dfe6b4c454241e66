cimport cython
from cogsweeper.kernels.counting.field cimport Field
from cogsweeper.kernels.counting.frontier cimport Frontier

cdef int KEY_BITS
cdef double LARGEST_COUNT
cdef int FIRST_STATES, FIRST_EDGES, FIRST_CELLS, FEW_BUCKETS, WORK_AN_EDGE
cdef int COUNTED, IMPOSSIBLE, OVER_BUDGET

@cython.final
cdef class Components:
    cdef Frontier frontier
    cdef Field field
    cdef int row, states, edges, cells, layer
    cdef long long bits_in_use, unit, work, budget
    cdef int[::1] room, need, shift, first_edge, last_state, fewest, most, offset, next_in_bucket, bucket
    cdef int[::1] source, target, placed
    cdef long long[::1] key, mask
    cdef double[::1] ways, mined, clear, split, forward, backward
    cdef int run(self, long long budget) except -2
    cdef int _sweep(self, int component) except -2
    cdef inline long long _mask(self, int clue) noexcept
    @cython.locals(closed=cython.longlong)
    cdef bint _assign_bits(self, int group) noexcept
    cdef void _extend(self, int group)
    cdef inline void _link(self, int state, int mines, long long key, int buckets) noexcept
    cdef void _reserve(self, int more)
    cdef void _allot_cells(self)
    cdef void _count_forward(self, int group) noexcept
    cdef void clear_backward(self) noexcept
    cdef void count_backward(self) noexcept
    cdef inline double _pass_back(self, int edge, double ways) noexcept
