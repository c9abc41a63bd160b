"""Picks the widest branches of a flow, and describes them as a Sankey diagram for Plotly."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from footpath.dashboard.rows import Row

# What flows call the places where a path starts or stops.
ENDS = {"(entry)": "Arrived on the site", "(exit)": "Left the site", "(back)": "Went back"}
LATER_PAGES = 6
LATER_ENDS = 3
THINNEST = 0.005  # As a share of the first step.
NODE_PIXELS = 62
GAP_PIXELS = 36


@dataclass(frozen=True)
class Sankey:
    figure: dict[str, Any]
    nodes: list[Row]  # In the figure's order: each is a row of the flow, but for the first.
    height: int


def sankey(page: str, rows: Iterable[Row], backward: bool) -> Sankey:
    kept = _widest(list(rows))
    root = {"page": page, "step": 0, "path": kept[0]["parent_path"]}
    nodes = list(_depth_first(root, kept))
    places = {node["path"]: place for place, node in enumerate(nodes)}
    branches = nodes[1:]
    trace = {
        "type": "sankey",
        "arrangement": "fixed",
        "direction": "reversed" if backward else "forward",
        "hoverinfo": "skip",
        "node": {
            "label": [""] * len(nodes),  # The page lays links over them.
            "color": [f"var(--{_kind(node)})" for node in nodes],
            "align": "left",
            "sort": "input",
            "pad": GAP_PIXELS,
            "thickness": 8,
            "line": {"width": 0},
        },
        "link": {
            "source": [places[node["parent_path"]] for node in branches],
            "target": list(range(1, len(nodes))),
            "value": [node["visits"] for node in branches],
            "color": [f"var(--{_kind(node)}-ribbon)" for node in branches],
            "sort": "input",
        },
    }
    steps = [node["step"] for node in nodes]
    height = NODE_PIXELS * (1 + max(map(steps.count, steps)))
    layout = {"margin": {"l": 0, "r": 0, "t": 20, "b": 20}}
    return Sankey({"data": [trace], "layout": layout}, nodes, height)


def _widest(rows: list[Row]) -> list[Row]:
    """All of the first step. After it, the most taken branches of those kept so far."""
    kept = [row for row in rows if row["step"] == 1]
    least = THINNEST * sum(row["visits"] for row in kept)
    for step in sorted({row["step"] for row in rows} - {1}):
        parents = {row["path"] for row in kept if row["step"] == step - 1}
        branches = [row for row in rows if row["parent_path"] in parents and row["visits"] >= least]
        branches.sort(key=lambda row: -row["visits"])
        kept += [row for row in branches if row["page"] not in ENDS][:LATER_PAGES]
        kept += [row for row in branches if row["page"] in ENDS][:LATER_ENDS]
    return sorted(kept, key=lambda row: (row["step"], row["page"] in ENDS, -row["visits"]))


def _depth_first(node: Row, rows: list[Row]) -> Iterator[Row]:
    """In this order no two ribbons cross."""
    yield node
    for row in rows:
        if row["step"] == node["step"] + 1 and row["parent_path"] == node["path"]:
            yield from _depth_first(row, rows)


def _kind(node: Row) -> str:
    return {"(exit)": "exit", "(entry)": "end", "(back)": "end"}.get(node["page"], "page")
