"""How figures, days and URLs are written for people. These are the templates' filters."""

from datetime import date

from markupsafe import Markup

MISSING = "–"


def count(value: float | None) -> str:
    return MISSING if value is None else f"{value:,.0f}"


def counted(value: float, noun: str) -> str:
    return f"{count(value)} {noun}{'' if value == 1 else 's'}"


def decimal(value: float | None) -> str:
    return MISSING if value is None else f"{value:,.{2 if value < 1 else 1}f}"


def percent(share: float | None) -> str:
    """Small and nearly whole shares keep a decimal, so that they don't read as none or all."""
    if share is None:
        return MISSING
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.99 < share < 1 else f"{share:.0%}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return MISSING
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def day(value: date) -> str:
    return f"{value.day} {value:%b %Y}"


def days(first: date, last: date) -> str:
    if first == last:
        return day(last)
    start = f"{first.day} {first:%b}" if first.year == last.year else day(first)
    return f"{start} – {day(last)}"


def sentence(text: str) -> str:
    """A name such as `rejected_share` as a heading. `AI assistant` keeps its capitals."""
    return text[:1].upper() + text[1:].replace("_", " ")


def url(text: str, longest: int = 160) -> Markup:
    """Breaks at slashes, and if it is very long loses its middle: the end says the most."""
    if text == "/":
        return Markup("/ (home)")
    if len(text) > longest:
        head = longest // 3
        text = f"{text[:head]}…{text[head + 1 - longest :]}"
    return text[:1] + Markup("/<wbr>").join(text[1:].split("/"))


FILTERS = {
    write.__name__: write
    for write in (count, counted, decimal, percent, duration, day, days, sentence, url)
}
