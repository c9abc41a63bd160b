"""footpath site list"""

import click


@click.command("list")
def command() -> None:
    """List the sites in sites.yaml, and what is wrong with any."""
    from footpath.errors import FootpathError
    from footpath.settings.file import load_sites

    found = load_sites()
    for site in found.sites.values():
        click.echo(f"{site.name}\t{site.timezone}\t{' '.join(site.logs)}")
    if found.errors:
        raise FootpathError("\n".join(found.errors.values()))
    if not found.sites:
        click.echo("No sites yet. Add one: footpath site add NAME --logs GLOB")
