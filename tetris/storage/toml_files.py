"""Reading a TOML file into a typed struct. Names match in any letter case; a mistake names its file and key."""

import math
import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as schema

from tetris.errors import FileError, OptionError
from tetris.parameters import allowed, plain_name
from tetris.storage.files import read_text

Content = TypeVar("Content")

MAX_LINE_LENGTH = 2000  # The parser's time and memory grow with the square of a dotted key's length.


def read_toml(path: Path, kind: type[Content]) -> Content:
    text = read_text(path)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE_LENGTH:
            raise FileError(f"{path}, line {number}, is longer than {MAX_LINE_LENGTH:,} characters: break it up")
    try:
        table = tomllib.loads(text)
        return msgspec.convert(_checked(table, schema.type_info(kind), ""), kind)
    except RecursionError:
        raise FileError(f"{path} is nested too deeply: check that it is the right file") from None
    except tomllib.TOMLDecodeError as error:
        raise FileError(f"{path} is not valid TOML: {error}{_quoted_line(text, error)}") from None
    except (ValueError, msgspec.ValidationError) as error:
        problem = re.sub(r" - at `\$\.(\w+)\[(\d+)\]`$", lambda at: f", in {at[1]}[{int(at[2]) + 1}]", str(error))
        raise FileError(f"{path}: {problem}") from None


def _quoted_line(text: str, error: tomllib.TOMLDecodeError) -> str:
    """With escapes, because the usual culprits are curly quotes and spaces that only look like spaces."""
    found = re.search(r"at line (\d+)", str(error))
    return ", in " + ascii(text.split("\n")[int(found[1]) - 1].strip()[:60]) if found else ""


def _checked(value: Any, kind: schema.Type, key: str) -> Any:
    """`value` with its names spelled as `kind` spells them."""
    if isinstance(kind, schema.UnionType):
        options = [option for option in kind.types if not isinstance(option, schema.NoneType)]
        return _checked(value, options[0], key) if len(options) == 1 else value
    if isinstance(kind, schema.StructType) and isinstance(value, dict):
        return _checked_table(value, kind, key)
    if isinstance(kind, schema.ListType | schema.VarTupleType) and isinstance(value, list):
        return [_checked(item, kind.item_type, f"{key}[{i}]") for i, item in enumerate(value, 1)]
    if isinstance(kind, schema.LiteralType):
        for choice in kind.values:
            if plain_name(str(choice)) == plain_name(str(value)):
                return choice
    elif _suits(value, kind):
        return value
    quoted = isinstance(value, str) and isinstance(kind, schema.IntType | schema.FloatType | schema.BoolType)
    raise OptionError(f"{key} must be {_allowed(kind)}, not {str(value)[:40]!r}" + " in quotes" * quoted)


def _checked_table(table: dict[str, Any], kind: schema.StructType, key: str) -> dict[str, Any]:
    fields = {field.encode_name: field for field in kind.fields}
    prefix = f"{key}." if key else ""
    checked = {}
    for written, value in table.items():
        name = plain_name(written)
        if name not in fields:
            raise OptionError(f"unknown key {prefix + written[:40]!r}: the keys there are {', '.join(fields)}")
        if name in checked:
            raise OptionError(f"{prefix}{name} is given twice: remove one")
        checked[name] = _checked(value, fields[name].type, prefix + name)
    for name, field in fields.items():
        if field.required and name not in checked:
            raise OptionError(f"{prefix}{name} is missing: it must be {_allowed(field.type)}")
    return checked


def _suits(value: Any, kind: schema.Type) -> bool:
    if isinstance(kind, schema.IntType | schema.FloatType):
        types = (int,) if isinstance(kind, schema.IntType) else (int, float)
        low, high = -math.inf if kind.ge is None else kind.ge, math.inf if kind.le is None else kind.le
        return type(value) in types and low <= value <= high and abs(value) != math.inf
    if isinstance(kind, schema.BoolType):
        return isinstance(value, bool)
    if isinstance(kind, schema.StrType):
        return isinstance(value, str)
    return not isinstance(kind, schema.StructType | schema.ListType | schema.VarTupleType)


def _allowed(kind: schema.Type) -> str:
    return allowed(kind) + " in quotes" * isinstance(kind, schema.StrType)
