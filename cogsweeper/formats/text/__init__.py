"""Boards written as rows of symbols."""
