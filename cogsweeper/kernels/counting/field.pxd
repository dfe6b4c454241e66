cimport cython
from cogsweeper.kernels.counting.graph cimport Graph

cdef int _COVERED, _MINE, _NO_CLUE

@cython.final
cdef class Field:
    cdef readonly Graph graph
    cdef readonly int size, mines, mines_left, undecided_count, uncovered_count, changes
    cdef int clue_count, propagated
    cdef readonly int[::1] undecided, mine, uncovered, number, undecided_near, mines_near
    cdef int[::1] clues, trail
    cpdef void reset(self) noexcept
    cpdef bint load(self, int[::1] shown) noexcept
    cpdef void decide(self, int square, int is_mine) noexcept
    cpdef void uncover(self, int square, int number) noexcept
    cdef inline int need(self, int clue) noexcept
    cpdef bint is_waiting(self, int square) noexcept
    cpdef bint propagate(self) noexcept
    cdef inline bint _apply(self, int clue) noexcept
    cpdef void undo(self, int changes) noexcept
    cdef void _cover(self, int square) noexcept
    cdef void _forget(self, int square) noexcept
    cdef void drop_spent_clues(self) noexcept
    cpdef list undecided_squares(self)
    cpdef int clues_seeing(self, int square) noexcept
    cpdef double local_risk(self, int square) noexcept
