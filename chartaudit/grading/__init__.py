"""Grading: pure functions of a case, its chart, a trace and an answer."""
