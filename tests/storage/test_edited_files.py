"""Every kind of file that people edit, as editors really save it, mangled, and far past the limits."""

import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetris.errors import FileError
from tetris.modes.classifier import SHIPPED, Classifier
from tetris.players.specs import BotSpec
from tetris.storage.classifiers import classifier_text
from tetris.storage.plugins import read_sequence
from tetris.storage.scripts import load_script
from tetris.storage.settings import Settings
from tetris.storage.study import StudyDesign
from tetris.storage.toml_files import read_toml


def example(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    return re.search(r"```toml\n(.*?)```", text, re.DOTALL)[1]


KINDS = {
    "settings": (example("playing.md"), partial(read_toml, kind=Settings)),
    "study": (example("studies.md"), partial(read_toml, kind=StudyDesign)),
    "bot": (example("tuning.md"), partial(read_toml, kind=BotSpec)),
    "script": (example("matches.md"), load_script),
    "classifier": (classifier_text(SHIPPED), partial(read_toml, kind=Classifier)),
    "sequence": ("i o t\ns, z  # A comment.\njl\n", read_sequence),
}
every_kind = pytest.mark.parametrize(("text", "read"), KINDS.values(), ids=KINDS)


@every_kind
def test_an_editors_marks_and_letter_case_change_nothing(tmp_path, text, read):
    path = tmp_path / "fichier été.toml"
    path.write_bytes(text.encode())
    expected = read(path)
    shouted = re.sub(r"^\[*[\w.]+", lambda name: name[0].upper(), text, flags=re.MULTILINE)
    for resaved in ("\ufeff" + text, text.replace("\n", "\r\n"), "\n" + text.replace("\n", "\n\n"), shouted):
        path.write_bytes(resaved.encode())
        assert read(path) == expected
    path.write_bytes(text.encode("utf-16"))
    with pytest.raises(FileError, match="not UTF-8"):
        read(path)


@every_kind
@given(data=st.data())
def test_a_mangled_file_is_read_or_refused_in_one_line(tmp_path, text, read, data):
    path, start = tmp_path / "mangled.toml", data.draw(st.integers(0, len(text)))
    junk = data.draw(st.sampled_from(["", "\0", "[", '"', "\n", "\r", "9" * 5000, "nan", "-", ".", "=", "\u2028"]))
    path.write_bytes((text[:start] + junk + text[start + data.draw(st.integers(0, 5)) :]).encode())
    try:
        assert read(path) is not None
    except FileError as error:
        assert str(path) in str(error)
        assert len(str(error).splitlines()) == 1


@pytest.mark.parametrize(
    ("line", "cause"), [("noise =\xa01", r"\xa0"), ("noise = “1”", r"\u201c"), ('noise = "1"', "in quotes")]
)
def test_an_invisible_mistake_is_spelled_out(tmp_path, line, cause):
    (path := tmp_path / "bot.toml").write_bytes(line.encode())
    with pytest.raises(FileError, match=re.escape(cause)):
        read_toml(path, BotSpec)


CAPPED = """
import pathlib, resource, sys
from tetris.errors import FileError
from tetris.players.specs import BotSpec
from tetris.storage.journal import read_journal
from tetris.storage.toml_files import read_toml
resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
path = pathlib.Path(sys.argv[1])
try:
    read_journal(path) if path.suffix == ".jsonl" else read_toml(path, BotSpec)
except FileError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the caps on memory and time are set as on Linux")
@pytest.mark.parametrize(
    ("name", "start", "size", "refusal"),
    [
        ("huge.toml", b"", 5 * 10**9, "over the limit"),
        ("arrays.toml", b"noise = " + b"[\n" * 40_000, 0, "nested too deeply"),
        ("keys.toml", b"a." * 40_000 + b"a = 1", 0, "longer than"),
        ("many keys.toml", b"".join(b"k%d" % n + b".a" * 990 + b" = 1\n" for n in range(49)), 0, "unknown key"),
        ("huge.jsonl", b"", 5 * 10**9, "over the limit"),
        ("one line.jsonl", b"", 10**9, "line 1, is damaged"),
    ],
    ids=range(6),
)
def test_input_past_a_limit_is_refused_within_caps_on_memory_and_time(tmp_path, name, start, size, refusal):
    with (tmp_path / name).open("wb") as file:
        file.write(start)
        file.truncate(size or len(start))  # A sparse file takes no room.
    done = subprocess.run([sys.executable, "-c", CAPPED, tmp_path / name], capture_output=True, text=True)
    assert refusal in done.stdout, done.stderr[-300:]
