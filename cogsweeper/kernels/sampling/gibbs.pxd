cimport cython
from cogsweeper.kernels.sampling.blocks cimport Blocks, Dice
from cogsweeper.kernels.sampling.fillings cimport Fillings
from cogsweeper.kernels.sampling.local_facts cimport CaseLists
from cogsweeper.kernels.sampling.whole_board_rules cimport WholeBoardRule

@cython.final
cdef class Gibbs:
    cdef Fillings _fillings
    cdef CaseLists _lists
    cdef Blocks _blocks
    cdef Dice _dice
    cdef list _board_rules
    cdef int[::1] _mine, _kept, _changed
    cdef double[::1] _reach, _spring, _with_mine, _looks, _visits
    cdef int _size, _aim, _kept_mines, _patience
    cdef readonly int mines
    cdef long long _work
    cdef double _obeyed
    cpdef int run(self, long long work, int[::1] seeds, bint adapt) except -1
    @cython.locals(rule=WholeBoardRule)
    cdef long long _spent(self) noexcept
    cpdef void move(self, int seed, bint adapt)
    cdef int _whole_squares(self, double wanted) noexcept
    @cython.locals(wanted=double)
    cdef void _resize(self, int size, double usual, bint fitted) noexcept
    cdef bint _refill(self, int size, bint tallied) except -1
    cdef double _worth(self, int mines) noexcept
    cdef void _offer(self, int size, int mines) noexcept
    cdef double _draw_obedient(self, int size, int outside, double worth) except -1
    @cython.locals(rule=WholeBoardRule)
    cdef bint _obeys(self, int size) except -1
