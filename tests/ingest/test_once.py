"""Each line exactly once, whatever happens to its file."""

import gzip
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.ingest.files import chunks, logfile, reading
from footpath.ingest.load import ingest
from footpath.ingest.writing import transaction
from footpath.settings.file import load_site
from tests.ingest import writers
from tests.ingest.writers import COMPRESSORS, Hit, log_of
from tests.logs import line


def log(letters, writer=writers.combined):
    return log_of([Hit(f"/{letter}") for letter in letters], writer)


def urls(letters):
    return sorted(f"/{letter}" for letter in letters)


@pytest.fixture
def tiny_blocks(monkeypatch):
    """Makes a file of a few lines large: many blocks, chunks and batches."""
    for module in (reading, logfile, chunks):
        monkeypatch.setattr(module, "BLOCK", 300)
    monkeypatch.setattr(reading, "FIRST_BLOCK", 50)
    monkeypatch.setattr(transaction, "BATCH_LINES", 5)


def common(hit):
    return line(hit.url, agent=None)


@pytest.mark.parametrize("writer", [writers.combined, common, writers.iis, writers.alb])
def test_a_live_file_may_end_anywhere(logs, load, query, writer):
    whole = log("abc", writer)
    for size in [*range(len(log("", writer)) + 5, len(whole), len(whole) // 14), len(whole)]:
        (logs / "access.log").write_bytes(whole[:size])
        found = load()
        assert found == urls("abc")[: len(found)]
    assert found == urls("abc")
    assert query("SELECT count(DISTINCT visitor) FROM footpath.requests") == [(1,)]
    assert query("SELECT stored, rejected FROM footpath.log_files") == [(3, 0)]


def test_a_half_written_line_waits_even_if_it_could_pass_for_common(logs, load):
    whole = log("ab")
    (logs / "access.log").write_bytes(whole[: whole.rindex(b' "-"')])
    assert load() == ["/a"]


@pytest.mark.parametrize("letters", ["a", "abc"])
def test_a_file_that_only_lacks_its_final_newline_loses_nothing(logs, load, letters):
    (logs / "access.log").write_bytes(log(letters)[:-1])
    assert load() == urls(letters)
    (logs / "access.log").write_bytes(log(letters + "d"))
    assert load() == urls(letters + "d")


def test_a_last_line_that_grows_after_all_is_mended(logs, load, query):
    (logs / "access.log").write_bytes(log("ab")[:-9])
    os.utime(logs / "access.log", (0, 0))
    assert load() == ["/a"]
    assert query("SELECT line_number FROM footpath.rejected_lines") == [(2,)]
    (logs / "access.log").write_bytes(log("abc"))
    assert load() == urls("abc")
    assert not query("SELECT FROM footpath.rejected_lines")


def test_renamed_and_then_compressed(logs, load, query):
    (logs / "access.log").write_bytes(log("ab"))
    load()
    (logs / "access.log").write_bytes(log("abc"))
    (logs / "access.log").rename(logs / "access.log.1")
    (logs / "access.log").write_bytes(log("d"))
    assert load() == urls("abcd")
    (logs / "access.log.1").unlink()
    (logs / "access.log.2.gz").write_bytes(gzip.compress(log("abc")))
    (logs / "access.log").rename(logs / "access.log.1")
    assert load() == urls("abcd")
    assert query("SELECT file, stored FROM footpath.log_files ORDER BY 1") == [
        (f"{logs}/access.log.1", 1),
        (f"{logs}/access.log.2.gz", 3),
    ]


def test_copied_and_truncated(logs, load):
    (logs / "access.log").write_bytes(log("ab"))
    load()
    (logs / "access.log.1").write_bytes(log("abc"))
    (logs / "access.log").write_bytes(b"\0" * len(log("abc")) + log("de"))
    assert load() == urls("abcde")


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (log("abc"), log("abc"), "abc"),
        (log("abc"), gzip.compress(log("ab")), "abc"),
        (log("abc"), gzip.compress(log("abc")[:-20]), "abc"),
        (log("aab"), log("ca"), "aaabc"),
        (log("ab"), log("ac"), "aabc"),
        (log("ab")[:-1], log("ac")[:-1], "aabc"),
        (log("abcdefghijkl"), log("abcdefghijx"), "abcdefghijklabcdefghijx"),
        (log("ab", writers.iis), log("cd", writers.iis), "abcd"),
        (log("", writers.iis), log("cd", writers.iis), "cd"),
    ],
    ids=count(),
)
@pytest.mark.parametrize("order", ["together", "first", "second"])
def test_two_files(logs, load, first, second, expected, order):
    files = {"first": first, "second": second}
    if order in files:
        (logs / order).write_bytes(files.pop(order))
        load()
    for name, data in files.items():
        (logs / name).write_bytes(data)
    assert load() == urls(expected)


