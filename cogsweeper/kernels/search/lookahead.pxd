cimport cython
from cogsweeper.kernels.counting.counter cimport Counter
from cogsweeper.kernels.counting.field cimport Field
from cogsweeper.kernels.search.swaps cimport Swaps
from cogsweeper.kernels.search.traits cimport Traits
from cogsweeper.kernels.search.valuation cimport Valuation

cdef extern from "math.h":
    cpdef double exp(double x)
    cpdef double log(double x)

cdef int MOST_MOVES
cdef double NEGLIGIBLE, NEGLIGIBLE_LATER, OUT_OF_WORK
cdef double ROUNDING, LEAST_CHANCE
cdef int COUNTED, IMPOSSIBLE, OVER_BUDGET

@cython.final
cdef class Lookahead:
    cdef Counter counter
    cdef Field field
    cdef readonly Swaps swaps
    cdef readonly Traits traits
    cdef Valuation valuation
    cdef int breadth
    cdef double routine, least_chance, negligible_later, likeliest
    cdef long long work_limit
    cdef int[::1] rivals
    cdef double[::1] rival_safety
    cdef public list ends, shares
    cdef readonly double[::1] chance_of
    cdef readonly int numbers
    cdef readonly double progress, freed, opening, information, next_risk, second_risk, worth
    cpdef void begin(self) noexcept
    cpdef bint examine(self, int square, Valuation valuation, double least_chance, long long work_limit) except -1
    cdef double _probe(self, int square, double safety, double log_layouts, double line, double survival, int moves) except -2.0
    cdef inline double _negligible_chance(self, int moves) noexcept
    cdef int _suppose(self, int square, int number, double survival) except -2
    @cython.locals(is_likely=cython.bint)
    cdef double _go_on(self, double line, double survival, int moves) except -2.0
    @cython.locals(goes_on=cython.bint)
    cdef double _best_move(self, int count, double log_layouts, double line, double survival, int moves) except -2.0
    cdef double _end_line(self, double survival) except -2.0
    cdef inline void _drop_ends(self, Py_ssize_t first, Py_ssize_t end)
    cdef inline void _scale_shares(self, Py_ssize_t first, double factor)
    cdef void _measure(self, int number, double chance) noexcept
