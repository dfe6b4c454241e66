"""Counting, sampling and inference over the layouts that fit."""
