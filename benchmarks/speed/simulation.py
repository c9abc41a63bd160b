"""Times writing a simulated log, and reading its links file back."""

import tempfile
from datetime import date
from pathlib import Path
from time import perf_counter

from footpath.algorithms.simulator import topology
from footpath.sessionize.links.file import read_links
from footpath.settings.site import Site
from footpath.simulation.folder import sized_to, write_site
from footpath.simulation.traffic import Traffic
from footpath.simulation.website import Website


def main() -> None:
    website = Website.of_topology(topology(50_000, 20, sections=6), "www.example.com")
    traffic = sized_to(3_000_000, website, Traffic(date(2026, 3, 8), assets=True, robots=0.2))
    print("| Work | Lines | Seconds |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        start = perf_counter()
        written = write_site(Path(folder), website, traffic)
        print(f"| Simulate a Combined log | {written.lines:,} | {perf_counter() - start:.1f} |")
        start = perf_counter()
        links = read_links(f"{folder}/links.tsv", Site(name="simulated", logs=(folder,)))
        print(f"| Read a links file | {len(links):,} | {perf_counter() - start:.1f} |")


if __name__ == "__main__":
    main()
