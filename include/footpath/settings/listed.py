"""A list setting that also takes a single value, as people type it: `hosts: example.com`."""

from typing import Annotated, TypeVar

from pydantic import BeforeValidator

Item = TypeVar("Item")


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | int | float) else value


Listed = Annotated[tuple[Item, ...], BeforeValidator(_as_list)]
