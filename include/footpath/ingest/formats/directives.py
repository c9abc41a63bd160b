"""Turns an Apache `LogFormat`, an nginx `log_format` or a W3C `#Fields` line into a template."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np

from footpath.algorithms.parsing.fields import Field
from footpath.algorithms.parsing.templates import Shape, Step, Template
from footpath.algorithms.parsing.times import read_times
from footpath.errors import FootpathError
from footpath.ingest.formats.names import assign, field_named, missing

APACHE_FIELD = re.compile(r"%[<>]?(?:!?[0-9,]+)?(?:\{([^}]*)\})?[<>]?(\^..|[A-Za-z%])")
NGINX_FIELD = re.compile(r"\$\{?(\w+)\}?")
DIRECTIVE = re.compile(r"(?i)^(LogFormat|CustomLog\s+\S+|log_format\s+\S+(\s+escape=\w+)?)\s+")
DOUBLE_QUOTED = r'"(?:[^"\\]|\\.)*"'
SINGLE_QUOTED = r"'(?:[^'\\]|\\.)*'"
STILL_QUOTED = re.compile(rf"{DOUBLE_QUOTED}(\s+[\w-]+)?|([\w-]+\s+)?({SINGLE_QUOTED}\s*)+;?")
# Apache's letters, in nginx's words.
LETTERS = {
    **{"h": "remote_host", "a": "remote_addr", "A": "server_addr", "u": "remote_user"},
    **{"r": "request", "m": "request_method", "U": "uri", "q": "args", "s": "status"},
    **{"v": "server_name", "V": "host"},
}
PREFIXES = {"i": "http_", "o": "sent_http_", "C": "cookie_", "e": "", "n": "", "x": ""}
EXAMPLE = datetime(2026, 10, 13, 14, 15, 16, tzinfo=UTC)
EXAMPLE_TIMES = {"time_local": "%d/%b/%Y:%H:%M:%S %z", "time_iso8601": "%Y-%m-%dT%H:%M:%S+00:00"}
MAY_BE_QUOTED = (Field.REQUEST, Field.REFERRER, Field.AGENT)
MAY_HOLD_SPACES = (Field.LOGIN, Field.AGENT, Field.REQUEST, Field.COOKIES, Field.CONTENT_TYPE)


class Variable(NamedTuple):
    before: str
    name: str
    example: str = ""  # Of a time, whose punctuation must not be taken for its end.


def template_of(
    line: str, id_field: str | None = None, optional: int = 0, quotes_are_optional: bool = False
) -> Template:
    """From the directive, or only its format string. The last `optional` fields may be absent."""
    text = _format_string(line)
    variables, after = _nginx(text) if NGINX_FIELD.search(text) else _apache(text)
    fields = assign([variable.name for variable in variables], id_field)
    if lacking := missing(fields):
        raise FootpathError(f"This log format lacks {lacking}, which Footpath needs: {line}")
    literals = [*(variable.before for variable in variables), after]
    steps = []
    for place, field in enumerate(fields[: _used(fields)]):
        before, following = literals[place : place + 2]
        shape = _shape(field, before, following, quotes_are_optional)
        if shape == Shape.QUOTED:
            literals[place + 1] = following = following[1:]
        if not following and place + 1 < len(fields):
            following = _start_of(variables[place + 1], variables[place])
        stop = (following or ("\n" if shape == Shape.LOOSE else " ")).encode()[:1]
        inside = variables[place].example.encode().count(stop) * (shape != Shape.QUOTED)
        if field == Field.TIME and variables[place].name not in EXAMPLE_TIMES:
            _require_readable(variables[place].example)
        steps.append(Step(before.encode(), field, shape, stop[0], inside))
    return Template(steps, min(len(steps), len(fields) - optional))


def w3c_template(header: str, separator: bytes, id_field: str | None) -> Template:
    fields = assign(header.split(), id_field)
    if lacking := missing(fields) or (Field.DATE not in fields and "the date"):
        raise FootpathError(f"its #Fields line lacks {lacking}. Have the server log that too")
    steps = [
        Step(separator if place else b"", field, Shape.CELL, separator[0])
        for place, field in enumerate(fields[: _used(fields)])
    ]
    return Template(steps, len(steps))


def _shape(field: Field, before: str, following: str, quotes_are_optional: bool) -> Shape:
    if before.endswith('"') and following.startswith('"'):
        return Shape.QUOTED
    if quotes_are_optional and field in MAY_BE_QUOTED:
        return Shape.CELL
    # Extra fields before a quoted one, such as a duration before the referrer, do no harm.
    is_loose = field in MAY_HOLD_SPACES or (field == Field.NONE and following == ' "')
    return Shape.LOOSE if is_loose else Shape.WORD


def _used(fields: list[Field]) -> int:
    return max(place for place, field in enumerate(fields) if field != Field.NONE) + 1


def _format_string(line: str) -> str:
    """Take off the directive's name, its nickname and its quotes, and join its pieces."""
    line = re.sub(r"\\\r?\n", "", line.strip())
    rest = DIRECTIVE.sub("", line)
    if rest != line or STILL_QUOTED.fullmatch(line):
        pieces = re.findall(f"{DOUBLE_QUOTED}|{SINGLE_QUOTED}", rest)
        pieces = pieces if NGINX_FIELD.search(rest) else pieces[:1]
        rest = "".join(piece[1:-1] for piece in pieces) or rest.rstrip(";")
    return re.sub(r"""\\(["'\\t])""", lambda found: found[1].replace("t", "\t"), rest)


