cimport cython
from cogsweeper.kernels.counting.counter cimport Counter
from cogsweeper.kernels.counting.field cimport Field
from cogsweeper.kernels.counting.graph cimport Graph
from cogsweeper.kernels.search.network cimport NeuralNetwork
from cogsweeper.kernels.search.swaps cimport Swaps
from cogsweeper.kernels.search.traits cimport Traits

cdef extern from "math.h":
    cpdef double exp(double x)
    cpdef double log(double x)

cdef double NEGLIGIBLE

@cython.final
cdef class Lookahead:
    cdef Counter counter
    cdef Field field
    cdef Graph graph
    cdef public NeuralNetwork network
    cdef readonly Swaps swaps
    cdef readonly Traits traits
    cdef readonly int[::1] group_of
    cdef readonly double[::1] chance_of
    cdef readonly int numbers
    cdef readonly double progress, freed, opening, information, next_risk, second_risk, outlook
    cpdef void begin(self) noexcept
    cpdef list shortlist(self, double margin)
    cdef double _rough_opening(self, int square) noexcept
    cdef bint _is_enclosed(self, int square) noexcept
    cdef bint _is_in_covered_clue(self, int other, int square) noexcept
    cdef bint _covers(self, int square, int clue) noexcept
    cdef inline bint _sees(self, int square, int other) noexcept
    @cython.locals(kind=cython.longlong, code=cython.longlong)
    cdef long long _kind(self, int square) noexcept
    cpdef bint examine(self, int square) except -1
    cpdef int suppose(self, int square, int number) except -2
    cdef void _add_outcome(self, double chance) noexcept
