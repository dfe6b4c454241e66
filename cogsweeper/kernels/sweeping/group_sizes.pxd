cimport cython
from cogsweeper.kernels.sweeping.grouping cimport Grouping

cdef int SIZE_BITS, SUMS_A_WORD
cdef long long SIZE_MASK

cdef class GroupSizes(Grouping):
    cdef int facts, nodes
    cdef int[::1] last_seed, known_after, least, most, is_allowed
    cdef long long[::1] open_groups
    @cython.locals(group=cython.int, largest=cython.int)
    cdef bint read(self, int node, bint is_member) noexcept
    @cython.locals(unfinished=cython.longlong, has_seed_left=cython.longlong)
    cdef long long _unfinished_before(self, int node) noexcept
    @cython.locals(group=cython.int, reach=cython.longlong, tag=cython.longlong)
    cdef void _join(self, int node) noexcept
    cdef void _close(self, int group) noexcept
    cdef inline int _sum(self, int fact) noexcept
    @cython.locals(unit=cython.longlong)
    cdef inline void _add_to_sum(self, int fact, int size) noexcept
    @cython.locals(counted=cython.int, uncounted=cython.int, lacking=cython.int, is_counted=cython.longlong)
    cdef bint _can_hold(self, int fact, int node) noexcept
    cdef void _forget_sizes_above(self, int largest) noexcept
    @cython.locals(lacking=cython.int, is_covered=cython.bint)
    cdef bint _are_compatible(self, int node) noexcept
