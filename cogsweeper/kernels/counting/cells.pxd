cimport cython

@cython.locals(view=cython.int[::1], code=cython.int, previous=object)
cpdef object encoded(tuple cells, dict codes, int unknown)
@cython.locals(is_covered=cython.bint, previous=object)
cpdef dict covered_risks(tuple cells, frozenset covered_cells, list keys, list risks)
