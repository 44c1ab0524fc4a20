"""What the experiments are built from."""
