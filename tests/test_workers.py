import os
import threading

import pytest
from distributed import Client

from footpath import workers
from tests.cluster import dask_cluster
from tests.machine import eventually, views, write_logs


def test_results_keep_their_order_and_input_is_read_as_needed():
    taken = []
    squares = workers.spread(lambda n: n * n, (taken.append(n) or n for n in range(100)))
    assert next(squares) == 0 and len(taken) == workers.THREADS + 1
    assert list(squares) == [n * n for n in range(1, 100)]


@pytest.mark.filterwarnings("ignore::UserWarning:distributed")
def test_dask_gives_the_same_views_though_a_worker_dies(
    cli, engine, add_site, tmp_path, monkeypatch
):
    add_site("shop", **write_logs(tmp_path / "logs"))
    cli("run", "shop")
    local = views(engine)
    cli("site", "remove", "shop", "--confirm")
    add_site("shop", **write_logs(tmp_path / "logs"))
    with dask_cluster(2) as (address, processes), Client(address, set_as_default=False) as client:
        killed = []

        def kill_the_first_busy_worker():
            busy = eventually(
                lambda: [w for w, tasks in client.processing().items() if tasks], 120, 0.01
            )
            pid = client.run(os.getpid, workers=busy[:1])[busy[0]]
            killed.extend(process.kill() for process in processes if process.pid == pid)

        killer = threading.Thread(target=kill_the_first_busy_worker)
        killer.start()
        monkeypatch.setenv("FOOTPATH_DASK_SCHEDULER", address)
        cli("run", "shop")
        killer.join()
        workers._cluster(address)[0]._client.close()
    assert killed and views(engine) == local
