"""The texts behind ids: as logged (URLs, referrers, agents), and as named pages."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from sqlalchemy import Connection, Engine

from footpath.warehouse.connection import query

BATCH = 100_000
ASKED = "unnest(CAST(:ids AS bigint[])) WITH ORDINALITY AS asked (id, place)"


@dataclass(frozen=True)
class Dictionary:
    table: str
    column: str

    def store(
        self, engine: Engine, site_id: int, ids: np.ndarray, texts: pa.Array | Sequence[str]
    ) -> None:
        """Add what is new, in transactions of its own, so that no step waits for another."""
        texts = (
            texts if isinstance(texts, pa.Array | pa.ChunkedArray) else pa.array(texts, pa.string())
        )
        # In the order of ids, so that two writers cannot deadlock.
        distinct, places = np.unique(ids, return_index=True)
        for batch in _batches(places[distinct != 0]):
            with engine.begin() as db:
                missing = query(
                    db,
                    f"""SELECT array_agg(place - 1 ORDER BY place) FROM {ASKED}
                        WHERE {self._lookup("true")} IS NULL""",
                    site_id=site_id,
                    ids=_literal(ids[batch]),
                )[0][0]
                if missing:
                    self._insert(db, site_id, ids[batch[missing]], texts.take(batch[missing]))

    def fetch(self, db: Connection, site_id: int, ids: np.ndarray) -> pa.Array:
        """The texts in the order of the ids; the empty text for 0."""
        distinct, places = np.unique(ids, return_inverse=True)
        found = self._lookup(self.column)
        sql = f"SELECT json_agg(coalesce({found}, '') ORDER BY place) FROM {ASKED}"
        texts = [
            text
            for batch in _batches(distinct)
            for text in query(db, sql, site_id=site_id, ids=_literal(batch))[0][0]
        ]
        return pa.array(texts, pa.string()).take(places)

    def _lookup(self, what: str) -> str:
        # A subquery always takes the index, also while a new table has no statistics.
        return f"(SELECT {what} FROM {self.table} WHERE site_id = :site_id AND id = asked.id)"

    def _insert(self, db: Connection, site_id: int, ids: np.ndarray, texts: pa.Array) -> None:
        query(
            db,
            f"""INSERT INTO {self.table} (site_id, id, {self.column})
                SELECT :site_id, unnest(CAST(:ids AS bigint[])), json_array_elements_text(:texts)
                ON CONFLICT DO NOTHING""",
            site_id=site_id,
            ids=_literal(ids),
            texts=json.dumps(texts.to_pylist(), ensure_ascii=False),
        )


def _batches(values: np.ndarray) -> list[np.ndarray]:
    return [values[start : start + BATCH] for start in range(0, len(values), BATCH)]


def _literal(ids: np.ndarray) -> str:
    """Postgres reads this much faster than the ARRAY[...] that the driver would write."""
    return "{" + json.dumps(ids.tolist())[1:-1] + "}"


TEXTS = Dictionary("texts", "text")
PAGES = Dictionary("pages", "url")
