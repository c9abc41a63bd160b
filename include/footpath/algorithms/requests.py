"""Requests as columns of integers: what every log format becomes."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntFlag, auto
from typing import Self

import numpy as np

# Stored by position, and listed again in the `requests` view: only append.
METHODS = ("OTHER", "GET", "POST", "HEAD", "PUT", "DELETE", "PATCH", "OPTIONS", "CONNECT", "TRACE")
GET = METHODS.index("GET")

DTYPES = {
    "at": np.int64,
    "visitor": np.int64,
    "client": np.int64,
    "method": np.int16,
    "url": np.int64,
    "status": np.int16,
    "referrer": np.int64,
    "agent": np.int64,
    "flags": np.int32,
    "position": np.int64,
}


class Flag(IntFlag):
    """What ingest saw in the parts of a line that are not stored. Stored: only append."""

    AGENT_LOGGED = auto()  # The format has an agent field, even if this line's is empty.
    REFERRER_LOGGED = auto()
    HAD_LOGIN = auto()
    HAD_QUERY = auto()  # Query keys were dropped from the URL.
    PREFETCH = auto()  # Sec-Purpose or Purpose says so.
    ROUTER = auto()  # A front end's router fetched it (`?_rsc=`): a click or a prefetch.
    DOCUMENT = auto()  # Sec-Fetch-Dest or the content type says that it is a page.
    NOT_DOCUMENT = auto()  # They say that it is not.
    FROM_SELF = auto()  # The client is loopback or the server's own address.
    FROM_PROXY = auto()  # The client is still a private network or a trusted proxy.
    PAID = auto()  # Dropped query keys mark an advertisement (gclid, utm_medium=cpc).
    ASSISTANT = auto()  # They name an AI assistant (utm_source=chatgpt.com).
    AHEAD = auto()  # Stamped more than an hour after it was read.


@dataclass(frozen=True)
class Requests:
    at: np.ndarray  # Seconds since 1970.
    visitor: np.ndarray
    client: np.ndarray  # A keyed hash of the address.
    method: np.ndarray  # An index into METHODS.
    url: np.ndarray  # Text ids, like referrer and agent; 0 is none.
    status: np.ndarray
    referrer: np.ndarray
    agent: np.ndarray
    flags: np.ndarray
    position: np.ndarray  # Orders equal times: the file's content, then the line number.

    @classmethod
    def concat(cls, parts: Sequence[Self]) -> Self:
        return cls(
            **{
                name: np.concatenate([np.empty(0, dtype), *(vars(part)[name] for part in parts)])
                for name, dtype in DTYPES.items()
            }
        )

    def __len__(self) -> int:
        return len(self.at)

    def take(self, rows: np.ndarray | slice) -> Self:
        return type(self)(**{name: column[rows] for name, column in vars(self).items()})
