"""Puts a canvas on the screen, in one draw call."""

from ctypes import byref
from pathlib import Path

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.graphics.vertexarray import VertexArray
from pyglet.image import Texture

from tetris.client.drawing.canvas import QUAD, Canvas
from tetris.client.drawing.glyphs import ATLAS_SIZE
from tetris.client.drawing.theme import BACKGROUND

_ATTRIBUTE_SIZES = (4, 4, 4, 1)


class Painter:
    def __init__(self) -> None:
        folder = Path(__file__).parent
        self._program = ShaderProgram(
            Shader((folder / "quad.vert").read_text(), "vertex"), Shader((folder / "quad.frag").read_text(), "fragment")
        )
        self._atlas = Texture.create(ATLAS_SIZE, ATLAS_SIZE, internalformat=gl.GL_R8, fmt=gl.GL_RED, blank_data=False)
        self._array, self._buffer = VertexArray(), gl.GLuint()
        self._array.bind()
        gl.glGenBuffers(1, byref(self._buffer))
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        for index, size in enumerate(_ATTRIBUTE_SIZES):
            gl.glEnableVertexAttribArray(index)
            gl.glVertexAttribPointer(index, size, gl.GL_FLOAT, False, QUAD.size, 4 * sum(_ATTRIBUTE_SIZES[:index]))
            gl.glVertexAttribDivisor(index, 1)
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        gl.glClearColor(*BACKGROUND)

    def paint(self, canvas: Canvas, quads: bytes) -> None:
        self._program.use()
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)  # pyglet binds one of its own at each resize.
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._atlas.id)
        for glyph, pixels in canvas.atlas.fresh:
            place = glyph.u, glyph.v, glyph.width, glyph.height
            gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, *place, gl.GL_RED, gl.GL_UNSIGNED_BYTE, pixels)
        canvas.atlas.fresh.clear()
        gl.glViewport(0, 0, *canvas.size)
        self._program["screen"] = canvas.size
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(quads), quads, gl.GL_STREAM_DRAW)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(quads) // QUAD.size)
