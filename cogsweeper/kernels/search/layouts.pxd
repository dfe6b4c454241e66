cimport cython
from cogsweeper.kernels.counting.counter cimport Counter
from cogsweeper.kernels.counting.field cimport Field
from cogsweeper.kernels.counting.frontier cimport Frontier
from cogsweeper.kernels.counting.graph cimport Graph
from cogsweeper.kernels.counting.components cimport Components

cdef double NOT_ISOLATED

@cython.final
cdef class Layouts:
    cdef Counter counter
    cdef Field field
    cdef Graph graph
    cdef Frontier frontier
    cdef Components components
    cdef readonly int[::1] squares
    cdef int[::1] in_region, tried, mine, near
    cdef unsigned char[::1] shows
    cdef readonly int columns, count
    cdef int interior, capacity
    cdef readonly bint whole
    cpdef void choose_whole_board(self) noexcept
    cpdef int choose_isolated(self, int first, double most_layouts) noexcept
    cdef double _grow(self, int component) noexcept
    cdef double _touch(self, int square) noexcept
    cdef double _take(self, int component) noexcept
    cpdef bint fill(self, int most_layouts) except -1
    cdef void _place_interior(self, int first, int mines, int spare) noexcept
    cdef void _place_component(self, int c, int spare) noexcept
    cdef void _place_group(self, int group, int state, int mines, int spare) noexcept
    cdef void _place_squares(self, int group, int first, int mines, int source, int before, int spare) noexcept
    cdef void _add_mine(self, int square, int change) noexcept
    cdef void _record(self) noexcept
