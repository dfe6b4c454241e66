cimport cython
from cogsweeper.kernels.counting.counter cimport Counter
from cogsweeper.kernels.counting.field cimport Field
from cogsweeper.kernels.search.lookahead cimport Lookahead
from cogsweeper.kernels.search.traits cimport Traits

cdef extern from "math.h":
    cpdef double exp(double x)

cdef int MOST_MOVES
cdef double NEGLIGIBLE

@cython.final
cdef class Foresight:
    cdef Lookahead lookahead
    cdef Counter counter
    cdef Field field
    cdef Traits traits
    cdef double least_chance
    cdef long long work_limit
    cpdef double outlook(self, int square, long long work_limit) except -2.0
    cdef double _after(self, int square, double safety, double log_layouts, double line, int moves) except -2.0
    cdef double _value(self, double line, int moves) except -2.0
