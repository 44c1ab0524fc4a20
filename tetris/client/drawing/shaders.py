"""Shader programs that each take one array of values."""

from collections.abc import Sequence
from pathlib import Path

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram


class Program:
    def __init__(self, vertex: str, fragment: str, array: bytes) -> None:
        sources = [Path(__file__).with_name(name).read_text(encoding="utf-8") for name in (vertex, fragment)]
        self._program = ShaderProgram(Shader(sources[0], "vertex"), Shader(sources[1], "fragment"))
        self._location = gl.glGetUniformLocation(self._program.id, array)

    def use(self, values: Sequence[float]) -> None:
        self._program.use()
        gl.glUniform4fv(self._location, len(values) // 4, (gl.GLfloat * len(values))(*values))
