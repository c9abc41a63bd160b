import os

from footpath.orchestration.local import logs


def test_only_runs_with_no_recent_log_are_deleted(tmp_path):
    for run in ("old", "cleared"):
        folder = tmp_path / "dag_id=a" / f"run_id={run}"
        folder.mkdir(parents=True)
        (folder / "attempt=1.log").touch()
        os.utime(folder, (0, 0))
    os.utime(tmp_path / "dag_id=a/run_id=old/attempt=1.log", (0, 0))
    logs.delete_old(tmp_path)
    assert [folder.name for folder in tmp_path.glob("*/*")] == ["run_id=cleared"]


def test_a_large_log_is_set_aside_while_its_service_writes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "LARGEST_SERVICE_LOG", 3)
    with (tmp_path / "scheduler.log").open("a") as log:
        print("before", file=log, flush=True)
        logs.rotate(tmp_path / "scheduler.log")
        print("after", file=log)
    assert [path.read_text() for path in sorted(tmp_path.iterdir())] == ["after\n", "before\n"]
