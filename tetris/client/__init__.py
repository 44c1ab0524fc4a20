"""The window: scenes, drawing, keys, pads and sound."""
