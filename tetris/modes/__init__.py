"""Solo modes and matches, and the balancers that keep them close."""
