"""The ingest stage. With nothing new it lists the files, and imports no compiled code."""

import logging
from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Engine

from footpath.errors import PassingError
from footpath.ingest.files.ledger import Ledger
from footpath.ingest.files.sources import Source, find_sources, nothing_found
from footpath.ingest.outcome import describe, problems, warn_of_leftovers
from footpath.ingest.rules import Rules
from footpath.ingest.sweep import sweep
from footpath.settings.file import load_sites
from footpath.settings.site import Site
from footpath.warehouse.key import checked_key
from footpath.warehouse.locks import ingesting
from footpath.warehouse.sites import register

logger = logging.getLogger(__name__)


def ingest(engine: Engine, site: Site) -> dict[str, int]:
    """Load what is new, also for the sites that share these logs, which are thus read once.

    A bad file does not stop it: `outcome.require_readable` raises the error that names them.
    """
    site_id = register(engine, site)
    key = checked_key(engine, site_id)
    with ingesting(engine, [site_id]) as db:
        ledger, sources = Ledger(db, site, site_id), find_sources(site.logs)
        if not sources and not ledger.entries:
            raise nothing_found(site)
        if not sources:
            logger.warning(nothing_found(site))
        has_news = any(map(ledger.is_new, sources))
        if not has_news:
            _tidy(ledger, sources)
    counts = _load(engine, site, sources, key) if has_news else Counter()
    outcomes = {outcome: counts[outcome] for outcome in ("stored", "rejected", "skipped")}
    summary = {
        "files": counts["files"],
        "read": sum(outcomes.values()),
        **outcomes,
        "reloaded_files": counts["reloaded_files"],
        "failed_files": len(problems(engine, site)),
    }
    logger.info(f"{site.name}: {describe(summary)}")
    warn_of_leftovers(engine, site, summary)
    return summary


def _load(engine: Engine, site: Site, sources: Sequence[Source], key: bytes) -> Counter[str]:
    from footpath.ingest.loader import Loader

    sites = {register(engine, each): each for each in (site, *_sharing(site))}
    with ingesting(engine, sites) as db:
        ledgers = [Ledger(db, each, site_id) for site_id, each in sites.items()]
        news = [source for source in sources if any(ledger.is_new(source) for ledger in ledgers)]
        for ledger in ledgers:
            if not ledger.entries:  # While there is nothing to go through.
                sweep(db, ledger.site, ledger.site_id)
        db.commit()  # Texts are stored by other connections, which must see what was swept.
        loader = Loader(ledgers, key)
        loader.load(news, f"Loading {site.name}")
        for ledger in ledgers:
            _tidy(ledger, sources)
    if loader.passing:
        raise PassingError("\n".join(loader.passing))
    return loader.counts[ledgers[0]]


def _sharing(site: Site) -> list[Site]:
    """The other sites that take their own hosts from the same logs, by the same rules."""
    others = load_sites().sites.values() if site.hosts else ()
    return [
        other
        for other in others
        if other.name != site.name
        and other.hosts
        and other.hosts != site.hosts
        and (other.logs, Rules.of(other)) == (site.logs, Rules.of(site))
    ]


def _tidy(ledger: Ledger, sources: Sequence[Source]) -> None:
    ledger.drop_vanished(sources)
    sweep(ledger.db, ledger.site, ledger.site_id)
