"""Writes log lines for tests."""

from datetime import UTC, datetime, timedelta

BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"
NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


def line(
    url="/", at=0, client="203.0.113.1", status=200, referrer="-", agent=BROWSER, method="GET"
):
    """A Combined line, or a Common one with no agent. `at` is a time, or seconds after NOON."""
    moment = at if isinstance(at, datetime) else NOON + timedelta(seconds=at)
    common = f'{client} - - [{moment:%d/%b/%Y:%H:%M:%S %z}] "{method} {url} HTTP/1.1" {status} 512'
    return common if agent is None else f'{common} "{referrer}" "{agent}"'
