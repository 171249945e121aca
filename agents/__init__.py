"""The client for models, the runner of paid work, and the systems under test."""
