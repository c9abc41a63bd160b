"""Stores one site's share of each batch of requests."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from footpath.algorithms.parsing.fields import Fate
from footpath.algorithms.requests import Requests
from footpath.ingest.files.ledger import Ledger
from footpath.ingest.writing.accounts import Tally
from footpath.ingest.writing.batch import Batch
from footpath.warehouse import requests
from footpath.warehouse.texts import TEXTS

TEXTS_REMEMBERED = 4_000_000


class Store:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.site = ledger, ledger.site
        forgotten = ledger.query("SELECT client FROM forgotten WHERE {site}")
        self._forgotten = np.array([row.client for row in forgotten], np.int64)
        day = ledger.query("SELECT retained_from FROM sites WHERE id = :site_id")[0][0]
        self._retained_from = self.site.moment(day) if day else 0
        self._stored_texts = np.zeros(1, np.int64)  # Sorted.

    def add(self, batch: Batch, file_ids: np.ndarray) -> Tally:
        """Store the requests that are the site's, and say what became of them."""
        claimed = batch.claimed_hosts(self.site)
        rows = slice(None) if claimed.all() else np.flatnonzero(claimed[batch.hosts.codes])
        found, files = batch.of_site(self.site, rows), batch.files[rows]
        fates = self._fates(found)
        counts = np.bincount(files * len(Fate) + fates)
        tally: Tally = Counter()
        for place in np.flatnonzero(counts).tolist():
            tally[int(file_ids[place // len(Fate)]), place % len(Fate), ""] = int(counts[place])
        if fates.any():
            kept = np.flatnonzero(fates == Fate.STORED)
            found, files, rows = (
                found.take(kept),
                files[kept],
                np.arange(len(batch.files))[rows][kept],
            )
        with ThreadPoolExecutor(1) as aside:  # Texts go by a connection of their own.
            texts = aside.submit(self._store_texts, batch, batch.texts_used(rows))
            requests.add(self.ledger.db, self.ledger.site_id, file_ids[files], found)
        texts.result()
        return tally

    def _fates(self, found: Requests) -> np.ndarray:
        fates = np.where(found.at < self._retained_from, Fate.EXPIRED, Fate.STORED).astype(np.uint8)
        fates[np.isin(found.client, self._forgotten)] = Fate.FORGOTTEN
        return fates

    def _store_texts(self, batch: Batch, used: np.ndarray) -> None:
        ids, firsts = np.unique(batch.text_ids[used], return_index=True)
        places = np.searchsorted(self._stored_texts, ids)
        new = self._stored_texts.take(places, mode="clip") != ids
        texts = batch.texts.take(used[firsts[new]])
        TEXTS.store(self.ledger.db.engine, self.ledger.site_id, ids[new], texts)
        if len(self._stored_texts) < TEXTS_REMEMBERED:
            self._stored_texts = np.insert(self._stored_texts, places[new], ids[new])


def other_hosts(batch: Batch, file_ids: np.ndarray, stores: list[Store]) -> list[Tally]:
    """For each site, the lines that it leaves to others; by host, where no site claims them."""
    hosts = len(batch.hosts.texts)
    claims = np.array([batch.claimed_hosts(store.site) for store in stores])
    tallies: list[Tally] = [Counter() for _ in stores]
    if claims.all():
        return tallies
    names = np.where(claims.any(axis=0), "", np.array(batch.hosts.texts.to_pylist(), object))
    pairs, counts = np.unique(batch.files * hosts + batch.hosts.codes, return_counts=True)
    file_of, host_of = file_ids[pairs // hosts], pairs % hosts
    for tally, claimed in zip(tallies, claims, strict=True):
        left = ~claimed[host_of]
        for file_id, host, lines in zip(
            file_of[left].tolist(), names[host_of[left]], counts[left].tolist(), strict=True
        ):
            tally[file_id, Fate.OTHER_HOST, host] += lines
    return tallies
