"""The engine's one door, with one module a job. The front ends call these, and hold no logic of their own.

A module that has `__all__` also hands on the types of its results, and the values that its options accept.
"""
