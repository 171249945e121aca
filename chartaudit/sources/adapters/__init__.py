"""Records of another shape: reading their files, and making chart tables of what an adapter's models give."""
