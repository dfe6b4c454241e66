cimport cython
from cogsweeper.kernels.sweeping.grouping cimport Grouping

cdef int SIZE_BITS, SUMS_A_WORD
cdef long long SIZE_MASK

cdef class GroupSizes(Grouping):
    cdef int facts, nodes, growing
    cdef int[::1] last_seed, known_after, least, most, is_allowed, sum_word, sum_shift, growing_fact
    cdef long long[::1] open_groups, seeded_from
    @cython.locals(
        group=cython.int, largest=cython.int, open_size=cython.int, counting=cython.longlong, is_growing=cython.int
    )
    cdef bint read(self, int node, bint is_member) noexcept
    @cython.locals(unfinished=cython.longlong)
    cdef inline long long _unfinished_before(self, int node) noexcept
    @cython.locals(group=cython.int, reach=cython.longlong, tag=cython.longlong)
    cdef inline void _join(self, int node) noexcept
    cdef inline void _close(self, int group) noexcept
    cdef inline int _sum(self, int fact) noexcept
    @cython.locals(unit=cython.longlong)
    cdef inline void _add_to_sum(self, int fact, int size) noexcept
    @cython.locals(counted=cython.int, lacking=cython.int)
    cdef inline bint _can_hold(self, int fact, int node, int open_size, int is_growing) noexcept
    @cython.locals(size=cython.int, open_groups=cython.longlong, is_counted=cython.longlong)
    cdef inline int _note_growing(self, int fact) noexcept
    cdef inline void _forget_sizes_above(self, int largest) noexcept
    @cython.locals(fact=cython.int, other=cython.int, lacking=cython.int, is_covered=cython.bint)
    cdef inline bint _are_compatible(self, int node) noexcept
