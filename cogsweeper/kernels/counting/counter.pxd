cimport cython
from cogsweeper.kernels.counting.field cimport Field
from cogsweeper.kernels.counting.frontier cimport Frontier
from cogsweeper.kernels.counting.components cimport Components

cdef extern from "math.h":
    cpdef double exp(double x)
    cpdef double log(double x)

cdef double LEAST_WEIGHT, LEAST_TRUSTED_TOTAL, ALMOST_ONE
cdef long long QUICK_WORK
cdef int QUICK_WORK_A_CLUE, MOST_ORDERS, ORDERING_WORK_A_SQUARE, WORK_A_COUNT, TILT_BISECTIONS
cdef double STEEPEST_TILT
cdef int COUNTED, IMPOSSIBLE, OVER_BUDGET

cdef double _kept_from_underflow(double weight) noexcept
cdef double _probability(double mined, double clear) noexcept

@cython.final
cdef class Counter:
    cdef readonly Field field
    cdef readonly Frontier frontier
    cdef Components components
    cdef public long long budget, work
    cdef readonly int interior
    cdef int spare
    cdef readonly double interior_risk, log_layouts
    cdef double tilt
    cdef int[::1] first_share, first_prefix, reach
    cdef double[::1] group_risk, share, rest, prefix, log_factorials
    cpdef int count(self) except -2
    cpdef double risk(self, int square) noexcept
    @cython.locals(previous=double, shared=object)
    cpdef list risks(self)
    cpdef int settle(self) noexcept
    @cython.locals(allowed=cython.longlong, spent=cython.longlong)
    cdef int _count_in_a_good_order(self) except -2
    @cython.locals(work=cython.longlong)
    cdef int _lay_out(self) except -2
    cdef double _combine(self) noexcept
    cdef double _fill_share(self, int c) noexcept
    cdef void _multiply_in(self, int c) noexcept
    cdef double _fill_rest(self) noexcept
    cdef double _log_factorial(self, int number) noexcept
    cdef void _choose_tilt(self) noexcept
    cdef void _weigh_interior(self) noexcept
    cdef void _weigh_components(self, double total) noexcept
    cdef double _others(self, int c, int k) noexcept
    cdef void _fold_into_rest(self, int c) noexcept
