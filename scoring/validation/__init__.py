"""From a study to a decision: the plan beforehand, and the summary that a board signs."""
