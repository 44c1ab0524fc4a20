"""The pyglet window: scenes, drawing, keys, pads and sound."""

import pyglet

# These must be set before anything else of pyglet's is imported.
pyglet.options.shadow_window = False  # With it, even naming a key needs a display.
pyglet.options.debug_gl = False
