"""Answer files: cases that go to a vendor as files, and the verdicts that come back."""
