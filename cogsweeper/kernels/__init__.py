"""The hot loops: propagation, counting, sampling, look-ahead and endgame search.

These modules are plain Python over flat arrays, and import nothing from the rest of the package. Where there
is a C compiler, Cython compiles each of them with the types in the `.pxd` file beside it; the answers are the
same either way. That is why they prefer index loops and arrays made once to the usual Python idioms.

A constant that a `.pxd` file declares is a C variable once compiled, so other modules cannot import it from there.
"Work" is a rough count of operations, which budgets are measured in.
"""
