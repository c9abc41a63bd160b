"""What the whole day says about the site: its own hosts, and what its browsers usually do."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pyarrow.compute as pc

from footpath.algorithms.cutting.codes import first_in_group, seen_before
from footpath.algorithms.cutting.order import by_visitor
from footpath.algorithms.requests import Flag
from footpath.sessionize.naming import bare_host
from footpath.sessionize.visits.channels import REFERRAL, host_channels
from footpath.sessionize.visits.coding import Names, Slice
from footpath.sessionize.visits.robots import Conduct
from footpath.sessionize.visits.urls import Trait
from footpath.sessionize.visits.views import Views, flagged
from footpath.settings.site import Site

MIN_BROWSERS = 5


@dataclass
class Survey:
    """Counts that add up over slices. Visitors with one request sway none of the conclusions,
    so that a scraper fleet of any size cannot."""

    counts: Counter[str] = field(default_factory=Counter)
    referred: Counter[str] = field(default_factory=Counter)  # Visitors, by referring host.
    confirmed: Counter[str] = field(default_factory=Counter)  # They had asked us for that page.
    unlogged: Counter[str] = field(default_factory=Counter)  # Pages that were open but not logged.

    @classmethod
    def of(cls, site: Site, part: Slice, names: Names, views: Views, conduct: Conduct) -> "Survey":
        plausible = (conduct.loads > 0) & ~np.any(conduct.evidence(site.robots), axis=0)
        browsers = plausible & conduct.has_agent
        routed = flagged(part.requests, Flag.ROUTER) | names.have(Trait.ROUTED)
        masks = {
            "with_agent": browsers,
            "without_agent": plausible & conduct.lacks_agent & (conduct.pages > 1),
            "with_assets": browsers & conduct.loads_assets,
            "browsing_with_assets": browsers & conduct.loads_assets & (conduct.pages > 1),
            "browsing_without_assets": browsers & ~conduct.loads_assets & (conduct.pages > 1),
            "router_prefetches": views.prefetched & routed,
        }
        survey = cls(Counter({name: np.count_nonzero(mask) for name, mask in masks.items()}))
        survey._follow_referrers(part, names, views, plausible)
        return survey

    def add(self, other: "Survey") -> None:
        for name, counter in vars(self).items():
            counter.update(vars(other)[name])

    @property
    def agents_usual(self) -> bool:
        return self.counts["with_agent"] > self.counts["without_agent"]

    def assets_usual(self, site: Site) -> bool:
        if site.robots.expect_assets is not None:
            return site.robots.expect_assets
        return (
            self.counts["with_assets"] >= MIN_BROWSERS
            and self.counts["browsing_with_assets"] >= self.counts["browsing_without_assets"]
        )

    def own_hosts(self, site: Site) -> list[str]:
        """Those listed, or else those whose referrers name pages that the visitor got from us."""
        if site.hosts:
            return sorted(set(map(bare_host, site.hosts)))
        most = max(self.confirmed.values(), default=0)
        return sorted(
            host
            for host, count in self.confirmed.items()
            if count / self.referred[host] >= (0.1 if count == most else 0.5)
        )

    def _follow_referrers(
        self, part: Slice, names: Names, views: Views, plausible: np.ndarray
    ) -> None:
        from_page = names.source_is_page.take(part.referrers.codes)
        rows = np.flatnonzero((from_page | names.have(Trait.PAGE)) & plausible.take(part.visitors))
        rows = by_visitor(rows, part.visitors, part.requests.at, part.requests.position)
        visitors, sources = part.visitors.take(rows), names.sources.take(rows)
        opened = np.where(views.prefetched.take(rows), -1, names.urls.take(rows))
        hosts = names.source_hosts.take(part.referrers.codes.take(rows))
        earlier = seen_before(visitors, opened, sources)
        # A slow page is logged after the assets that it asks for.
        later = seen_before(visitors[::-1], opened[::-1], sources[::-1])[::-1]
        referred = from_page.take(rows) & (sources != opened)
        referred &= (np.bincount(visitors) > 1).take(visitors)
        # Search engines give only their root, which looks like our own home page.
        root = pc.index(names.spellings, "/").as_py()
        doubtful = (sources == root) & (host_channels(names.hosts) != REFERRAL).take(hosts)
        unlogged = referred & ~(earlier | later | views.for_page.take(rows))
        for counter, mask, codes in (
            (self.referred, referred, hosts),
            (self.confirmed, referred & earlier & ~doubtful, hosts),
            (self.unlogged, unlogged, sources),
        ):
            counts = np.bincount(hosts[mask][first_in_group(visitors[mask], codes[mask])])
            found = np.flatnonzero(counts)
            counter.update(
                dict(zip(names.hosts.take(found).to_pylist(), counts[found].tolist(), strict=True))
            )
