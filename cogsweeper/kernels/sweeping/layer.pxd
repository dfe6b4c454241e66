cimport cython

cdef int NOWHERE, UNREACHED

@cython.final
cdef class Layer:
    cdef readonly int states, options, step
    cdef readonly long long cells
    cdef int here, there
    cdef int[::1] fewest, most, start, leads_to
    cpdef void end_with(self, int total) noexcept
    @cython.locals(fewest=cython.int, most=cython.int)
    cpdef void narrow(self, Layer after) noexcept
    cdef void _allot_cells(self) noexcept
    cpdef int target(self, int state, int mines) noexcept
    cpdef double count_at(self, double[::1] counts, int state, int used) noexcept
    @cython.locals(here=cython.int, there=cython.int, weight=cython.double)
    cpdef void count_endings(self, Layer after, double[::1] later, double[::1] ways, double[::1] endings) noexcept
    @cython.locals(here=cython.int, there=cython.int, weight=cython.double, through=cython.double, arriving=cython.double)
    cpdef object count_beginnings(
        self, Layer after, double[::1] beginnings, double[::1] later, double[::1] ways, double[::1] onward
    )
    @cython.locals(added=cython.int, fewest=cython.int, most=cython.int)
    cdef inline int _align(self, int state, int mines, Layer after) noexcept
