"""Tells people about failures, through the Airflow notifiers listed in notifiers.yaml."""

import logging
import pkgutil
from pathlib import Path
from typing import Any

import yaml
from airflow.sdk import BaseNotifier
from pydantic import Field, TypeAdapter, ValidationError

from footpath.errors import FootpathError
from footpath.settings.listed import Listed
from footpath.settings.section import Section

log = logging.getLogger(__name__)


class Entry(Section):
    notifier: str
    arguments: dict[str, Any] = Field(default_factory=dict)
    sites: Listed[str] = ()

    def build(self, file: Path) -> BaseNotifier:
        try:
            kind = pkgutil.resolve_name(self.notifier)
            if not (isinstance(kind, type) and issubclass(kind, BaseNotifier)):
                raise TypeError("it is not an Airflow notifier")
            return kind(**self.arguments)
        except (ImportError, AttributeError, TypeError, ValueError) as error:
            raise FootpathError(f"{file}: cannot use {self.notifier}: {error}") from error


def load(file: Path) -> list[Entry]:
    """The file is apart from sites.yaml so that a fault in that one can still be reported."""
    try:
        return TypeAdapter(list[Entry]).validate_python(yaml.safe_load(file.read_bytes()) or [])
    except FileNotFoundError:
        return []
    except yaml.YAMLError as error:
        # The full message quotes the line, which may hold a token.
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        raise FootpathError(f"{file} is not valid YAML{where}.") from None
    except ValidationError:
        raise FootpathError(
            f"{file} must be a list, each item with `notifier:` and, optionally, "
            "`arguments:` and `sites:`."
        ) from None


def check(file: Path) -> None:
    for entry in load(file):
        entry.build(file)


def send(file: Path, context: Any, site: str | None, message: str) -> None:
    """A message about no site in particular goes to everyone."""
    for entry in load(file):
        if site is None or not entry.sites or site in entry.sites:
            try:
                entry.build(file)(
                    {**context, "footpath_site": site or "", "footpath_message": message}
                )
            except Exception:  # One broken channel must not silence the others.
                log.exception("Could not notify through %s", entry.notifier)
