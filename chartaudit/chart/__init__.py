"""The chart: its tables, the refs of their rows, and one patient's records."""
