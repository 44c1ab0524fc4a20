"""Labels such as `cyclic:length=7:mutation=0.1`: a name, and values for the arguments of whatever it names."""

import inspect
import math
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect as schema

from tetris.errors import OptionError

_BEFORE_A_PARAMETER = r":\s*(?=[\w-]+\s*=)"  # So the colon of `C:\` or of `file.py:Name` divides nothing.
_SCALARS = (schema.IntType, schema.FloatType, schema.BoolType, schema.StrType, schema.LiteralType)
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


class Parameter(NamedTuple):
    annotation: Any
    kind: schema.Type
    default: Any
    meaning: str

    def read(self, text: str) -> Any:
        """Raises `ValueError` or `KeyError` unless the value is allowed."""
        value: Any = text
        if isinstance(self.kind, schema.IntType | schema.FloatType):
            value = int(text) if isinstance(self.kind, schema.IntType) else float(text) + 0.0  # Which turns -0 into 0.
            if not abs(value) < math.inf:
                raise ValueError(text)
        elif isinstance(self.kind, schema.BoolType):
            value = _TRUTHS[text.lower()]
        elif isinstance(self.kind, schema.LiteralType):
            value = {plain_name(str(choice)): choice for choice in self.kind.values}[plain_name(text)]
        return msgspec.convert(value, self.annotation)


def parameters_of(factory: Callable[..., Any]) -> dict[str, Parameter]:
    """Its arguments that text can give. One without an annotation has the type of its default.

    If it takes `**options` and has `further_parameters`, the options are those of that function.
    """
    found: dict[str, Parameter] = {}
    for name, argument in inspect.signature(factory).parameters.items():
        if argument.kind is argument.VAR_KEYWORD and (further := getattr(factory, "further_parameters", None)):
            found |= {key: parameter for key, parameter in parameters_of(further).items() if key not in found}
        default = None if argument.default is argument.empty else argument.default
        annotation = type(default) if argument.annotation is argument.empty else argument.annotation
        with suppress(TypeError, NameError):  # A plug-in's other arguments may be annotated with anything.
            if isinstance(annotation, str):
                annotation = eval(annotation, vars(sys.modules[factory.__module__]))
            kind, meaning = schema.type_info(annotation), ""
            if isinstance(kind, schema.UnionType):
                kind = next(option for option in kind.types if not isinstance(option, schema.NoneType))
            if isinstance(kind, schema.Metadata):
                meaning, kind = (kind.extra_json_schema or {}).get("description", ""), kind.type
            if isinstance(kind, _SCALARS) and argument.kind in (argument.POSITIONAL_OR_KEYWORD, argument.KEYWORD_ONLY):
                found[name] = Parameter(annotation, kind, default, meaning)
    return found


def name_in(label: str) -> str:
    return re.split(_BEFORE_A_PARAMETER, label)[0]


def values_in(name: str, label: str, parameters: Mapping[str, Parameter]) -> dict[str, Any]:
    """The checked values that follow `name` in a label."""
    stray, *settings = re.split(_BEFORE_A_PARAMETER, label[len(name) :])
    if stray:
        raise OptionError(
            f"{name} takes {', '.join(parameters) or 'no parameters'}: write {name}:key=value, not {label!r}"
        )
    keys, values = {plain_name(key): key for key in parameters}, {}
    for written, _, text in (setting.partition("=") for setting in settings):
        if not (key := keys.get(plain_name(written))):
            raise OptionError(
                f"{name} has no parameter {written.strip()!r}: it takes {', '.join(parameters) or 'none'}"
            )
        if key in values:
            raise OptionError(f"{name}'s {key} is given twice: remove one")
        try:
            values[key] = parameters[key].read(text.strip())
        except (ValueError, KeyError, msgspec.ValidationError):
            advice = ": put a colon between parameters" * ("," in text and "=" in text)
            wanted = allowed(parameters[key].kind)
            raise OptionError(f"{name}'s {key} must be {wanted}, not {text[:40]!r}{advice}") from None
    return values


def label_of(name: str, values: Mapping[str, Any]) -> str:
    """The one spelling, however the values were ordered and written."""
    return ":".join([name, *(f"{key}={spelled(value)}" for key, value in sorted(values.items()))])


def spelled(value: object) -> str:
    if isinstance(value, bool | float):
        return str(value).lower().removesuffix(".0")
    return str(value)


def plain_name(name: str) -> str:
    return name.strip().lower().replace("-", "_").replace(" ", "_")


def allowed(kind: schema.Type) -> str:
    if isinstance(kind, schema.IntType | schema.FloatType):
        bounds = {"from": kind.ge, "above": kind.gt, "up to" if kind.ge is None else "to": kind.le, "below": kind.lt}
        number = "a whole number" if isinstance(kind, schema.IntType) else "a number"
        return number + "".join(f" {word} {bound}" for word, bound in bounds.items() if bound is not None)
    if isinstance(kind, schema.LiteralType):
        return "one of " + ", ".join(map(str, kind.values))
    words = {schema.BoolType: "true or false", schema.StrType: "text", schema.StructType: "a table"}
    return words.get(type(kind), "a list")
