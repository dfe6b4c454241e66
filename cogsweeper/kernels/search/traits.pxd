cimport cython
from cogsweeper.kernels.counting.counter cimport Counter
from cogsweeper.kernels.counting.field cimport Field
from cogsweeper.kernels.counting.frontier cimport Frontier
from cogsweeper.kernels.counting.graph cimport Graph

cdef extern from "math.h":
    cpdef double floor(double x)
    cpdef double log(double x)

@cython.final
cdef class Traits:
    cdef Counter counter
    cdef Field field
    cdef Graph graph
    cdef Frontier frontier
    cdef int[::1] pool, mark, reachable
    cdef double[::1] risk, least_risk, safest, promising
    cdef readonly double[::1] values
    cdef readonly int pool_size, written, doubtful, free
    cdef int near, near_interior
    cdef double near_mines, near_clear, near_spread
    cpdef void gather(self) noexcept
    cpdef void read(self) noexcept
    cpdef int likely_move(self) noexcept
    cdef inline void _put(self, double value) noexcept
    cdef void _read_size(self) noexcept
    cdef inline void _look_around(self, int square) noexcept
    cdef inline bint _looks_dead(self, int square) noexcept
    cdef void _read_free_squares(self) noexcept
    cdef int _claim_neighbours(self, int square) noexcept
    @cython.locals(living=cython.bint)
    cdef void _read_guesses(self) noexcept
    cdef void _read_interior(self) noexcept
    cdef inline void _rank_risk(self, double risk) noexcept
    cdef inline void _rank_promise(self, double risk, double opening) noexcept
    cdef void _read_components(self) noexcept
    cdef void _read_pairs(self) noexcept
    cdef double _unwitnessed(self, int one, int other) noexcept
