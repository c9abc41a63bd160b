"""footpath site add"""

from pathlib import Path
from typing import Any

import click


@click.command("add")
@click.argument("name")
@click.option(
    "--logs",
    required=True,
    multiple=True,
    metavar="GLOB",
    help="A log file, a folder or a quoted glob, local or s3://. May be repeated.",
)
@click.option("--host", "hosts", multiple=True, help="A host name of the site. May be repeated.")
@click.option("--timezone", metavar="TZ", help="Where the site's days begin. [default: UTC]")
@click.option(
    "--format",
    "log_format",
    metavar="F",
    help="A format's name, or an Apache LogFormat or nginx log_format line. [default: recognised]",
)
@click.option(
    "--links",
    type=click.Path(exists=True, dir_okay=False),
    help="The site's links: two URLs a line.",
)
@click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="KEY=VALUE",
    help="Any setting, with a YAML value: patterns.windows=[1,7]. May be repeated.",
)
@click.option("--replace", is_flag=True, help="Replace the settings of a site that exists.")
@click.argument("stray", nargs=-1, metavar="")
def command(
    name: str,
    logs: tuple[str, ...],
    hosts: tuple[str, ...],
    timezone: str | None,
    log_format: str | None,
    links: str | None,
    assignments: tuple[str, ...],
    replace: bool,
    stray: tuple[str, ...],
) -> None:
    """Add a site to sites.yaml."""
    from footpath.home import Home
    from footpath.settings.editing import add_site
    from footpath.settings.file import absolute

    if stray:
        raise click.UsageError(
            f"Did not expect {stray[0]}. If the shell expanded a glob, put it in quotes, "
            "so that later files match it too: --logs 'access.log*'"
        )
    places = [absolute(place, Path.cwd()) for place in logs]
    given = {
        "logs": places if len(places) > 1 else places[0],
        "hosts": list(hosts),
        "timezone": timezone,
        "format": log_format,
        "links": links and absolute(links, Path.cwd()),
    }
    entry = {key: value for key, value in given.items() if value}
    for assignment in assignments:
        _assign(entry, assignment)
    add_site(name, entry, replace)
    click.echo(f"Site {name} is in {Home.locate().sites_file}.")
    click.echo(f"Next: `footpath site check {name}` to try its logs, then `footpath run {name}`.")


def _assign(entry: dict[str, Any], assignment: str) -> None:
    import yaml

    key, equals, text = assignment.partition("=")
    *sections, setting = key.strip().split(".")
    if not equals:
        raise click.BadParameter(f"{assignment} is not KEY=VALUE.", param_hint="--set")
    for section in sections:
        entry = entry.setdefault(section, {})
        if not isinstance(entry, dict):
            raise click.BadParameter(f"{section} has no settings below it.", param_hint="--set")
    try:
        entry[setting] = yaml.safe_load(text)
    except yaml.YAMLError:
        message = f"The value of {key} is not YAML. Put text such as '*.pdf' in quotes."
        raise click.BadParameter(message, param_hint="--set") from None
