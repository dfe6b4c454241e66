cimport cython
from cogsweeper.kernels.sweeping.layer cimport Layer
from cogsweeper.kernels.sweeping.numbering cimport Numbering

cdef int NOWHERE, WORD_BITS

@cython.final
cdef class Slot:
    cdef int word, shift
    cdef long long mask

@cython.final
cdef class Move:
    cdef Slot source, target
    cdef int[::1] targets, needs

@cython.final
cdef class Sweep:
    cdef Numbering joint
    cdef readonly Layer layer
    cdef list taken, moves
    @cython.locals(flags="int[::1]")
    cpdef object states_in(self, Slot slot, int states)
    cpdef Slot move(self, Slot slot, object targets, object needs, object states)
    @cython.locals(bits=cython.int, word=cython.int, shift=cython.int, taken=cython.longlong, mask=cython.longlong)
    cdef Slot _free_slot(self, object largest)
    @cython.locals(
        before=Layer, joint=Numbering, fewest="int[::1]", most="int[::1]", kept="long long[::1]", low=cython.int,
        high=cython.int,
    )
    cpdef Layer advance(self, int options, int step, int at_least, int at_most)
    @cython.locals(move=Move)
    cdef object _kept_bits(self)
    @cython.locals(move=Move, needed=cython.int, target=cython.longlong, index=cython.longlong)
    cdef inline int _apply_moves(self, int state, int mines, int options, Numbering joint) noexcept
