"""Bedrock, Vertex AI and Azure: where their calls go, and how they sign in."""
