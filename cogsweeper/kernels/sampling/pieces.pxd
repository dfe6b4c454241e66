cimport cython
from cogsweeper.kernels.sampling.blocks cimport Xorshift
from cogsweeper.kernels.sampling.whole_board_rules cimport Tiling

cdef int STEPS_A_PIECE_IN_PATCH, STEPS_A_PIECE_ON_BOARD, MOST_PROPOSALS_A_STEP, PROPOSALS_A_STEP
cdef int WORK_A_SAMPLE, WORK_A_PROPOSAL
cdef double FIRST_MISS_WEIGHT, GREATEST_MISS_WEIGHT, RAISE, LOWER

@cython.final
cdef class Pieces:
    cdef int[::1] mine, squares, _link_start, _link_clue, _link_weight, _place, _miss
    cdef int length, count, missed
    @cython.locals(mines=int)
    cdef inline bint is_free(self, int piece) noexcept
    cdef inline void cover(self, int piece, int mine) noexcept
    cdef inline void add_to_clues(self, int piece, int sign) noexcept
    cdef void lay(self, int piece) noexcept
    cdef void lift(self, int piece) noexcept

@cython.final
cdef class PieceChain:
    cdef Pieces _pieces
    cdef Tiling _tiling
    cdef Xorshift _rng
    cdef int[::1] _covering, _patch_start, _patch_pieces, _laid, _at_start, _last_fitting, _movable, _first_squares
    cdef long long[::1] _in_patch
    cdef double[::1] _miss_weight, _with_mine
    cdef int _size, _row, _count, _moving, _runs
    cdef long long _stamp, _work
    cdef double _ways
    cpdef void load(self, list laid)
    cpdef void run(self, long long work, int[::1] patches, bint adapt)
    @cython.locals(steps=int, tried=int)
    cdef void _move_pieces(self, int patch, bint adapt) noexcept
    @cython.locals(tries=int)
    cdef inline int _step(self, int patch) noexcept
    @cython.locals(chance=double, turn=int, new=int)
    cdef inline void _try(self, int patch, bint meets_clues) noexcept
    cdef void _restore(self, int[::1] earlier) noexcept
    cdef double _count_ways(self) noexcept
