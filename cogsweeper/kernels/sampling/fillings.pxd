cimport cython
from cogsweeper.kernels.sampling.blocks cimport Xorshift
from cogsweeper.kernels.sampling.local_facts cimport CaseLists, Sums

cdef int SAFE, MINE, TAKEN_OUT
cdef int DEAD_END, WORK_A_STATE
cdef long long DEPTH_SALT, MINES_SALT

@cython.final
cdef class Fillings:
    cdef Sums _sums
    cdef CaseLists _lists
    cdef Xorshift _rng
    cdef int[::1] mine, _slot_state, _child, _depth, _order
    cdef long long[::1] _slot_key, _slot_stamp
    cdef public double[::1] mine_weights
    cdef double[::1] _step, _relaxed_below, _target_below, _above, relaxed, target, shares
    cdef double odds
    cdef int _room, _fewest, _most, _size, states
    cdef long long _depth_salt, _mines_salt, _stamp, work
    cdef inline double put(self, int square, int value) noexcept
    cdef inline void take(self, int square) noexcept
    cdef bint build(self, int[::1] order, int size, int outside) noexcept
    @cython.locals(key=cython.longlong, slot=cython.longlong, if_safe=int, if_mine=int, relaxed=double, target=double)
    cdef int _visit(self, long long depth, int mines) noexcept
    cdef double average(self) noexcept
    @cython.locals(value=int, state=int)
    cdef int draw(self) noexcept
