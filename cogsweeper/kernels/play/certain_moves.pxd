cimport cython
from cogsweeper.kernels.counting.counter cimport Counter
from cogsweeper.kernels.play.hidden_layout cimport HiddenLayout
from cogsweeper.kernels.counting.field cimport Field
from cogsweeper.kernels.counting.graph cimport Graph

cdef double RISK_A_NEIGHBOUR, ROUNDING
cdef int COUNTED

@cython.final
cdef class CertainMoves:
    cdef readonly Counter counter
    cdef readonly Field field
    cdef Graph graph
    cdef int reasoning
    cdef int[::1] flood
    cdef readonly bint has_odds
    cpdef bint has_won(self) noexcept
    cpdef bint play(self, HiddenLayout layout, int square) except -1
    cdef void _probe_safe_squares(self, HiddenLayout layout, int done)
    cdef void _flood(self, HiddenLayout layout, int square) noexcept
    cpdef int safest(self) noexcept
