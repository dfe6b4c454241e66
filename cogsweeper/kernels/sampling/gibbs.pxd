cimport cython
from cogsweeper.kernels.sampling.blocks cimport Blocks, Xorshift
from cogsweeper.kernels.sampling.fillings cimport Fillings
from cogsweeper.kernels.sampling.local_facts cimport CaseLists
from cogsweeper.kernels.sampling.whole_board_rules cimport WholeBoardRule

cdef int SAFE, TAKEN_OUT
cdef double FIRST_BLOCK_SIZE, SMALLEST_USUAL_BLOCK, LARGEST_USUAL_BLOCK, LARGEST_BLOCK, LEAST_SIZE_FACTOR
cdef double SIZE_FACTOR_RANGE, LARGE_MOVE_SIZE_FACTOR, SHRINK_FAST, SHRINK, GROW, GROW_FAST, ADAPTATION_RATE
cdef double FEW_OBEY, MANY_OBEY
cdef int LARGE_MOVE_ONE_IN, LARGE_MOVE_TRIES_FACTOR, FEWEST_TRIES, WORK_A_MOVE, WORK_A_SQUARE

@cython.final
cdef class Gibbs:
    cdef Fillings _fillings
    cdef CaseLists _lists
    cdef Blocks _blocks
    cdef Xorshift _rng
    cdef list _board_rules
    cdef int[::1] _mine, _kept, _changed
    cdef double[::1] _block_size_at, _total_weights, _with_mine, _observed, _visits
    cdef int _size, _target_states, _kept_mines, _tries_factor
    cdef readonly int mines
    cdef long long _work
    cdef double _share_obeying
    cpdef int run(self, long long work, int[::1] centres, bint adapt) except -1
    @cython.locals(rule=WholeBoardRule)
    cdef long long _spent(self) noexcept
    cpdef void move(self, int centre, bint adapt)
    cdef int _capped_size(self, double wanted) noexcept
    @cython.locals(wanted=double)
    cdef void _resize(self, int size, double usual, bint fitted) noexcept
    cdef bint _refill(self, int size, bint tallied) except -1
    cdef double _importance(self, int mines) noexcept
    cdef void _propose(self, int size, int mines) noexcept
    cdef double _draw_under_rules(self, int size, int outside, double importance) except -1
    @cython.locals(rule=WholeBoardRule)
    cdef bint _obeys(self, int size) except -1
