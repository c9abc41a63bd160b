import random
import time

import pytest

from footpath import pipeline
from footpath.warehouse.connection import connect
from tests.faults import victim
from tests.machine import KEY, eventually, views

SLOW = pytest.mark.slow


def rows_by_result(engine):
    """For each step's table and day: the number of rows, and whether the result is recorded."""
    with engine.connect().execution_options(isolation_level="REPEATABLE READ") as db:
        recorded = set(db.exec_driver_sql("SELECT step, day FROM results").all())
        counts = {
            (step.name, day, table): count
            for step in pipeline.STEPS
            for table in step.tables
            for day, count in db.exec_driver_sql(f"SELECT day, count(*) FROM {table} GROUP BY day")
        }
    return counts, recorded


@pytest.mark.parametrize("kills", [1, pytest.param(17, marks=SLOW)], ids="{} a stage".format)
def test_stages_killed_at_random_moments(
    kills, entry, undisturbed, add_site, engine, new_database, monkeypatch
):
    monkeypatch.setenv("FOOTPATH_KEY", KEY)
    site = add_site("shop", **entry)
    lengths = {stage: victim.run_stage(stage, None)[0] for stage in pipeline.STAGES}
    whole, _ = rows_by_result(engine)
    chance = random.Random(kills)
    for place, stage in enumerate(pipeline.STAGES):
        left = kills
        while left:
            monkeypatch.setenv("FOOTPATH_DATABASE_URL", new_database())
            engine = connect()
            for earlier in pipeline.STAGES[:place]:
                pipeline.run_stage(engine, site, earlier)
            length, was_killed = victim.run_stage(stage, chance.uniform(0, lengths[stage]))
            if was_killed:
                left -= 1
                counts, recorded = rows_by_result(engine)
                assert counts == {key: n for key, n in whole.items() if key[:2] in recorded}
                pipeline.run(engine, site)
                assert views(engine) == undisturbed
            else:
                lengths[stage] = length
            engine.dispose()


@pytest.mark.parametrize("delay", [0.1, *(pytest.param(d, marks=SLOW) for d in (0, 0.3, 0.6, 1))])
def test_the_first_start_killed(machine, undisturbed, delay):
    first = machine.start("run", "shop")
    eventually((machine.home / "postgres" / "draft").exists, pause=0.005)
    time.sleep(delay)
    first.kill()
    first.communicate()
    machine.run("run", "shop")
    assert machine.views() == undisturbed


@SLOW
def test_a_migration_killed(machine, undisturbed):
    with machine.engine().connect() as db:
        # The migration makes its first schema, then waits to learn whether this one will exist.
        db.exec_driver_sql("CREATE SCHEMA footpath")
        migrating = machine.start("run", "shop")
        waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
        eventually(lambda: db.exec_driver_sql(waiting).scalar(), pause=0.05)
        migrating.kill()
        migrating.communicate()
    machine.run("run", "shop")
    assert machine.views() == undisturbed
