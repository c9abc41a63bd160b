"""What a request's logged headers say: the agent, and whether it was for a page."""

from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from footpath.algorithms.parsing.fields import Field
from footpath.algorithms.parsing.interning import Column
from footpath.algorithms.requests import Flag
from footpath.ingest.formats.scan import Scan

NO_AGENT = r"^(?:(https?://[^?#]*)[?#].*|[0-9a-f]*[.:][0-9a-f]*[.:][0-9a-f.:, ]*)$"


def agents(scan: Scan) -> Column:
    """As the browser sent them, so that a visitor is the same in every format."""
    column = scan.column(scan.of(Field.AGENT))
    texts = column.texts
    if scan.dialect == "w3c":
        # IIS writes a space as +, and robots put a real + before their URL.
        spaced = pc.replace_substring_regex(texts, r"\+(\+http)?|(\(\+http)", r" \1\2")
        spaced = pc.replace_substring(spaced, " (+http", "(+http")
        texts = pc.if_else(pc.match_substring(texts, " "), texts, spaced)
    elif scan.dialect == "cloudfront":
        plain = pc.replace_substring_regex(texts, "%(25)?20", " ")
        rest = pc.match_substring(plain, "%")
        decoded = [
            unquote(unquote(agent)).replace("\0", "%00") for agent in plain.filter(rest).tolist()
        ]
        texts = pc.replace_with_mask(plain, rest, pa.array(decoded, pa.string()))
    # A format that only looks like Combined may have a referrer or an address here.
    return Column(column.codes, pc.replace_substring_regex(texts, NO_AGENT, r"\1"))


def header_flags(scan: Scan) -> np.ndarray:
    all_headers = scan.has(Field.ALL_HEADERS)
    found = {
        Flag.AGENT_LOGGED: scan.has(Field.AGENT) | all_headers,
        Flag.REFERRER_LOGGED: scan.has(Field.REFERRER) | all_headers,
        Flag.PREFETCH: _says(scan, Field.PURPOSE, "prefetch|preview")
        | _says(scan, Field.ROUTER_PREFETCH, "."),
        Flag.ROUTER: _says(scan, Field.ROUTER, "."),
    }
    if Field.DESTINATION in scan.spans or Field.CONTENT_TYPE in scan.spans:
        found[Flag.DOCUMENT], found[Flag.NOT_DOCUMENT] = _documents(scan)
    flags = np.zeros(len(scan), np.int32)
    for flag, rows in found.items():
        flags |= rows * np.int32(flag)
    return flags


def _documents(scan: Scan) -> tuple[np.ndarray, np.ndarray]:
    """The content type decides, for scripts fetch pages too; but an error page's says nothing."""
    typed = _says(scan, Field.CONTENT_TYPE, ".") & (scan.status == 200)
    html = _says(scan, Field.CONTENT_TYPE, "html")
    navigation = _says(scan, Field.DESTINATION, "document|frame")
    embedded = _says(scan, Field.DESTINATION, ".") & ~navigation
    maybe_page = ~embedded | _says(scan, Field.DESTINATION, "empty")
    document = np.where(typed, html & maybe_page, navigation)
    return document, ~document & (typed | embedded)


def _says(scan: Scan, field: Field, pattern: str) -> np.ndarray:
    if field not in scan.spans:
        return np.zeros(len(scan), np.bool_)
    return scan.column(scan.of(field)).matches(f"(?i){pattern}")
