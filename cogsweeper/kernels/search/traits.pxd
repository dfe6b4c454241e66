cimport cython
from cogsweeper.kernels.counting.counter cimport Counter
from cogsweeper.kernels.counting.field cimport Field
from cogsweeper.kernels.counting.frontier cimport Frontier
from cogsweeper.kernels.counting.graph cimport Graph

cdef extern from "math.h":
    cpdef double floor(double x)

cdef double RIVAL_SHARE
cdef double OPENING_BONUS, NEXT_GUESS_RISK, ALMOST_HALF, ROUNDING
cdef int EDGE_NEIGHBOURS, CORNER_NEIGHBOURS, MOST_NEIGHBOURS_OF_PAIR, THROUGH_INTERIOR, BY_FREE_SQUARE

@cython.final
cdef class Traits:
    cdef Counter counter
    cdef Field field
    cdef Graph graph
    cdef Frontier frontier
    cdef int[::1] pool, waiting, mark, marked, reachable
    cdef double[::1] risk, least_risk, safest, least_costs, move_scores
    cdef readonly int[::1] moves
    cdef readonly double[::1] values
    cdef object store
    cdef readonly int pool_size, written, doubtful, free
    cdef int near, near_interior, waiting_count, move_count, corners, edges, fewest_near
    cdef double near_mines, near_clear, near_spread
    cpdef void gather(self) noexcept
    cpdef void read(self, double survival) noexcept
    cpdef object copy(self)
    cpdef int find_moves(self, int most) noexcept
    cdef void _rank_move(self, int square, double score, int most) noexcept
    cdef inline void _put(self, double value) noexcept
    @cython.locals(is_open=cython.bint)
    cdef void _read_size(self) noexcept
    cdef inline void _note_edge(self, int near) noexcept
    @cython.locals(near=cython.int, inner=cython.int)
    cdef inline void _look_around(self, int square) noexcept
    cdef inline bint _looks_dead(self, int square) noexcept
    cdef void _read_free_squares(self) noexcept
    cdef int _mark_neighbours(self, int square, int interior) noexcept
    @cython.locals(living=cython.bint)
    cdef void _read_guesses(self) noexcept
    cdef void _read_interior(self) noexcept
    cdef inline void _rank_risk(self, double risk) noexcept
    cdef inline void _rank_cost(self, double risk, double opening) noexcept
    cdef void _read_components(self) noexcept
    cdef void _read_pairs(self) noexcept
    cdef double _chance_unobserved(self, int one, int other) noexcept
