"""Each kernel against the standard library."""

import ipaddress
import json
from datetime import UTC, datetime, timedelta, timezone
from urllib.parse import quote

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from footpath.algorithms.parsing.addresses import Networks, first_untrusted
from footpath.algorithms.parsing.fields import Field
from footpath.algorithms.parsing.interning import decode, distinct
from footpath.algorithms.parsing.objects import Keys
from footpath.algorithms.parsing.times import read_times
from footpath.algorithms.ragged import offsets_of


def laid_out(texts):
    texts = [text if isinstance(text, bytes) else text.encode() for text in texts]
    offsets = offsets_of([len(text) for text in texts]).astype(np.int32)
    return np.frombuffer(b"".join(texts), np.uint8), np.stack([offsets[:-1], offsets[1:]], axis=1)


def plainly_decoded(raw):
    return "".join(
        quote(c, errors="surrogateescape")
        if c < " " or c == "\x7f" or "\udc80" <= c <= "\udcff"
        else c
        for c in raw.decode(errors="surrogateescape")
    )


def packed(address):
    return (bytes(10) + b"\xff\xff" + address.packed)[-16:]


@given(st.lists(st.text("ab-", max_size=12)))
def test_distinct_gives_equal_texts_one_code(texts):
    data, spans = laid_out(texts)
    codes, firsts = distinct(data, spans)
    found = decode(data, firsts, False).to_pylist()
    assert [found[code] for code in codes] == ["" if text == "-" else text for text in texts]
    assert len(found) == len(set(found))


@given(
    st.lists(st.lists(st.binary(max_size=4) | st.text(max_size=3).map(str.encode)).map(b"".join))
)
def test_decode_keeps_utf8_and_undoes_hexadecimal_escapes(raws):
    expected = list(map(plainly_decoded, raws))
    assert decode(*laid_out(raws), False).to_pylist() == expected
    escaped = ["".join(f"\\x{byte:02x}" for byte in raw) for raw in raws]
    assert decode(*laid_out(escaped), True).to_pylist() == expected


JSON = st.recursive(
    st.none() | st.booleans() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["a", "uri", '"}']), inner),
    max_leaves=8,
)


@given(JSON, st.text(min_size=2), JSON, st.booleans())
def test_a_json_value_is_found_among_any_others(before, text, after, only_ascii):
    entry = {"x": before, "Request": {"y": after, "URI": text}, "z": after}
    data, bounds = laid_out([json.dumps(entry, ensure_ascii=only_ascii)])
    spans = np.zeros((len(Field), 1, 2), np.int32)
    assert Keys([("request_uri", Field.TARGET)]).scan(data, np.insert(bounds, 2, 0, axis=1), spans)
    assert decode(data, spans[Field.TARGET], True).to_pylist() == [plainly_decoded(text.encode())]


@given(st.integers(400_000_000, 4_000_000_000), st.integers(-48, 56))
def test_times(second, quarters):
    moment = datetime.fromtimestamp(second, UTC).astimezone(
        timezone(timedelta(minutes=15 * quarters))
    )
    texts = [f"{moment:%d/%b/%Y:%H:%M:%S %z}", moment.isoformat(), f"{second}.5", f"{second}000"]
    data, spans = laid_out(texts)
    seconds, zoneless = read_times(data, spans, np.zeros_like(spans))
    assert seconds.tolist() == [second] * 4
    assert not zoneless.any()


SPARSE = st.lists(st.sampled_from([0, 0, 1, 0xABCD]), min_size=8, max_size=8).map(
    lambda groups: ipaddress.ip_address(":".join(f"{group:x}" for group in groups))
)


@given(st.lists(st.ip_addresses() | SPARSE, min_size=1, max_size=4), st.integers(0, 8))
def test_the_client_is_the_last_hop_that_is_not_trusted(hops, bits):
    hops = [getattr(hop, "ipv4_mapped", None) or hop for hop in hops if int(hop)] or [
        ipaddress.ip_address("::1")
    ]
    networks = [ipaddress.ip_network((0, bits)), ipaddress.ip_network("abcd::/16")]
    untrusted = [hop for hop in hops if not any(hop in network for network in networks)]
    texts = [", ".join(map(str, hops)), ",".join(hop.exploded for hop in hops)]
    found = first_untrusted(*laid_out(texts), Networks.of(map(str, networks)))
    assert found.tobytes() == packed((untrusted or hops[:1])[-1]) * 2


def test_what_is_no_address():
    texts = [
        "",
        "1.2.3",
        "1.2.3.4.5",
        "1.2.3.256",
        "1::2::3",
        "1:2:3",
        "a.example",
        "1:2:3:4:5:6:7:8:9:10",
    ]
    assert not first_untrusted(*laid_out(texts), Networks.of([])).tobytes().strip(b"\0")