def _nginx(text: str) -> tuple[list[Variable], str]:
    text = re.sub(r"\$uri\$is_args\$(args|query_string)", "$request_uri", text)
    *pieces, after = NGINX_FIELD.split(text)
    return [
        Variable(before, name, EXAMPLE.strftime(EXAMPLE_TIMES.get(name, "")))
        for before, name in zip(pieces[::2], pieces[1::2], strict=True)
    ], after


def _apache(text: str) -> tuple[list[Variable], str]:
    text = text.replace("%U%q", "%{request_uri}n")
    variables: list[Variable] = []
    before, place = "", 0
    for found in APACHE_FIELD.finditer(text):
        argument, letter = found.groups()
        before, place = before + text[place : found.start()], found.end()
        if letter == "%":
            before += "%"
        elif letter == "t":
            before = _add_time(variables, before, argument)
        else:
            named = PREFIXES[letter] + argument if argument and letter in PREFIXES else None
            variables.append(Variable(before, named or LETTERS.get(letter, f"%{letter}%")))
            before = ""
    return variables, before + text[place:]


def _add_time(variables: list[Variable], before: str, pattern: str | None) -> str:
    """Add a `%{pattern}t`, or join it to the one before. Returns the text that trails it."""
    pattern = re.sub("^(begin|end):?", "", pattern or "") or f"[{EXAMPLE_TIMES['time_local']}]"
    if re.fullmatch("[mu]?sec(_frac)?", pattern):
        pattern = "000" if pattern.endswith("frac") else str(int(EXAMPLE.timestamp()))
    opening, example, closing = re.split(
        r"([\w+].*\w)", EXAMPLE.strftime(pattern) + "  ", maxsplit=1
    )
    if variables and variables[-1].example and re.fullmatch("[ .,:T]?", before + opening):
        last = variables.pop()
        variables.append(last._replace(example=last.example + before + opening + example))
    else:
        variables.append(Variable(before + opening, "time", example))
    return closing[:-2]


def _start_of(variable: Variable, previous: Variable) -> str:
    """How a field begins that follows another with nothing in between."""
    if field_named(variable.name) != Field.TARGET:
        raise FootpathError(
            f"The log format has nothing between {previous.name} and {variable.name}, so they "
            "cannot be told apart. Put a space between them in the server's format."
        )
    return "/"


def _require_readable(example: str) -> None:
    data = np.frombuffer(example.encode(), np.uint8)
    spans = np.array([[[0, len(data)]], [[0, 0]]], np.int32)
    if example and read_times(data, *spans)[0][0] != EXAMPLE.timestamp():
        raise FootpathError(
            f"Footpath cannot read times such as {example}. It reads 13/Oct/2026:14:15:16 +0000, "
            "2026-10-13 14:15:16 with or without an offset, and seconds since 1970."
        )
