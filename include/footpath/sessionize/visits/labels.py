"""A slice's visits in the light of the day's survey: robots, own referrers and channels."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from footpath.algorithms.ragged import Ragged
from footpath.algorithms.visits import EXTERNAL, NO_REFERRER, Visits
from footpath.sessionize.visits import robots
from footpath.sessionize.visits.channels import CHANNELS, host_channels, visit_channels
from footpath.sessionize.visits.findings import Findings
from footpath.sessionize.visits.robots import PERSON, REASONS
from footpath.sessionize.visits.survey import Survey
from footpath.settings.site import Site


@dataclass(frozen=True)
class Labelled:
    found: Findings
    visits: Visits
    own: np.ndarray  # Per host.
    counted_visitors: np.ndarray  # Per visitor.
    # Per visit:
    counted: np.ndarray
    reasons: np.ndarray
    channels: np.ndarray
    referring_hosts: np.ndarray  # An index into found.hosts, or -1.

    @classmethod
    def of(cls, site: Site, found: Findings, survey: Survey) -> "Labelled":
        reasons = robots.reasons(site.robots, found.conduct, survey.habits)
        counted = (reasons == PERSON) | (not site.robots.exclude)
        # A referrer without a host is a path on the site itself.
        own = np.asarray(pc.is_in(found.hosts, pa.array(["", *survey.own_hosts(site)])))
        external = ~own.take(found.view_hosts) & (found.visits.referrers != NO_REFERRER)
        referrers = np.where(external, EXTERNAL, found.visits.referrers)
        starts = found.visits.offsets[:-1]
        hosts, entered = found.view_hosts[starts], external[starts]
        by_host = host_channels(found.hosts)[hosts]
        return cls(
            found=found,
            visits=replace(found.visits, referrers=referrers),
            own=own,
            counted_visitors=counted,
            counted=counted[found.owners],
            reasons=reasons[found.owners],
            channels=visit_channels(by_host, entered, found.view_flags[starts]),
            referring_hosts=np.where(entered, hosts, -1),
        )

    def rows(self) -> dict[str, Any]:
        """The columns of the `visits` table."""
        visits = self.visits
        started = visits.times[visits.offsets[:-1]]
        seconds = visits.times - np.repeat(started, visits.lengths)
        return {
            "visit_id": visits.visit_ids,
            "visitor": visits.visitors,
            "started_at": started,
            "counted": self.counted,
            "channel": pa.array(CHANNELS).take(self.channels),
            "referring_site": self.host_names(self.referring_hosts),
            "robot_reason": pa.array(REASONS).take(self.reasons),
            "pages": Ragged(visits.offsets, visits.page_ids.take(visits.pages)),
            "seconds": Ragged(visits.offsets, seconds),
            **self.found.goals,
        }

    def host_names(self, hosts: np.ndarray) -> pa.Array:
        return self.found.hosts.take(pa.array(hosts, mask=hosts < 0))
