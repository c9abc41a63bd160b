"""Each day's flows, shortcuts, back-outs and saved filters, counted ahead of the queries."""

from footpath.results.step import SAME_DAY, Step

INSIGHTS = Step(
    name="insights",
    version=1,
    compute="footpath.patterns.insights.step:compute",
    settings=lambda site: site.insights.filters,
    reads=lambda site: {"paths": SAME_DAY},
    tables=("flow_blocks", "detours", "back_outs", "filter_counts"),
)
