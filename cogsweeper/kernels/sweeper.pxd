cimport cython
from cogsweeper.kernels.counter cimport Counter
from cogsweeper.kernels.dealer cimport Dealer
from cogsweeper.kernels.field cimport Field
from cogsweeper.kernels.graph cimport Graph

@cython.final
cdef class Sweeper:
    cdef readonly Counter counter
    cdef readonly Field field
    cdef Graph graph
    cdef int reasoning
    cdef int[::1] flood
    cdef readonly bint counted
    cpdef bint has_won(self) noexcept
    cpdef bint play(self, Dealer dealer, int square) except -1
    cdef void _probe_waiting(self, Dealer dealer, int done)
    cdef void _flood(self, Dealer dealer, int square) noexcept
    cpdef int safest(self) noexcept