NAMES = count()


@settings(max_examples=10)
@given(
    st.lists(
        st.tuples(st.sampled_from("xyz"), st.text("aab!", max_size=9), st.booleans()), max_size=6
    )
)
def test_any_history_stores_the_files_that_no_other_continues(
    tiny_blocks, tmp_path, add_site, load, history
):
    name = f"site{next(NAMES)}"
    add_site(name, [line("/first")])
    for file, letters, compressed in history:
        data = log("0" + letters).replace(b'/! HTTP/1.1" 200', b"")
        (tmp_path / name / file).write_bytes(gzip.compress(data) if compressed else data)
        load(name)
    seen = {"0" + letters for _, letters, _ in history}
    whole = [a for a in seen if not any(b != a and b.startswith(a) for b in seen)]
    assert load(name) == sorted(["/first", *urls("".join(whole).replace("!", ""))])


@pytest.mark.parametrize("compress", COMPRESSORS.values())
def test_an_archive_cut_short(tiny_blocks, logs, load, cli, compress):
    names = [f"{number:x}" for number in range(30)]
    whole = compress(log(names))
    (logs / "cut").write_bytes(whole[:-12])
    (logs / "good").write_bytes(log("z"))
    output = cli("ingest", "site", fails=True).output
    assert f"{logs}/cut was not loaded: the archive is cut short" in output
    assert load() == ["/z"]
    (logs / "cut").write_bytes(whole)
    cli("ingest", "site")
    assert load() == urls([*names, "z"])


def test_texts_that_a_broken_off_first_load_left_behind_are_not_lost(logs, load, monkeypatch):
    (logs / "log").write_text(line("/a", agent="Bot (+https://example.com/?about)") + "\n")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("footpath.warehouse.requests.add", lambda *_: 1 / 0)
        load()
    assert load() == ["/a"]


def test_a_late_file_makes_the_days_that_it_touches_stale(logs, cli, query):
    midnight = 12 * 3600
    (logs / "new").write_text(f"{line('/c', midnight + 60)}\n{line('/b', midnight + 30)}\n")
    cli("run", "site")
    (logs / "late").write_text(f"{line('/a', midnight - 60)}\n")
    cli("run", "site")
    visits = query("SELECT day::text, page_views, entry_page, exit_page FROM footpath.visits")
    assert visits == [("2026-03-02", 3, "/a", "/c")]


def test_two_ingests_at_once(logs, engine, load):
    for letter in "abcdef":
        (logs / letter).write_bytes(log(letter * 50))
    with ThreadPoolExecutor() as threads:
        counts = list(threads.map(ingest, [engine] * 3, [load_site("site")] * 3))
    assert sum(each["stored"] for each in counts) == 300
    assert load() == urls("abcdef" * 50)


KILLED_WHILE_WRITING = """
import os, signal
from footpath.cli.main import main
from footpath.ingest.files.ledger import Ledger
Ledger.write = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
main(["ingest", "site"])
"""


def test_a_killed_ingest_leaves_nothing_behind(logs, load, query):
    (logs / "access.log").write_bytes(log("abc"))
    assert (
        subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING]).returncode == -signal.SIGKILL
    )
    assert not query("SELECT FROM footpath.requests")
    assert load() == urls("abc")


NOTHING_NEW = """
import sys
from footpath.cli.main import main
main(["ingest", "site"], standalone_mode=False)
assert not {"numba", "numpy"} & sys.modules.keys()
"""


def test_nothing_new_needs_no_compiled_code(logs, load):
    (logs / "access.log").write_bytes(log("abc"))
    load()
    output = subprocess.check_output([sys.executable, "-c", NOTHING_NEW], text=True)
    assert output == "Nothing new in the logs.\n"
