"""Runs one stage in a process that a test may kill."""

import multiprocessing
import os
import time

from footpath import pipeline
from footpath.settings.file import load_site
from footpath.warehouse.connection import connect

# Imported once beforehand, so that a kill falls in a stage's work and not in its imports.
PRELOADED = ["footpath.ingest.load", "great_expectations", "footpath.results.job", __name__]
PRELOADED += [step.compute.partition(":")[0] for step in pipeline.STEPS]


def run_stage(stage, seconds):
    """Kills it if it takes longer. Returns how long it ran, and whether it was killed."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    begun = context.Event()
    process = context.Process(target=_work, args=(dict(os.environ), stage.name, begun))
    process.start()
    assert begun.wait(300)
    start = time.monotonic()
    process.join(seconds)
    process.kill()
    process.join()
    assert process.exitcode in (0, -9)
    return time.monotonic() - start, process.exitcode != 0


def _work(environment, name, begun):
    os.environ.update(environment)
    engine, site = connect(), load_site("shop")
    begun.set()
    pipeline.run_stage(engine, site, next(s for s in pipeline.STAGES if s.name == name))
