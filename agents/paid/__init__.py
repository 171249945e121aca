"""The one runner of paid work, for systems, the panel and judges."""
