"""Two weeks of a made-up shop: its visits as plain objects, and the log that they leave."""

import random
from dataclasses import dataclass, field
from datetime import date, timedelta

from tests.logs import NOON, line

HOST = "shop.example"
FIRST_DAY = NOON.date()
LINKS = {
    "/": ["/pricing", "/pricing", "/blog/", "/docs/"],
    "/pricing": ["/signup", "/signup", "/", "/docs/"],
    "/signup": ["/welcome", "/pricing"],
    "/welcome": ["/cart"],
    "/cart": ["/docs/"],
    "/blog/": ["/blog/a_b", "/blog/a.b", "/blog/café", "/blog/5*|x"],
    "/blog/a_b": ["/pricing", "/blog/"],
    "/blog/a.b": ["/blog/a_b"],
    "/blog/café": ["/"],
    "/blog/5*|x": ["/docs/"],
    "/docs/": ["/pricing", "/blog/"],
}
SETTINGS = {
    "hosts": [HOST],
    "sessions": {"method": "referrer"},
    "patterns": {"min_support": 0.01},
    "goals": {"paid": {"method": "POST", "url": "/pay"}, "welcomed": "/welcome"},
    "insights": {
        "funnels": {
            "signup": ["/pricing", "/signup", "goal:paid"],
            "searchers": {"steps": "/ > /pricing", "strict": True, "channel": "search"},
        },
        "filters": {
            "blog_to_signup": {"starts_at": "/blog/*", "through": "/pricing", "ends_at": "/signup"},
            "skipped_home": {"ends_at": "/signup", "avoids": ["/", "/docs/*"]},
        },
    },
}


@dataclass
class Visit:
    day: date
    channel: str
    pages: list = field(default_factory=list)
    parents: list = field(default_factory=list)
    events: list = field(default_factory=list)  # (second, the page or None, the goal or None)

    def view(self, page, parent, second):
        self.pages.append(page)
        self.parents.append(parent)
        self.events.append((second, page, "goal:welcomed" if page == "/welcome" else None))

    def paths(self):
        """Each walk from the entry to a view with no child, and whether that is the last view."""
        for leaf in set(range(len(self.pages))) - set(self.parents):
            path, view = [], leaf
            while view is not None:
                path, view = [self.pages[view], *path], self.parents[view]
            yield path, leaf == len(self.pages) - 1

    def runs(self, marked=False):
        paths = [
            ["(entry)", *path, "(exit)" if is_last else "(back)"] if marked else path
            for path, is_last in self.paths()
        ]
        return {
            tuple(path[start:end])
            for path in paths
            for end in range(len(path) + 1)
            for start in range(end)
        }


def make_visits():
    chance, visits = random.Random(5), []
    for number in range(14):
        day = FIRST_DAY + timedelta(number)
        visits += [_wander(chance, day) for _ in range(60)]
        old = number < 7
        planted = {
            "/old": 6 * old,
            "/sale": 6 * (not old),
            "/hot": 2 if old else 12,
            "/cold": 12 if old else 2,
        }
        for page, count in planted.items():
            for _ in range(count):
                visits.append(Visit(day, "direct"))
                visits[-1].view(page, None, 0)
    return visits


def _wander(chance, day):
    visit, second = Visit(day, chance.choice(["direct", "search"])), 0
    visit.view(chance.choice(["/", "/", "/blog/", "/pricing"]), None, second)
    while chance.random() < 0.8 and len(visit.pages) < 15:
        second += chance.randint(10, 90)
        if visit.pages[-1] == "/signup" and chance.random() < 0.5:
            visit.events.append((second, None, "goal:paid"))
            continue
        source = chance.choice(visit.pages) if chance.random() < 0.25 else visit.pages[-1]
        page = chance.choice(LINKS[source])
        if page != visit.pages[-1]:
            visit.view(page, len(visit.pages) - 1 - visit.pages[::-1].index(source), second)
    return visit


def log_lines(visits):
    lines = []
    for number, visit in enumerate(visits):
        start = (visit.day - FIRST_DAY).days * 86400 + number % 80 * 200
        client, parents = f"198.18.{number // 200}.{number % 200 + 1}", iter(visit.parents)
        for second, page, _ in visit.events:
            at = start + second
            if page is None:
                lines.append((at, line("/pay", at, client, method="POST")))
            elif (parent := next(parents)) is not None:
                referrer = f"https://{HOST}{visit.pages[parent]}"
                lines.append((at, line(page, at, client, referrer=referrer)))
            else:
                referrer = "https://www.google.com/" if visit.channel == "search" else "-"
                lines.append((at, line(page, at, client, referrer=referrer)))
    broken = line("/gone", 5, "198.18.0.1", 404, f"https://{HOST}{visits[0].pages[0]}")
    robot = [(at, line(page, at, agent="Googlebot/2.1")) for at, page in enumerate(LINKS)]
    return [text for _, text in sorted([*lines, *robot, (5, broken)])]
