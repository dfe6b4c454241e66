cimport cython
from cogsweeper.kernels.counting.counter cimport Counter
from cogsweeper.kernels.play.hidden_layout cimport HiddenLayout
from cogsweeper.kernels.counting.field cimport Field
from cogsweeper.kernels.counting.graph cimport Graph

@cython.final
cdef class CertainMoves:
    cdef readonly Counter counter
    cdef readonly Field field
    cdef Graph graph
    cdef int reasoning
    cdef int[::1] flood
    cdef readonly bint counted
    cpdef bint has_won(self) noexcept
    cpdef bint play(self, HiddenLayout dealer, int square) except -1
    cdef void _probe_waiting(self, HiddenLayout dealer, int done)
    cdef void _flood(self, HiddenLayout dealer, int square) noexcept
    cpdef int safest(self) noexcept
