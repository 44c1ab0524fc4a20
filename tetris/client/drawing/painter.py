"""Puts a canvas on the screen, in one draw call after its backdrops."""

from ctypes import byref

from pyglet import gl
from pyglet.graphics.vertexarray import VertexArray
from pyglet.image import Texture

from tetris.client.drawing.canvas import MOST_SHIFTS, QUAD, Canvas
from tetris.client.drawing.glyphs import ATLAS_SIZE
from tetris.client.drawing.shaders import Program
from tetris.client.drawing.sky_painter import SkyPainter

_ATTRIBUTE_SIZES = (4, 4, 4, 1)


class Painter:
    def __init__(self) -> None:
        self._quads, self._skies = Program("quad.vert", "quad.frag", b"frame"), SkyPainter()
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
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)

    def paint(self, canvas: Canvas, quads: bytes) -> None:
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)  # pyglet binds one of its own at each resize.
        gl.glDisable(gl.GL_BLEND)
        self._skies.paint(canvas)
        gl.glEnable(gl.GL_BLEND)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._atlas.id)
        for glyph, pixels in canvas.atlas.fresh:
            place = glyph.u, glyph.v, glyph.width, glyph.height
            gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, *place, gl.GL_RED, gl.GL_UNSIGNED_BYTE, pixels)
        canvas.atlas.fresh.clear()
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(quads), quads, gl.GL_STREAM_DRAW)
        gl.glViewport(0, 0, *canvas.size)
        shifts = [*canvas.shifts, *[(0, 0, 0, 0)] * MOST_SHIFTS][:MOST_SHIFTS]
        self._quads.use(sum(shifts, (*canvas.size, canvas.time, 0)))
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(quads) // QUAD.size)
