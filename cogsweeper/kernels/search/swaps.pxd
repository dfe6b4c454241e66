cimport cython
from cogsweeper.kernels.counting.counter cimport Counter
from cogsweeper.kernels.counting.field cimport Field
from cogsweeper.kernels.counting.graph cimport Graph

cdef extern from "math.h":
    cpdef double exp(double x)

cdef int MOST_MEMBERS, MOST_OBSERVERS
cdef double NEGLIGIBLE
cdef int WORK_A_STEP
cdef double ROUNDING
cdef int COUNTED

@cython.final
cdef class Swaps:
    cdef Counter counter
    cdef Field field
    cdef Graph graph
    cdef readonly double[::1] risk, relief
    cdef int[::1] sign, balance, banned, listed, members, observers
    cdef int member_count, observer_count
    cdef readonly double log_layouts
    cdef long long work_limit, steps
    cdef bint may_force
    cdef readonly int forced
    cdef readonly list found
    cpdef void note_risks(self) noexcept
    cpdef void find(self, long long budget, bint may_force)
    cdef inline bint _may_join(self, int square) noexcept
    cdef void _try(self, int square, int sign)
    cdef void _shift(self, int square, int change) noexcept
    cdef void _extend(self)
    cdef int _inspect(self) noexcept
    cdef inline bint _has_a_number(self, int square) noexcept
    cdef void _try_neighbours(self, int centre, int sign)
    cdef void _weigh(self)
    cdef void _add_relief(self, int square, double chance) noexcept
    cdef double _count_one_side(self) except -1.0
