cimport cython
from cogsweeper.kernels.counting.graph cimport Graph

@cython.final
cdef class HiddenLayout:
    cdef Graph _graph
    cdef int[::1] _mine
    cpdef int probe(self, int square) noexcept
