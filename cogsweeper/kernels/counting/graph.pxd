cimport cython

@cython.final
cdef class Graph:
    cdef readonly int size, widest
    cdef int[::1] start, around, seen_start, seen_by
    cdef void _reverse(self) noexcept
    cpdef list neighbours(self, int square)
    cpdef list squares_seeing(self, int square)

@cython.locals(start=cython.int[::1], around=cython.int[::1])
cpdef Graph classic_grid(int width, int height)
