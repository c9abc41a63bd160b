from datetime import date

import pytest

from footpath.errors import FootpathError
from footpath.settings.file import load_site, load_sites


@pytest.fixture
def write(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "sites.yaml").write_bytes(text.encode(encoding))
        return tmp_path / "sites.yaml"

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_type_it(write, tmp_path, encoding):
    text = """\
x-usual: &usual
  timezone: Europe/Paris
sites:
  007:   # a number, to YAML
    <<: *usual
    logs: logs/*.gz
    hosts: https://WWW.Example.com:8443/
    robots:
    patterns: {windows: 7, min_support: 1e-3}
""".replace("\n", "\r\n")
    site = load_site("007", write(text, encoding))
    assert site.logs == (f"{tmp_path}/logs/*.gz",)
    assert (site.hosts, site.timezone) == (("www.example.com",), "Europe/Paris")
    assert (site.patterns.windows, site.patterns.min_support) == ((7,), 0.001)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{logs: a, timezone: Paris}", "'Paris' is not a time zone"),
        ("{logs: a, timezone: Europe}", "'Europe' is not a time zone"),
        ("{logs: a, pattern: {}}", "pattern is not a setting"),
        ("{logs: a, patterns.windows: 3}", "indent the part after the dot"),
        ("{logs: a, patterns: {min_support: 5}}", "patterns.min_support: Input should be less"),
        ("{logs: a, hosts: 'a.org, b.org'}", "list each host by itself"),
        ("{hosts: a.org}", "logs: Field required"),
        ("/var/log/*", "expected settings"),
    ],
)
def test_a_bad_entry_is_named_and_spares_the_others(write, entry, message):
    found = load_sites(write(f"sites:\n  good: {{logs: a}}\n  bad: {entry}\n"))
    assert list(found.sites) == ["good"]
    assert "site bad: " in found.errors["bad"] and message in found.errors["bad"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sites:\n  a: {logs: x}\n  a: {logs: y}\n", "a appears twice at line 3"),
        ("sites:\n\ta: {logs: x}\n", "line 2"),
        ("sites:\n  - name: a\n", "must hold `sites:`"),
        ("blog: {logs: x}\n", "must hold `sites:`"),
    ],
)
def test_a_broken_file_says_where(write, text, message):
    with pytest.raises(FootpathError, match=message):
        load_sites(write(text))


def test_a_day_follows_the_clock_change(write):
    site = load_site("a", write("sites: {a: {logs: x, timezone: Europe/Berlin}}"))
    assert site.moment(date(2026, 3, 30)) - site.moment(date(2026, 3, 29)) == 23 * 3600
