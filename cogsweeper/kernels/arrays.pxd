cdef object _INT_ZERO, _LONG_ZERO, _REAL_ZERO

cpdef object ints(object length)
cpdef object longs(object length)
cpdef object reals(object length)
