"""What the whole day says about the site: its own hosts, and what its browsers usually do."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pyarrow.compute as pc

from footpath.algorithms.cutting.codes import first_in_group, seen_before
from footpath.algorithms.cutting.order import by_visitor
from footpath.sessionize.naming import bare_host
from footpath.sessionize.visits import robots
from footpath.sessionize.visits.channels import REFERRAL, host_channels
from footpath.sessionize.visits.coding import Names, Slice
from footpath.sessionize.visits.conduct import Conduct
from footpath.sessionize.visits.urls import Trait
from footpath.sessionize.visits.views import Views
from footpath.settings.site import Site


@dataclass
class Survey:
    """Counts that add up over slices. The last three are by referring host."""

    habits: Counter[str] = field(default_factory=Counter)
    referred: Counter[str] = field(default_factory=Counter)  # Visitors.
    confirmed: Counter[str] = field(default_factory=Counter)  # Those who had got that page from us.
    unlogged: Counter[str] = field(default_factory=Counter)  # Pages open but never requested.

    @classmethod
    def of(cls, site: Site, part: Slice, names: Names, views: Views, conduct: Conduct) -> "Survey":
        plausible = robots.plausible(site.robots, conduct)
        habits = robots.habits_of(conduct, plausible)
        habits["router_prefetches"] = int(np.count_nonzero(views.prefetched & views.routed))
        return cls(habits, *_by_host(part, names, views, plausible))

    def add(self, other: "Survey") -> None:
        for name, counter in vars(self).items():
            counter.update(vars(other)[name])

    def own_hosts(self, site: Site) -> list[str]:
        """Those listed, or else those whose referrers name pages that the visitor got from us."""
        if site.hosts:
            return sorted(set(map(bare_host, site.hosts)))
        most = max(self.confirmed.values(), default=0)
        return sorted(
            host
            for host, count in self.confirmed.items()
            if count / self.referred[host] >= (0.05 if count == most else 0.5)
        )


def _by_host(part: Slice, names: Names, views: Views, plausible: np.ndarray) -> list[Counter[str]]:
    from_page = names.source_is_page.take(part.referrers.codes)
    rows = np.flatnonzero((from_page | names.have(Trait.PAGE)) & plausible.take(part.visitors))
    rows = by_visitor(rows, part.visitors, part.requests.at, part.requests.position)
    visitors, sources = part.visitors.take(rows), names.sources.take(rows)
    opened = np.where(views.prefetched.take(rows), -1, names.urls.take(rows))
    hosts = names.source_hosts.take(part.referrers.codes.take(rows))
    earlier = seen_before(visitors, opened, sources)
    # A slow page is logged after the assets that it asks for.
    later = seen_before(visitors[::-1], opened[::-1], sources[::-1])[::-1]
    # A single request can confirm nothing, so a fleet of them must not count against a host.
    several = (np.bincount(visitors) > 1).take(visitors)
    referred = from_page.take(rows) & (sources != opened) & several
    # Search engines give only their root, which looks like our own home page.
    root = pc.index(names.spellings, "/").as_py()
    doubtful = (sources == root) & (host_channels(names.hosts) != REFERRAL).take(hosts)

    def count(mask: np.ndarray, once_per: np.ndarray) -> Counter[str]:
        counts = np.bincount(hosts[mask][first_in_group(visitors[mask], once_per[mask])])
        found = np.flatnonzero(counts)
        named = zip(names.hosts.take(found).to_pylist(), counts[found].tolist(), strict=True)
        return Counter(dict(named))

    return [
        count(referred, hosts),
        count(referred & earlier & ~doubtful, hosts),
        count(referred & ~(earlier | later | views.for_page.take(rows)), sources),
    ]
