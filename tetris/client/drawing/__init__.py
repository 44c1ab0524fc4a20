"""Pictures made of boxes, blocks, lines and glyphs. Only `painter` touches OpenGL."""
