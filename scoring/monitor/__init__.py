"""Supervised use: a validated system on new cases, with spot checks of what is accepted."""
