"""The simplest step that proves a square, and its difficulty."""
