cimport cython
from cogsweeper.kernels.counting.field cimport Field
from cogsweeper.kernels.counting.graph cimport Graph

cdef int MOST_CLUES_COMPARED

@cython.final
cdef class Frontier:
    cdef Field field
    cdef Graph graph
    cdef int[::1] squares, first_square, clues, first_clue, first_group, component_of, unplaced, open_clues
    cdef readonly int[::1] group_of
    cdef readonly int groups, components
    cdef int open_count
    cdef bint careful
    cdef inline int square_count(self) noexcept
    cdef inline int group_size(self, int group) noexcept
    cdef void build(self, bint careful, bint backwards) noexcept
    cdef void _add_component(self, int clue) noexcept
    cdef int _next_clue(self) noexcept
    cdef int _clues_opened_by(self, int clue) noexcept
    cdef void _add_group(self, int square, int others, int others_end) noexcept
    cdef inline void _join(self, int square, int group) noexcept
    cdef inline bint _belongs(self, int square, int group) noexcept
