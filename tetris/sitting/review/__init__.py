"""What a finished game can teach: its costliest moves, its best moment, and a habit."""
