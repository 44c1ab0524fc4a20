"""Puts backdrops on the screen. They are costly and drift slowly, so they are kept and renewed a band at a time."""

from math import ceil

from pyglet import gl
from pyglet.image import Texture
from pyglet.image.buffer import Framebuffer

from tetris.client.drawing.canvas import Canvas, Sky
from tetris.client.drawing.shaders import Program

_RENEWAL_SECONDS = 0.25  # Nothing in a landscape moves much more than a pixel in this time.


class SkyPainter:
    def __init__(self) -> None:
        self._landscape = Program("sky.vert", "sky.frag", b"values")
        self._light = Program("sky.vert", "light.frag", b"values")
        self._texture, self._framebuffer = Texture.create(1, 1), Framebuffer()
        self._framebuffer.attach_texture(self._texture)
        self._size = 1, 1
        self._kept: object = None
        self._time, self._next_row = 0.0, 0

    def paint(self, canvas: Canvas) -> None:
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture.id)
        if canvas.size != self._size:
            self._size = canvas.size
            gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, *canvas.size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, None)
        self._renew(canvas)
        for sky in canvas.skies:
            self._fill(sky, self._light, sky.light)

    def _renew(self, canvas: Canvas) -> None:
        width, height = self._size
        wanted = self._size, [(sky.pixels, sky.landscape) for sky in canvas.skies]
        rows = ceil(height * abs(canvas.time - self._time) / _RENEWAL_SECONDS) if wanted == self._kept else height
        if not rows:
            return
        first = self._next_row if rows < height else 0
        self._kept, self._time, self._next_row = wanted, canvas.time, min(first + rows, height) % height
        self._framebuffer.bind()
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glScissor(0, first, width, min(rows, height))
        for sky in canvas.skies:
            self._fill(sky, self._landscape, (*sky.landscape, *sky.pixels[2:], canvas.time, 0))
        gl.glDisable(gl.GL_SCISSOR_TEST)
        self._framebuffer.unbind()

    def _fill(self, sky: Sky, program: Program, values: tuple[float, ...]) -> None:
        x, y, width, height = sky.pixels
        gl.glViewport(x, self._size[1] - y - height, width, height)
        program.use(values)
        gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)
