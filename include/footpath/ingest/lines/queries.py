"""Judges a query string while it is still whole, then drops the keys that are not allowed."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from footpath.algorithms.parsing.interning import Column
from footpath.algorithms.ragged import offsets_of
from footpath.algorithms.requests import Flag

# How a pair begins that gives each flag.
FLAGS = {
    Flag.ROUTER: r"_rsc(?:=|&|$)|_data=(?:routes|root)",  # Next.js and Remix.
    Flag.PAID: r"(?:gclid|gbraid|wbraid|dclid|msclkid|ttclid|gad_source)="
    r"|utm_medium=(?i:cpc|ppc|cpm|paid|display)",
    Flag.ASSISTANT: r"utm_source=(?i:chatgpt|openai|perplexity|copilot|gemini|claude)",
}


def kept_queries(queries: Column, kept_pair: str) -> tuple[Column, np.ndarray]:
    """What is left of each row's query, with code 0 for nothing, and the flags that it gave."""
    codes = np.zeros(len(queries.texts), np.intp)
    flags = np.full(len(queries.texts), Flag.HAD_QUERY, np.int32)
    flags[0], texts = 0, pa.array([""])
    # Most queries hold nothing of interest, and one pass finds the others.
    telling = np.flatnonzero(_have(queries.texts, "|".join([kept_pair, *FLAGS.values()])))
    if len(telling):
        whole = queries.texts.take(telling)
        kept = _kept(whole, kept_pair)
        flags[telling[np.asarray(pc.equal(whole, kept))]] = 0
        for flag, pattern in FLAGS.items():
            flags[telling[_have(whole, pattern)]] |= flag
        encoded = pa.concat_arrays([texts, kept]).dictionary_encode()
        codes[telling], texts = np.asarray(encoded.indices)[1:], encoded.dictionary
    return Column(codes[queries.codes], texts), flags[queries.codes]


def _have(queries: pa.Array, pattern: str) -> np.ndarray:
    return np.asarray(pc.match_substring_regex(queries, f"(?:^|&)(?:{pattern})"))


def _kept(queries: pa.Array, kept_pair: str) -> pa.Array:
    pairs = pc.split_pattern(queries, "&")
    keep = np.asarray(pc.match_substring_regex(pairs.values, f"^{kept_pair}$"))
    offsets = offsets_of(keep)[np.asarray(pairs.offsets)].astype(np.int32)
    return pc.binary_join(pa.ListArray.from_arrays(offsets, pairs.values.filter(keep)), "&")
