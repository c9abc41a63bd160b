"""Which query keys and values are stored. The rest never leave ingest."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from footpath.settings.pages import Pages

# Search engines and mailers use the names of routing keys too, so the value must look like a
# route: no phrase or e-mail address, and for these two keys a number, with Joomla's `:alias`.
NUMBERED_KEYS = {"p", "id"}
NUMBER = r"[0-9]{1,9}(?:(?::|%3[Aa])[A-Za-z0-9_-]+)?"
# None of these, encoded or not: a space, @, and what could carry a further query.
NAME = r"(?:[^&@+% ;=?]|%(?:2[1-57-9A-Fa-f]|3[0-9AaCcEe]|4[1-9A-Fa-f]|[5-9A-Fa-f][0-9A-Fa-f]))+"
DRUPAL = "q=node(?:/|%2[Ff])[0-9]+"  # Elsewhere `q` is what a visitor typed.


def kept_pair(pages: Pages) -> str:
    """Matches a whole `key=value` that is kept, in Python, RE2 and Postgres alike."""
    routing = set(pages.routing_keys)
    keys_by_value = {
        f"={NUMBER}": routing & NUMBERED_KEYS,
        f"={NAME}": routing - NUMBERED_KEYS,
        "(?:=[^&]*)?": set(pages.keep_query),
    }
    pairs = [any_key(keys) + value for value, keys in keys_by_value.items() if keys]
    return f"(?:{'|'.join([*pairs, DRUPAL])})"


def any_key(keys: Iterable[str]) -> str:
    """Browsers send `filter[size]` with its brackets encoded, or not."""
    spellings = {spelling for key in keys for spelling in (key, quote(key, safe=""))}
    return f"(?:{'|'.join(map(re.escape, sorted(spellings)))})"
