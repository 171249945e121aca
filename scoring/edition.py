"""The edition of the benchmark. Scores of two editions are never alike."""

EDITION = "0.2"
"""Change it with anything that changes what agents see, or what counts as a defect."""
FIRST_EDITION = "0.1"
"""That of a leaderboard that was kept before editions were recorded."""
