"""What a sound day looks like, and what to do about one that is not."""

import numpy as np

from footpath.algorithms.requests import Flag, Requests
from footpath.settings.site import Site
from footpath.validate.figures import FEW_ADDRESSES, Figures, visitors_at_few_addresses
from footpath.validate.suite import Rule

FORWARDED_FOR = (
    "If the site is behind a proxy or CDN, log its forwarded-for header "
    '("$http_x_forwarded_for" in nginx, "%{X-Forwarded-For}i" in Apache) and list its networks in '
    "clients.trusted_proxies, or name a logged cookie in clients.id_field."
)
MIN_REJECTED = 10
MIN_VISITORS = 10


def rules_on_figures(site: Site, figures: Figures) -> list[Rule]:
    limits, requests, usual = site.checks, figures.requests, figures.usual_requests
    lines = requests + figures.rejected
    rejected = f"{figures.rejected:,} of {lines:,} lines could not be read."
    look = f"See the rejected_lines view, or run `footpath site check {site.name}`"
    return [
        Rule(
            "rejected_share",
            figures.rejected / lines,
            rejected,
            f"{look}, and correct the site's format. To use the day as it is, raise "
            "checks.max_rejected_share.",
            most=limits.max_rejected_share,
            applies=lines >= limits.min_requests or not requests,
            severity="critical",
        ),
        Rule(
            "rejected_lines",
            figures.rejected / lines,
            rejected,
            f"{look}. If that is usual here, raise checks.warn_rejected_share.",
            most=limits.warn_rejected_share,
            applies=figures.rejected >= MIN_REJECTED,
        ),
        Rule(
            "volume",
            requests / usual if usual else 1,
            f"{requests:,} requests, against "
            + (f"a usual {usual:,.0f} on this weekday." if usual else "no earlier such weekday."),
            "If too few, look for a file or a server that the site's logs setting misses, or wait "
            "for the rest of the day; if too many, see daily_robots. The limits are "
            "checks.min_volume_ratio and checks.max_volume_ratio.",
            least=limits.min_volume_ratio,
            most=limits.max_volume_ratio,
            applies=usual >= max(limits.min_usual_requests, 1),
        ),
        Rule(
            "missing_hours",
            figures.missing_hours,
            f"{figures.missing_hours} hours that should be busy have no request.",
            "The site was down, or a log file is missing or has yet to arrive. The day is "
            "computed again when it does. The limit is checks.max_missing_hours.",
            most=limits.max_missing_hours,
        ),
        Rule(
            "referrer_field",
            figures.referred_share,
            f"{figures.referred_share:.0%} of requests have a referrer, against "
            f"{figures.usual_referred_share:.0%} on earlier days.",
            "Check that the server still logs the Referer header and that the site's "
            "Referrer-Policy is not no-referrer. Paths are less accurate without it.",
            least=figures.usual_referred_share * limits.min_referrer_ratio,
            applies=requests >= limits.min_requests and figures.usual_referred_share >= 0.2,
        ),
    ]


def rules_on_sample(site: Site, figures: Figures, sample: Requests) -> list[Rule]:
    limits, enough = site.checks, figures.requests >= site.checks.min_requests
    by_address = site.clients.id_field is None
    ahead = sample.flags & Flag.AHEAD.value > 0
    proxied = sample.flags & (Flag.FROM_PROXY | Flag.FROM_SELF).value == Flag.FROM_PROXY.value
    errors, refused = sample.status >= 500, (sample.status >= 400) & (sample.status < 500)
    collapsed, visitors = visitors_at_few_addresses(sample)
    return [
        Rule(
            "future_times",
            ahead,
            f"{_percent(ahead)} of requests were stamped later than they were read.",
            "Correct the server's clock or, for a format with no offset, the site's timezone. "
            "To use the day as it is, set checks.max_future_share to 1.",
            most=limits.max_future_share,
            severity="critical",
        ),
        Rule(
            "error_share",
            errors,
            f"{_percent(errors)} of requests got a server error (5xx).",
            "Those are not page views, so the day's paths have holes. Find the URLs in the "
            "requests view. The limit is checks.max_error_share.",
            most=limits.max_error_share,
            applies=enough,
        ),
        Rule(
            "refused_share",
            refused,
            f"{_percent(refused)} of requests were refused or not found (4xx).",
            "See daily_broken_links. If it is only scanners, raise checks.max_refused_share.",
            most=limits.max_refused_share,
            applies=enough,
        ),
        Rule(
            "proxy_addresses",
            proxied,
            f"{_percent(proxied)} of requests come from a private network or a proxy.",
            f"{FORWARDED_FOR} For an intranet, set checks.max_proxy_share to 1.",
            most=limits.max_proxy_share,
            applies=enough and by_address,
        ),
        Rule(
            "collapsed_addresses",
            collapsed / max(visitors, 1),
            f"{collapsed:,} of {visitors:,} sampled visitors are at {FEW_ADDRESSES} addresses.",
            f"{FORWARDED_FOR} Until then, people with the same browser count as one visitor.",
            most=limits.max_collapsed_share,
            applies=by_address
            and (visitors >= MIN_VISITORS or figures.requests >= limits.min_usual_requests),
        ),
    ]


def _percent(mask: np.ndarray) -> str:
    return f"{np.count_nonzero(mask) / max(len(mask), 1):.0%}"
