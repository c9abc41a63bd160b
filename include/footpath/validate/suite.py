"""Runs rules as one Great Expectations suite, in memory and with telemetry off."""

import threading
from functools import cache
from typing import Any, Literal, NamedTuple

import great_expectations as gx
import numpy as np
import pandas as pd
from great_expectations.data_context.types import base
from great_expectations.expectations.metadata_types import FailureSeverity

from footpath.results.check import Check

# Great Expectations keeps its context and the current batch in shared state.
_one_at_a_time = threading.Lock()


class Rule(NamedTuple):
    """Expects a figure, or the mean of a value over the sampled requests, within limits."""

    name: str
    values: float | np.ndarray
    seen: str
    advice: str
    least: float = 0
    most: float | None = None
    applies: bool = True  # False where there is too little to judge by.
    severity: Literal["critical", "warning"] = "warning"


def run_suite(rules: list[Rule]) -> list[Check]:
    # A figure is a column with one value: means pass over the gaps below it.
    columns = {rule.name: np.atleast_1d(rule.values).astype(float) for rule in rules}
    frame = pd.DataFrame({name: pd.Series(v if len(v) else [0.0]) for name, v in columns.items()})
    with _one_at_a_time:
        batch = _batches().get_batch({"dataframe": frame})
        outcome = batch.validate(gx.ExpectationSuite("day", list(map(_expectation, rules))))
    results = {each.expectation_config.kwargs["column"]: each for each in outcome.results}
    return [_check(rule, results[rule.name]) for rule in rules]


def _expectation(rule: Rule) -> Any:
    return gx.expectations.ExpectColumnMeanToBeBetween(
        column=rule.name,
        min_value=rule.least if rule.applies else 0,
        max_value=rule.most if rule.applies else None,
        severity=FailureSeverity(rule.severity),
        catch_exceptions=False,
    )


def _check(rule: Rule, result: Any) -> Check:
    message = rule.seen if result.success else f"{rule.seen} {rule.advice}"
    observed = float(result.result["observed_value"])
    return Check(rule.name, rule.severity, bool(result.success), observed, message)


@cache
def _batches() -> Any:
    config = base.DataContextConfig(
        store_backend_defaults=base.InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        progress_bars=base.ProgressBarsConfig(globally=False),
        analytics_enabled=False,
    )
    context = gx.get_context(project_config=config, mode="ephemeral")
    asset = context.data_sources.add_pandas("footpath").add_dataframe_asset("day")
    return asset.add_batch_definition_whole_dataframe("whole")
