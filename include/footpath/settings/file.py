"""Reads sites.yaml: under `sites`, each site's name with its settings."""

import difflib
import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from footpath.errors import FootpathError
from footpath.home import Home
from footpath.settings.site import Site


@dataclass(frozen=True)
class SiteList:
    sites: dict[str, Site] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)  # By the name of each bad entry.


class _Loader(yaml.CSafeLoader):
    """YAML lets a second key silently replace the first, which would lose a site or a setting."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if key.tag != "tag:yaml.org,2002:merge":
                key.tag = "tag:yaml.org,2002:str"  # A site may be called `no` or `007`.
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(None, None, f"{key.value} appears twice", key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def load_sites(path: Path | None = None) -> SiteList:
    """Every good site, and a message for each bad one."""
    path = path or Home.locate().sites_file
    found = SiteList()
    for name, entry in _entries(path).items():
        try:
            found.sites[name] = parse_site(name, entry, path.absolute().parent)
        except FootpathError as error:
            found.errors[name] = f"{path}: {error}"
    return found


def load_site(name: str, path: Path | None = None) -> Site:
    found = load_sites(path)
    if name in found.errors:
        raise FootpathError(found.errors[name])
    if name not in found.sites:
        close = difflib.get_close_matches(name, found.sites, n=1)
        hint = f"Did you mean {close[0]}? Or add" if close else "Add"
        raise FootpathError(
            f"There is no site named {name}. {hint} it: footpath site add {name} --logs GLOB"
        )
    return found.sites[name]


def parse_site(name: str, entry: object, folder: Path) -> Site:
    """Check one entry. Its relative paths start from `folder`."""
    if not isinstance(entry, dict):
        raise FootpathError(f"site {name}: expected settings such as `logs: /var/log/nginx/*`")
    try:
        site = Site.model_validate({**_without_blanks(entry), "name": name})
    except ValidationError as error:
        faults = "; ".join(map(_describe, error.errors()))
        raise FootpathError(f"site {name}: {faults}") from None
    return site.model_copy(
        update={
            "logs": tuple(absolute(place, folder) for place in site.logs),
            "links": site.links and absolute(site.links, folder),
        }
    )


def absolute(place: str, folder: Path) -> str:
    """A path or glob that means the same from any working directory. URLs stay as they are."""
    return place if re.match(r"\w+://", place) else str(folder / Path(place).expanduser())


def _entries(path: Path) -> dict[str, object]:
    try:
        document = yaml.load(path.read_bytes(), _Loader) or {}
    except FileNotFoundError:
        return {}
    except (yaml.YAMLError, ValueError) as error:
        reason = " ".join(str(error).replace('in "<byte string>", ', "at ").split())
        raise FootpathError(f"{path} is not valid YAML: {reason}") from None
    if isinstance(document, dict) and not any(
        key != "sites" and not key.startswith("x-") for key in document
    ):
        entries = document.get("sites") or {}
        if isinstance(entries, dict):
            return entries
    raise FootpathError(
        f"{path} must hold `sites:` and, indented below it, each site's name with its settings, "
        "such as `blog: {logs: /var/log/nginx/*}`."
    )


def _without_blanks(entry: dict[str, Any]) -> dict[str, Any]:
    """A section whose lines are all commented out reads as null, and means the defaults."""
    return {key: value for key, value in entry.items() if value is not None}


def _describe(fault: Any) -> str:
    setting = ".".join(map(str, fault["loc"]))
    if fault["type"] == "extra_forbidden":
        nest = " (in the file, indent the part after the dot)" if "." in fault["loc"][-1] else ""
        return f"{setting} is not a setting{nest}"
    return f"{setting}: {fault['msg'].removeprefix('Value error, ')}".removeprefix(": ")
