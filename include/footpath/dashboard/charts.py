"""Figures by day, for Plotly. Colours are the style sheet's variables, so they follow the theme."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from html import escape
from typing import Any

from footpath.dashboard.rows import Row

COLOURS = 8
MOST_TICKS = 7
DAY_MILLISECONDS = 86_400_000


@dataclass(frozen=True)
class Chart:
    figure: dict[str, Any]
    legend: list[tuple[str, str]]  # Names and colours. A trace's `meta` is its place here.


def colour(place: int) -> str:
    return f"var(--series-{place % COLOURS + 1})"


def bars(rows: Iterable[Row], columns: Mapping[str, tuple[str, str]]) -> Chart:
    """Stacked bars. Each column has a name and a colour."""
    rows = list(rows)
    traces = [
        _trace(name, rows, column)
        | {"type": "bar", "meta": place, "marker": {"color": fill, "line": {"width": 0}}}
        for place, (column, (name, fill)) in enumerate(columns.items())
    ]
    return Chart(_figure(traces, rows, ",.0f"), list(columns.values()))


def lines(
    rows: Iterable[Row], by: str, column: str, names: Mapping[Any, str], form: str = ".1%"
) -> Chart:
    """A line for each key of `names`, within a band where the rows have `low` and `high`."""
    rows = list(rows)
    traces: list[dict[str, Any]] = []
    legend: list[tuple[str, str]] = []
    for place, (key, name) in enumerate(names.items()):
        if own := [row for row in rows if row[by] == key]:
            line = _trace(name, _with_gaps(own), column) | {
                "mode": "lines+markers",
                "line": {"color": colour(place), "width": 2},
                "marker": {"size": 5 if len(own) < 60 else 2},
                "cliponaxis": False,
            }
            traces += [part | {"meta": len(legend)} for part in (*_band(own, colour(place)), line)]
            legend.append((name, colour(place)))
    return Chart(_figure(traces, rows, form), legend)


def _trace(name: str, rows: list[Row], column: str) -> dict[str, Any]:
    return {
        "name": escape(name, quote=False),  # Plotly reads some HTML in its labels.
        "x": [str(row["day"]) for row in rows],
        "y": [None if row.get(column) is None else float(row[column]) for row in rows],
    }


def _with_gaps(rows: list[Row]) -> list[Row]:
    """A line must not bridge days that have no figure."""
    by_day = {row["day"]: row for row in rows}
    breaks = {day + timedelta(1): {"day": day + timedelta(1)} for day in sorted(by_day)[:-1]}
    return [row for _, row in sorted((breaks | by_day).items())]


def _band(rows: list[Row], fill: str) -> list[dict[str, Any]]:
    runs: list[list[Row]] = [[]]
    for row in _with_gaps(rows):
        if row.get("low") is None:
            runs.append([])
        else:
            runs[-1].append(row)
    style = {"mode": "none", "fill": "toself", "fillcolor": fill, "opacity": 0.13}
    outlines = (
        [{"day": row["day"], "edge": row["low"]} for row in run]
        + [{"day": row["day"], "edge": row["high"]} for row in reversed(run)]
        for run in runs
    )
    return [_trace("", edge, "edge") | style | {"hoverinfo": "skip"} for edge in outlines if edge]


def _figure(traces: list[dict[str, Any]], rows: list[Row], form: str) -> dict[str, Any]:
    days: list[date] = sorted(row["day"] for row in rows)
    axis = {"fixedrange": True, "automargin": True, "zeroline": False, "ticklabelstandoff": 8}
    layout = {
        "barmode": "stack",
        "bargap": 0.3,
        "hovermode": "x unified",
        "margin": {"l": 8, "r": 16, "t": 8, "b": 8},
        "xaxis": axis
        | {
            "type": "date",
            "showgrid": False,
            "tickangle": 0,
            "tickformat": "%-d %b",
            "hoverformat": "%a %-d %b %Y",
            "tick0": str(days[0]),
            "dtick": DAY_MILLISECONDS * ((days[-1] - days[0]).days // MOST_TICKS + 1),
            "range": [f"{days[0] - timedelta(1)} 12:00", f"{days[-1]} 12:00"],
            "spikecolor": "var(--line)",
            "spikethickness": 1,
            "spikedash": "solid",
        },
        "yaxis": axis
        | {
            "rangemode": "tozero",
            "nticks": 6,
            "gridcolor": "var(--line)",
            "hoverformat": form,
            "tickformat": ".3~%" if form.endswith("%") else ",~f",
        },
    }
    return {"data": traces, "layout": layout}
