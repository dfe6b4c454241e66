cimport cython

cdef extern from "math.h":
    cpdef double exp(double x)

@cython.final
cdef class NeuralNetwork:
    cdef double[::1] lowest, highest, weights, units
    cdef int[::1] widths
    cpdef double evaluate(self, double[::1] inputs) noexcept
    cdef inline void _add_row(self, Py_ssize_t target, Py_ssize_t row, Py_ssize_t width, double signal) noexcept
