"""footpath demo"""

import click


@click.command("demo")
def command() -> None:
    """Simulate three sites, run their DAGs, and print what was found."""
    from footpath.cli import tour
    from footpath.dashboard.report import write_report
    from footpath.home import Home
    from footpath.orchestration.inprocess import run_dags
    from footpath.warehouse.connection import connect

    engine, folder = connect(), Home.locate().create() / "demo"
    click.echo(f"Simulating two weeks of logs in {folder} ...")
    tour.add_sites(folder / "logs")
    click.echo(f"Running the DAGs of {', '.join(tour.SITES)} through Airflow ...")
    run_dags(tour.SITES)
    for site in tour.SITES:
        tour.show_findings(engine, site)
    report = folder / f"{tour.SITES[0]}.html"
    write_report(engine, tour.SITES[0], report)
    tour.show_next_steps(tour.SITES[0], report)
