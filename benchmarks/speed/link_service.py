"""The latency of `footpath serve` at 1,000 requests a second, with the beginnings of NASA visits.

Requests follow a timetable, and each is timed from when it was due, so that a stall counts against
every request that it holds up. The load generator shares the machine with the service.
"""

import gc
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

import numpy as np

from benchmarks.accuracy.link_data import nasa_visits, nasa_warehouse, require_shared

RATE, SECONDS, CONNECTIONS = 1000, 15, 20


def ask(connection, target):
    """On a bare socket: an HTTP client would take more of the machine than the service does."""
    connection.sendall(f"GET {target} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    answer = b""
    while not answer.endswith(b"]}") and (more := connection.recv(65_536)):
        answer += more
    if b'"url"' not in answer:
        raise RuntimeError(f"No links for {target}: {answer!r}")


def latencies(port, targets):
    start = time.perf_counter() + 0.5

    def one_connection(first):
        connection, waits = socket.create_connection(("127.0.0.1", port), 60), []
        ask(connection, targets[first])
        for number in range(first, RATE * SECONDS, CONNECTIONS):
            due = start + number / RATE
            time.sleep(max(due - time.perf_counter(), 0))
            ask(connection, targets[number % len(targets)])
            waits.append(time.perf_counter() - due)
        return waits

    gc.freeze()
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        return 1000 * np.concatenate(list(pool.map(one_connection, range(CONNECTIONS))))


def main():
    require_shared()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with nasa_warehouse() as engine:
        targets = [
            "/v1/sites/nasa/links?" + urlencode({"page": visit[:end][-20:]}, doseq=True)
            for visit in nasa_visits(engine)
            for end in range(1, len(visit) + 1)
        ]
        command = [Path(sys.executable).with_name("footpath"), "serve", "--port", str(port)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as service:
            try:
                service.stdout.readline()
                ask(socket.create_connection(("127.0.0.1", port), 60), targets[0])
                waits = latencies(port, targets)
            finally:
                service.terminate()
    print("| Requests | A second | Median | p99 | Longest |\n" + "|---" * 5 + "|")
    times = " | ".join(f"{wait:.2f} ms" for wait in np.percentile(waits, [50, 99, 100]))
    print(f"| {len(waits):,} | {RATE:,} | {times} |")


if __name__ == "__main__":
    main()
