cimport cython
from cogsweeper.kernels.counting.field cimport Field
from cogsweeper.kernels.counting.graph cimport Graph
from cogsweeper.kernels.search.swaps cimport Swaps

cdef double OPENING_BONUS, MOST_RELIEF

@cython.final
cdef class Shortlist:
    cdef Swaps swaps
    cdef Field field
    cdef Graph graph
    cdef int[::1] group_of
    cpdef void begin(self) noexcept
    cpdef list squares(self, double margin)
    cdef double _rough_opening(self, int square) noexcept
    cdef bint _is_enclosed(self, int square) noexcept
    cdef bint _is_in_clue_seen_whole(self, int other, int square) noexcept
    cdef bint _sees_whole_clue(self, int square, int clue) noexcept
    cdef inline bint _sees(self, int square, int other) noexcept
    @cython.locals(kind=cython.longlong, code=cython.longlong)
    cdef long long _kind(self, int square) noexcept
