from datetime import date

import pytest

from footpath.algorithms.methods import BLIND_METHODS
from footpath.algorithms.simulator import Behaviour, topology
from footpath.simulation.folder import write_site
from footpath.simulation.traffic import Traffic
from footpath.simulation.website import Website

WEBSITE = Website.of_topology(topology(60, 4, favourites=1), "example.com")
ORDERLY = Behaviour(stp=0.2, nip=0, lpp=0.05, lpc=0.75)
FIGURES = "SELECT * FROM footpath.accuracy WHERE task = 'paths' AND day = :day"


@pytest.fixture
def write(tmp_path):
    def logs(last, days=1, visitors=1500, behaviour=ORDERLY, combined=True):
        traffic = Traffic(date(2026, 3, last), days, visitors, behaviour, weekend=1, seed=last)
        write_site(tmp_path / "logs" / str(last), WEBSITE, traffic, combined=combined)
        return tmp_path / "logs" / str(last)

    return logs


@pytest.fixture
def report(tmp_path, add_site, cli, query):
    def figures(day, **entry):
        add_site(logs=tmp_path / "logs/*/access-*", hosts=[WEBSITE.host], **entry)
        cli("run", "site")
        return {(row.method, row.metric): row for row in query(FIGURES, day=date(2026, 3, day))}

    return figures


def test_referrers_are_the_truth_and_are_hidden_from_the_methods(write, report, query):
    write(3, days=2, behaviour=Behaviour(stp=0.2))
    figures = report(3)
    coverage = figures.pop(("referrer", "coverage"))
    assert (coverage.value, coverage.in_use) == (pytest.approx(1, abs=0.03), True)
    metrics = ("precision", "recall", "accuracy")
    assert set(figures) == {(method, metric) for method in BLIND_METHODS for metric in metrics}
    for row in figures.values():
        assert (row.truth, row.links, row.days, row.in_use) == ("referrers", "referrers", 1, False)
        assert 0 < row.low < row.value < row.high < 1
        assert row.sample_size == pytest.approx(coverage.sample_size, rel=0.05)
    precision, recall, accuracy = (figures["learned", metric].value for metric in metrics)
    assert accuracy == pytest.approx((precision * recall) ** 0.5)
    assert accuracy > figures["duration", "accuracy"].high
    suggested = query("SELECT DISTINCT day, truth FROM footpath.accuracy WHERE task = 'links'")
    assert suggested == [(date(2026, 3, 3), "next-day visits")]


def test_without_referrers_it_simulates_on_the_sites_graph_and_says_so(write, report):
    folder = write(2, combined=False)
    inferred = report(2)["learned", "accuracy"]
    given = report(2, links=str(folder / "links.tsv"))["learned", "accuracy"]
    assert (inferred.truth, inferred.links, inferred.in_use) == ("simulation", "transitions", True)
    assert (given.truth, given.links) == ("simulation", "file")


def test_referrers_cut_to_the_origin_are_no_truth_even_after_days_of_good_ones(write, report):
    write(2, visitors=300)
    log = write(3, visitors=300) / "access-2026-03-03.log"
    text = log.read_text()
    for url in WEBSITE.urls:
        text = text.replace(f'"https://example.com{url}"', '"https://example.com/"')
    log.write_text(text)
    assert {(row.truth, row.days) for row in report(3).values()} == {("simulation", 1)}


def test_too_few_visits_give_no_figure_until_days_add_up(write, report):
    write(8, days=7, visitors=40)
    assert report(2) == {}
    assert report(8)["learned", "accuracy"].days == 7


def test_a_fall_is_a_warning_and_a_steady_day_is_none(write, report, query):
    write(5, days=4)
    write(6, behaviour=Behaviour(stp=0.1, nip=0.1, lpp=0.5, lpc=0.3, shared=0.5), visitors=3000)
    report(6)
    checks = """SELECT extract(day FROM day), severity, passed FROM footpath.quality_checks
                WHERE name = 'accuracy_fall' ORDER BY day"""
    assert query(checks) == [(5, "warning", True), (6, "warning", False)]
