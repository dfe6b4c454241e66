"""The public functions, one module a job. The front ends call these, and hold no logic of their own."""
