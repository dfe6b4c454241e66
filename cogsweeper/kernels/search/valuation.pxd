cimport cython

cdef extern from "math.h":
    cpdef double exp(double x)
    cpdef double log(double x)

cdef double LARGEST_SUM
cdef double LARGEST_VALUE, LEAST_LOG_ARGUMENT, LEAST_LOGIT
cdef int SURVIVAL, DOUBTFUL, OP_MULTIPLY, OP_ADD, OP_DIVIDE, OP_SUBTRACT, OP_LOG, OP_MIN, OP_MAX, OP_LESS
cdef int OP_EQUAL

@cython.final
cdef class Valuation:
    cdef double[::1] cells, weights
    cdef readonly double[::1] units
    cdef int[::1] steps, results, widths
    cpdef double worth(self, double[::1] traits) noexcept
    cpdef void add_partial_worths(self, double[::1] traits, double share, double[::1] sums) noexcept
    cdef void _calculate(self, double[::1] traits) noexcept
    cdef inline double _apply(self, int operation, double left, double right) noexcept
    cdef double _ask_network(self) noexcept
    cdef inline void _add_row(self, Py_ssize_t target, Py_ssize_t row, Py_ssize_t width, double signal) noexcept
