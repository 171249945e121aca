"""Cases as tasks for Harbor, which runs agents in containers."""
