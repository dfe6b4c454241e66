cimport cython
from cogsweeper.kernels.sweeping.grouping cimport Grouping

cdef int BARRED, IS_FINISHED

cdef class Connection(Grouping):
    cdef bint to_edge, loops
    @cython.locals(group=cython.int)
    cdef bint read(self, int node, bint is_member) noexcept
    @cython.locals(group=cython.int, reach=cython.longlong, at_edge=cython.longlong)
    cdef void _join(self, int node) noexcept
    @cython.locals(is_allowed=cython.bint)
    cdef bint _close(self, int group) noexcept
