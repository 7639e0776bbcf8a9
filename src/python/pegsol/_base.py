"""How the command's JSON and text become Python values."""

from types import UnionType
from typing import Any, ClassVar, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

from . import _native

Printout: TypeAlias = tuple[str, str, list[str]]
"""The JSON, the text and the notes of an answer."""

AnyResult = TypeVar("AnyResult", bound="Result")


class Record(dict[str, Any]):
    """A JSON object whose keys are also attributes.

    A subclass annotates its fields. One that the JSON leaves out is None as an attribute, and one
    that is a Python keyword takes an underscore.
    """

    # What `_native.read` makes each field with, unless JSON has its type.
    _classes: ClassVar[dict[str, type]] = {}

    def __init_subclass__(cls) -> None:
        parents = (base._classes for base in cls.__bases__ if issubclass(base, Record))
        cls._classes = {key: made for each in parents for key, made in each.items()}
        for name, kind in get_type_hints(cls, localns={cls.__name__: cls}).items():
            if not name.startswith("_") and not hasattr(cls, name):
                key = name.removesuffix("_")
                setattr(cls, name, _field(key))
                if made := _class_in(kind):
                    cls._classes[key] = made

    def __repr__(self) -> str:
        fields = ", ".join(f"{key}={value!r}" for key, value in self.items())
        return f"{type(self).__name__}({fields})"


class Arrow(Record):
    """A jump, which prints as it is typed."""

    def __str__(self) -> str:
        return f"{self['from']}-{self['to']}"


def _field(key: str) -> property:
    return property(lambda record: record.get(key))


def _class_in(kind: Any) -> type | None:
    """The record or count that a field holds, alone or in lists. JSON has counts as strings."""
    if get_origin(kind) in (UnionType, list):
        return _class_in(get_args(kind)[0])
    if get_origin(kind) is None and isinstance(kind, type):
        return kind if kind is int or issubclass(kind, Record) else None
    return None


class Printed:
    """What the command prints for a question."""

    _reply: Printout

    @property
    def notes(self) -> list[str]:
        """What the command adds on standard error, such as which limit to raise."""
        return self._reply[2]

    def to_json(self) -> str:
        """The command's JSON, which has counts as decimal strings."""
        return self._reply[0]

    def __str__(self) -> str:
        return self._reply[1].rstrip("\n")

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text("\n".join([str(self), *(f"note: {note}" for note in self.notes)]))


class Result(Printed, Record):
    """A whole answer. `str` gives the command's text."""

    @classmethod
    def _of(cls: type[AnyResult], reply: Printout) -> AnyResult:
        result = _native.read(cls, reply[0])
        result._reply = reply
        return result
