cimport cython
from cogsweeper.kernels.search.layouts cimport Layouts

cdef long long LOW_31_BITS
cdef int SAFE_AND_DEAD, MAY_BE_MINE, SAFE_AND_LIVING, FEWEST_MEMO_SLOTS, MOST_MEMO_SLOTS
cdef int MEMO_SLOTS_A_LAYOUT, WORK_A_LOOK_UP
cdef int OVER_BUDGET

@cython.locals(low=cython.longlong, high=cython.longlong)
cdef long long _scramble(long long number) noexcept

@cython.final
cdef class Endgame:
    cdef Layouts layouts
    cdef unsigned char[::1] shows
    cdef int[::1] stack, memo_wins
    cdef long long[::1] layout_hash, memo_key
    cdef int values, top, stride, breadth
    cdef readonly long long work
    cdef long long budget, memo_mask
    cpdef void prepare(self, int breadth, long long budget)
    cpdef int safe_layouts(self, int column) noexcept
    cpdef bint is_living(self, int column) noexcept
    cpdef int wins_after(self, int column, int to_beat) noexcept
    cdef inline int _safe_count(self, int column, int at, int size) noexcept
    cdef inline bint _is_living(self, int column, int at, int size) noexcept
    @cython.locals(key=cython.longlong)
    cdef int _solve(self, int at, int size, int columns, int column_count, int to_beat) noexcept
    cdef int _solve_afresh(self, int at, int size, int columns, int column_count, int to_beat) noexcept
    cdef inline int _classify(self, int column, int at, int size) noexcept
    cdef int _guess(self, int at, int size, int living, int count, int to_beat) noexcept
    cdef inline void _insert(self, int living, int safe, int count, int column, int safe_count) noexcept
    cdef bint _is_dominated(self, int rank, int living, int at, int size) noexcept
    cdef int _probe(self, int column, int at, int size, int living, int count, int to_beat) noexcept
    cdef inline void _split(self, int column, int at, int size, int ends, int parts) noexcept
