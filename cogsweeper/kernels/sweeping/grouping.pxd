cimport cython
from cogsweeper.kernels.sweeping.numbering cimport Numbering

cdef int NOWHERE

cdef class Grouping:
    cdef int member, head_words, groups, most_groups, needed
    cdef long long[::1] node_bit, node_reach, node_tag, head, reach, tag
    cdef Numbering states
    @cython.locals(before=Numbering, target_of="int[::1]", need_of="int[::1]", mine=cython.int, can_hold=cython.bint)
    cpdef tuple read_turn(self, int[::1] is_used, int first, int last, int new_groups)
    cdef bint read(self, int node, bint is_member) noexcept
    cdef void remove(self, int group) noexcept
    cdef void append(self, long long reach, long long tag) noexcept
    @cython.locals(at=cython.int, end=cython.int)
    cdef void _load(self, Numbering states, int state) noexcept
    cdef int _stored(self) noexcept
    @cython.locals(at=cython.int, reach=cython.longlong, tag=cython.longlong)
    cdef void _sort_groups(self) noexcept
