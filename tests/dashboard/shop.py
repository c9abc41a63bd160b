"""A small site whose every figure can be counted by hand, with some hostile text in its log."""

from tests.logs import line

HOST = "shop.example"
DAYS = 3
SCRIPT = "/</script><script>alert(1)</script>/<img/src=x/onerror=alert(2)>"
LONG = "/archive/" + "very-long-name-" * 40
FORMULA = "/x;=cmd|'/c'!A1"

# Each day's visits, as clicks. A pair is a click made after going back to its first page.
ROUTES = [
    (20, ["/", "/pricing", "/signup"]),
    (10, ["/", "/pricing"]),
    (30, ["/", "/docs/a", "/docs/b", "/docs/c", "/docs/d", "/docs/e"]),
    (6, ["/", "/about", ("/", "/docs/a")]),
    (4, ["/", SCRIPT, FORMULA, LONG, "/javascript:alert(3)"]),
]
ON_THE_LAST_DAY = (40, ["/sale", "/pricing"])
ROBOTS = 5


def log_lines():
    for day in range(DAYS):
        routes = ROUTES + [ON_THE_LAST_DAY] * (day == DAYS - 1)
        visits = [route for times, route in routes for _ in range(times)]
        for number, route in enumerate(visits):
            yield from _visit(route, day * 86_400 + number * 200, f"203.0.113.{number}")
        for number in range(ROBOTS):
            agent = "Googlebot/2.1 </script><script>alert(4)</script>"
            yield line("/", day * 86_400 + 30_000, f"198.51.100.{number}", agent=agent)
    yield "not a log line"


def _visit(route, start, client):
    referrer = "https://www.google.com/"
    for place, click in enumerate(route):
        if isinstance(click, tuple):
            referrer, click = f"https://{HOST}{click[0]}", click[1]
        yield line(click, start + place * 20, client, referrer=referrer)
        referrer = f"https://{HOST}{click}"
    if route[-1] == "/signup":
        yield line("/terms", start + 90, client, status=404, referrer=referrer)
