"""A small site with shoppers and readers, as log lines."""

from tests.logs import line

DAY = 86_400
SHOPPING = ["/", "/shop/", "/shop/hats", "/shop/coats", "/shop/boots", "/basket"]
READING = ["/", "/blog/", "/blog/first", "/blog/second", "/blog/third", "/about"]


def visits(pages, count, day=0, network=0, **fields):
    """Each visit is another person's, at a person's uneven pace. Networks are hours apart."""
    return [
        line(
            page,
            at=day * DAY + network * 1800 + number * 13 + place * 50 + (number + place) ** 2 % 19,
            client=f"10.{network}.{day}.{number}",
            agent=None,
            **fields,
        )
        for number in range(count)
        for place, page in enumerate(pages)
    ]


def usual_day(day=0):
    return visits(SHOPPING, 30, day) + visits(READING, 20, day, network=1)
