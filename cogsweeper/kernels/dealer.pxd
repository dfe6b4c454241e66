cimport cython
from cogsweeper.kernels.graph cimport Graph

@cython.final
cdef class Dealer:
    cdef Graph _graph
    cdef int[::1] _mine
    cpdef int probe(self, int square) noexcept
