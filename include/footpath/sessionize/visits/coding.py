"""Names a slice of requests: string work once per distinct text, codes for all the rest."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from footpath.algorithms.cutting.codes import encode
from footpath.algorithms.hashing import text_ids
from footpath.algorithms.requests import Requests
from footpath.sessionize.naming import Naming, hosts_of
from footpath.sessionize.visits.urls import Trait, matches, traits_of
from footpath.settings.site import Site

Fetch = Callable[[np.ndarray], pa.Array]  # From text ids to their texts.


class Texts(NamedTuple):
    distinct: pa.Array
    codes: np.ndarray

    @classmethod
    def of(cls, ids: np.ndarray, fetch: Fetch) -> "Texts":
        distinct, codes = encode(ids)
        return cls(fetch(distinct).cast(pa.string()).fill_null(""), codes)


@dataclass(frozen=True)
class Slice:
    """Whole visitors' requests with the texts that they need, so that no database is."""

    requests: Requests
    visitor_ids: np.ndarray
    visitors: np.ndarray  # Per request: an index into visitor_ids.
    urls: Texts  # Per request.
    referrers: Texts  # Per request.
    agents: Texts  # Per visitor.

    @classmethod
    def of(cls, requests: Requests, fetch: Fetch) -> "Slice":
        visitor_ids, visitors = encode(requests.visitor)
        agents = np.empty(len(visitor_ids), np.int64)
        agents[visitors] = requests.agent
        # Only a visitor known by an id field can have several agents; any fixed choice will do.
        others = np.flatnonzero(agents.take(visitors) < requests.agent)
        np.maximum.at(agents, visitors[others], requests.agent[others])
        texts = (Texts.of(ids, fetch) for ids in (requests.url, requests.referrer, agents))
        return cls(requests, visitor_ids, visitors, *texts)


@dataclass(frozen=True)
class Names:
    """The slice's URLs and referrers as codes of spellings, and the spellings as pages."""

    spellings: pa.Array
    traits: np.ndarray  # Per request.
    urls: np.ndarray  # Per request: a spelling.
    sources: np.ndarray  # Per request: the referrer's spelling, whatever its host, or -1.
    source_hosts: np.ndarray  # Per distinct referrer: an index into hosts.
    source_is_page: np.ndarray  # Per distinct referrer.
    hosts: pa.Array
    pages: np.ndarray  # Per spelling: an index into page_ids. A last -1 keeps none as none.
    page_ids: np.ndarray
    page_names: pa.Array

    @classmethod
    def of(cls, site: Site, part: Slice) -> "Names":
        naming, urls, referrers = Naming(site), part.urls, part.referrers
        texts = pa.concat_arrays([urls.distinct, referrers.distinct])
        spelled = pa.concat_arrays([naming.spell(urls.distinct), naming.spell(referrers.distinct)])
        traits = traits_of(site, texts, spelled)
        encoded, hosts = spelled.dictionary_encode(), hosts_of(referrers.distinct)
        of_urls, of_referrers = np.split(encoded.indices.to_numpy(), [len(urls.distinct)])
        referrer_traits = traits[len(urls.distinct) :]
        # A script or a service worker as referrer says nothing of where the visitor was.
        absent = matches(referrers.distinct, "^$") | (referrer_traits & Trait.ASSET.value > 0)
        names, hosts = naming.rewrite(encoded.dictionary), hosts.dictionary_encode()
        page_ids, first, pages = np.unique(text_ids(names), return_index=True, return_inverse=True)
        return cls(
            spellings=encoded.dictionary,
            traits=traits.take(urls.codes),
            urls=of_urls.take(urls.codes),
            sources=np.where(absent, -1, of_referrers).take(referrers.codes),
            source_hosts=hosts.indices.to_numpy(),
            source_is_page=(referrer_traits & Trait.PAGE.value > 0) & ~absent,
            hosts=hosts.dictionary,
            pages=np.r_[pages, -1].astype(np.int32),
            page_ids=page_ids,
            page_names=names.take(first),
        )

    def have(self, traits: Trait) -> np.ndarray:
        """Which requests' URLs have any of these traits."""
        return self.traits & traits.value > 0
