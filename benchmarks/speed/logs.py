"""Large Combined logs: simulated, or made from copies of the real ones."""

import gzip
import re
from datetime import datetime
from pathlib import Path

import duckdb
import pyarrow as pa

from benchmarks.speed.processes import Footpath

SHARED = Path(__file__).parents[3] / "shared"
LINE = re.compile(r'(\S+) .*?\[(.*?)\] "(\w+) (/\S*) (HTTP/\S+" \d+ \S+) "(.*?)" "(.*)"$')
FIELDS = ("client", "at", "method", "url", "answer", "referrer", "agent")
HOSTS = ("hurence.com", "sundog-soft.com")
MONDAY = 1_772_409_600

# Every copy has its own addresses and agent builds, every fifth its own pages, and each of its
# clients comes at another time of the week.
COPIES = r"""
CREATE TABLE lines AS
WITH copied AS (
    SELECT *, hash(client, copy) AS address, '/s' || copy // 5 AS section,
           $monday + ("at" + hash(client, copy, 1) % 604800)::BIGINT % 604800 AS moment
    FROM logged, range(1 + $lines // (SELECT count(*) FROM logged)) AS copies (copy)
    ORDER BY copy, place LIMIT $lines)
SELECT moment, place, concat(
    11 + address % 89, '.', address // 100 % 256, '.', address // 1e5::INT % 256, '.',
    address // 1e8::INT % 256, ' - - [',
    strftime(make_timestamp(moment * 1000000), '%d/%b/%Y:%H:%M:%S'), ' +0000] "', method, ' ',
    CASE WHEN url = '/robots.txt' THEN '' ELSE section END, url, ' ', answer, ' "',
    regexp_replace(referrer, $own_host, 'https://www.example.com' || section), '" "',
    regexp_replace(agent, '((?:Chrome|Firefox)/[\d.]+)', '\1.' || copy), '"') AS line
FROM copied
"""


def simulated(folder: Path, lines: int, *options: object, days: int = 7) -> None:
    Footpath(folder.parent)(
        *("simulate", folder, "--lines", lines, "--days", days, "--last-day", "2026-03-08"),
        *("--pages", 20_000, "--favourites", 1, "--assets", "--robots", 0.2, "--outside", 0.5),
        *options,
    )


def from_real(folder: Path, lines: int) -> None:
    db = duckdb.connect()
    db.register("logged", _real_requests())
    own_host = rf"^https?://(www\.)?({'|'.join(HOSTS)})"
    db.execute(COPIES, {"monday": MONDAY, "lines": lines, "own_host": own_host})
    folder.mkdir(parents=True)
    for day in range(7):
        db.execute(
            f"""COPY (SELECT line FROM lines WHERE (moment - {MONDAY}) // 86400 = {day}
                      ORDER BY moment, place)
                TO '{folder}/access-{day}.log' (HEADER false, QUOTE '', ESCAPE '')"""
        )


def _real_requests() -> pa.Table:
    rows = []
    for path in sorted(SHARED.glob("data/*-site/*.gz")):
        with gzip.open(path, "rt", errors="replace") as lines:
            for found in filter(None, map(LINE.match, lines)):
                row = dict(zip(FIELDS, found.groups(), strict=True), place=len(rows))
                row["at"] = int(datetime.strptime(row["at"], "%d/%b/%Y:%H:%M:%S %z").timestamp())
                rows.append(row)
    return pa.Table.from_pylist(rows)
