"""Learns a site's habits by expectation-maximisation."""

from dataclasses import dataclass

import numpy as np

from footpath.algorithms.methods.graphs import first_views
from footpath.algorithms.methods.learned.candidates import Candidates, candidates_of, slot_offsets
from footpath.algorithms.methods.learned.link_use import LinkUse
from footpath.algorithms.methods.learned.moves import Moves, prior_moves, recode_moves, refit_moves
from footpath.algorithms.methods.learned.state import Beliefs, Findings
from footpath.algorithms.methods.learned.weighing import tally_clicks, weigh
from footpath.algorithms.methods.links import Links
from footpath.algorithms.methods.referrers import evidence_of
from footpath.algorithms.ragged import Ragged, take_rows
from footpath.algorithms.sets import places_in
from footpath.algorithms.visits import Visits, draws_of

# Passes, and the most slots to learn from. Given the links, there is much less to learn.
EFFORT = 14, 3_000_000
EFFORT_WITH_LINKS = 5, 1_500_000
LONGEST_PIECE = 10_000  # Views. Only robots make longer visits, and those are weighed in pieces.
# A visit longer than both of these is not learned from.
ORDINARY_VIEWS = 50
MOST_SHARE_OF_VIEWS = 0.03
# The share of entries that land on any page, and not where visits begin; and its weight in entries.
PRIOR_STRAYING = 0.1
STRAYING_FIRMNESS = 20
UNMET_PAGES = 100  # A guess at how many the sample lacks.


@dataclass(frozen=True)
class Habits:
    moves: Moves
    link_use: LinkUse
    entries: np.ndarray  # Each page's share of the entries, and last a new page's.
    contents: np.ndarray  # Hashes of the visits learned from, sorted.
    unused: Ragged  # For each of them, `Findings.unused`: its own part in what was learned.


def learn(sample: Visits, links: Links | None) -> Habits:
    passes, most_slots = EFFORT if links is None else EFFORT_WITH_LINKS
    visits = evidence_of(_teachers(sample, most_slots)).visits
    views, count, later = candidates_of(visits, links), len(visits.page_ids), ~first_views(visits)
    landings = np.bincount(visits.pages[~later], minlength=count) / max(len(visits), 1)
    arrivals = visits.pages[later]
    link_use = LinkUse.prior(visits.page_ids, views.keys, links, np.bincount(arrivals, None, count))
    moves, straying = prior_moves(count), PRIOR_STRAYING
    unused = np.ones(len(views.pairs), np.float32)
    for _ in range(passes):
        entries = (1 - straying) * landings + straying / max(count, 1)
        found = weigh(views, Beliefs(moves, link_use.shares, entries), unused)
        clicks = tally_clicks(views, found.clicks, 1 - moves.repeats[0], found.tally.hidden)
        link_use = link_use.refit(found.tally, np.bincount(visits.pages, clicks, count) * 1.0)
        moves = refit_moves(moves, found.made, found.foreseen)
        straying = _straying(found.entered[later], straying / max(count, 1) / entries[arrivals])
    entries = np.append(entries, straying / (count + UNMET_PAGES))
    contents = _contents(visits)
    order = np.argsort(contents)
    own_parts = Ragged(views.offsets[visits.offsets], unused).take(order)
    return Habits(moves, link_use, entries, contents[order], own_parts)


def _teachers(sample: Visits, most_slots: int) -> Visits:
    """The lowest draws. On a small site, a crawler that passes for a person could outweigh all."""
    longest = max(ORDINARY_VIEWS, min(MOST_SHARE_OF_VIEWS * len(sample.pages), LONGEST_PIECE))
    sample = sample.take(sample.lengths <= longest).sample(len(sample))
    return sample.sample(int(np.searchsorted(slot_offsets(sample)[sample.offsets], most_slots)))


def _straying(entered: np.ndarray, strayed_if_entered: np.ndarray) -> float:
    strays = entered @ strayed_if_entered + STRAYING_FIRMNESS * PRIOR_STRAYING
    return float(strays / (entered.sum() + STRAYING_FIRMNESS))


def apply(habits: Habits, visits: Visits, views: Candidates) -> Findings:
    """Weigh any visits' candidates."""
    codes = places_in(habits.link_use.page_ids, visits.page_ids)
    link_use = habits.link_use.recode(visits.page_ids, views.keys)
    beliefs = Beliefs(recode_moves(habits.moves, codes), link_use.shares, habits.entries[codes])
    unused = np.ones(len(views.pairs), np.float32)
    rows = places_in(habits.contents, _contents(visits))
    learned_from = take_rows(views.offsets[visits.offsets], rows >= 0)[1]
    unused[learned_from] = habits.unused.take(rows[rows >= 0]).values
    return weigh(views, beliefs, unused)


def _contents(visits: Visits) -> np.ndarray:
    return draws_of(visits.offsets, visits.page_ids[visits.pages], visits.times)
