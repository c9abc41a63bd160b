"""Learns a site's habits by expectation-maximisation, and reconstructs visits with them."""

from dataclasses import dataclass, replace

import numpy as np

from footpath.algorithms.methods.graphs import first_views, graph
from footpath.algorithms.methods.learned import moves as m
from footpath.algorithms.methods.learned.candidates import Candidates, candidates_of, slot_offsets
from footpath.algorithms.methods.learned.link_use import CERTAIN, LinkPrior, Tally
from footpath.algorithms.methods.learned.weighing import Beliefs, Findings, weigh
from footpath.algorithms.methods.links import Links, link_keys, pair_keys, places_in
from footpath.algorithms.methods.referrers import evidence_of
from footpath.algorithms.ragged import Ragged, offsets_of, row_of_each, take_rows
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.visits import Visits, draws_of

PASSES = 12
MOST_SLOTS = 6_000_000
LEAST_WEIGHT = 0.05


@dataclass(frozen=True)
class Habits:
    page_ids: np.ndarray
    links: Links | None
    moves: m.Moves
    entries: np.ndarray
    prior: LinkPrior
    keys: np.ndarray
    tally: Tally
    contents: np.ndarray
    unused: Ragged


def learn(sample: Visits, links: Links | None) -> Habits:
    sample = sample.sample(len(sample))
    sample = sample.sample(np.searchsorted(slot_offsets(sample)[sample.offsets], MOST_SLOTS))
    evidence = evidence_of(sample)
    visits, views = evidence.visits, candidates_of(evidence)
    count = len(visits.page_ids) + 1
    firsts = first_views(visits)
    landings = np.bincount(visits.pages[firsts], minlength=count)
    prior = LinkPrior.initial(np.bincount(visits.pages[~firsts], minlength=count))
    sources, targets = np.divmod(views.keys, count - 1)
    if links is not None:
        prior = replace(prior, degrees=_degrees(links, visits.page_ids))
        odds = _listed(links, visits.page_ids, views.keys)
    moves = prior_moves = m.prior_moves(count)
    tally, unused = Tally.empty(len(sources)), np.ones(len(views.pairs), np.float32)
    anywhere = 0.2
    for number in range(PASSES):
        if links is None:
            odds = prior.odds(sources, targets, tally)
            if number:
                prior = prior.refit(sources, targets, odds, tally.uses)
        if number:
            prior = prior.refit_evenness(sources, odds, tally.uses)
        entries = (1 - anywhere) * landings / max(landings.sum(), 1) + anywhere / count
        found = _pass(views, moves, entries, prior, odds, tally, unused)
        moves = m.refit_moves(moves, found.made, found.foreseen, prior_moves)
        entered = np.bincount(visits.pages[~firsts], found.entered[~firsts], count)
        anywhere = (entered @ (anywhere / count / entries) + 2) / (entered.sum() + 10)
        tally, prior = found.tally, replace(prior, clicks=found.clicks)
    order = np.argsort(views.keys)
    contents = _contents(visits)
    by_content = np.argsort(contents)
    return Habits(
        visits.page_ids,
        links,
        moves,
        entries,
        prior,
        views.keys[order],
        Tally(*(column[order] for column in tally)),
        contents[by_content],
        Ragged(views.offsets[visits.offsets], unused).take(by_content),
    )


def _contents(visits: Visits) -> np.ndarray:
    return draws_of(visits.offsets, visits.page_ids[visits.pages], visits.times)


def _degrees(links: Links, page_ids: np.ndarray) -> np.ndarray:
    sources = places_in(page_ids, links[0])
    return np.maximum(np.bincount(sources[sources >= 0], minlength=len(page_ids) + 1), 1.0)


def _listed(links: Links, page_ids: np.ndarray, keys: np.ndarray) -> np.ndarray:
    return CERTAIN * (places_in(link_keys(links, page_ids), keys) >= 0)


def _pass(views, moves, entries, prior, odds, tally, unused) -> Findings:
    room = prior.clicks + prior.evenness * prior.degrees
    found = Findings(
        np.zeros(len(unused), np.float32),
        unused,
        np.zeros(len(views.pages)),
        Tally.empty(len(odds)),
        np.zeros(len(room)),
        m.no_moves(moves),
        m.no_moves(moves),
    )
    weigh(views, Beliefs(moves, entries, odds, tally.uses, float(prior.evenness), room), found)
    return found


def by_habits(visits: Visits, habits: Habits) -> Reconstruction:
    evidence = evidence_of(visits)
    visits, views = evidence.visits, candidates_of(evidence)
    codes = places_in(habits.page_ids, visits.page_ids)
    sources, targets = np.divmod(views.keys, len(visits.page_ids))
    keys = pair_keys(codes[sources], codes[targets], len(habits.page_ids))
    places = places_in(habits.keys, np.where(codes[targets] >= 0, keys, -1))
    tally = Tally(
        *(np.append(a, b)[places] for a, b in zip(habits.tally, Tally.empty(1), strict=True))
    )
    p = habits.prior
    prior = LinkPrior(p.evenness, p.degrees[codes], p.popularity[codes], p.clicks[codes])
    if habits.links is None:
        odds = prior.odds(sources, targets, tally)
    else:
        odds = _listed(habits.links, visits.page_ids, views.keys)
        prior = replace(prior, degrees=_degrees(habits.links, visits.page_ids)[:-1])
    moves = m.Moves(
        *(
            np.concatenate([t[:s], t[s:][codes]])
            for t, s in zip(habits.moves, (m.BY_CURRENT_PAGE, m.BY_EARLIER_PAGE), strict=True)
        )
    )
    unused = np.ones(len(views.pairs), np.float32)
    rows = places_in(habits.contents, _contents(visits))
    unused[take_rows(views.offsets[visits.offsets], rows >= 0)[1]] = habits.unused.take(
        rows[rows >= 0]
    ).values
    found = _pass(views, moves, habits.entries[codes], prior, odds, tally, unused)
    slots = np.flatnonzero(found.weights >= LEAST_WEIGHT)
    children = np.searchsorted(views.offsets, slots, "right") - 1
    parents = children - 1 - (slots - views.offsets[children])
    weights = found.weights[slots]
    count = len(visits.pages)
    lost = np.bincount(row_of_each(views.offsets), found.weights, count) - np.bincount(
        children, weights, count
    )
    lost = lost + (found.entered < LEAST_WEIGHT) * found.entered
    weights = np.minimum(weights / (1 - lost[children]), 1).astype(np.float32)
    return graph(
        visits,
        offsets_of(np.bincount(children, minlength=count)),
        parents,
        weights,
        evidence.inferred,
    )
