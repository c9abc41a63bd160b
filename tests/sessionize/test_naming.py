import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from footpath.errors import FootpathError
from footpath.sessionize.naming import Naming, hosts_of
from footpath.settings.site import Site


def naming(**pages):
    return Naming(Site(name="site", logs="none", pages=pages))


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("/", ["", "//", "/index.html", "/Default.aspx", "https://a.org", "http://a.org:80/?x=1"]),
        ("/a/b/", ["//a//b/", "/a/b/index.php", "/a/./c/../b/#top", "/%61/b/?utm_source=x"]),
        ("/café", ["/caf%C3%A9", "/caf%c3%a9", "/café;jsessionid=1A"]),
        ("/a%20b%2Fc%FF", ["/a b%2fc%ff"]),
        ("/100%25", ["/100%"]),
        ("/C++", ["/C%2B%2B"]),
        ("/%5Cother.org/%3Cb%3E%0A", ["/\\other.org/<b>%0a"]),
        ("/?p=12", ["/index.php?p=12", "/?fbclid=1&p=12#x"]),
        ("/x?option=a&view=b", ["/x?view=b&sid=1&option=a"]),
        ("/blog/one", ["/_next/data/Ab1/blog/one.json?slug=one", "/blog/one/__data.json"]),
        ("/about/", ["/page-data/about/page-data.json"]),
        ("/reindex.html", []),
    ],
)
def test_spellings_of_a_page_share_its_name(name, spellings):
    assert naming().names(pa.array([name, *spellings])).to_pylist() == [name] * (len(spellings) + 1)


def test_allowed_keys_tell_pages_apart():
    assert naming(keep_query="q").name("/find?x=1&q=red+shoes") == "/find?q=red%20shoes"
    assert naming(routing_keys=[]).name("/?p=12") == "/"


def test_the_first_rewrite_rule_that_fits_names_the_page():
    rules = naming(rewrite=["/product/new", "/product/:id", {"/docs/*": "/docs/", "*.cgi": "/cgi"}])
    urls = ["/product/new", "/product/7?page=2", "/product/7/reviews", "/docs/a/b", "/a/b.cgi"]
    names = ["/product/new", "/product/:id", "/product/7/reviews", "/docs/", "/cgi"]
    assert [rules.name(url) for url in urls] == names


def test_a_template_may_ask_for_stored_query_keys():
    rules = naming(rewrite={"/index.php?p=:id": "/post"})
    assert [rules.name(url) for url in ("/?p=1&cat=2", "/?cat=2", "/")] == ["/post", "/?cat=2", "/"]
    with pytest.raises(FootpathError, match=r"Add the key to pages\.keep_query"):
        naming(rewrite="/?action=signup")


def test_case_counts_unless_the_site_says_otherwise():
    assert naming().name("/About") == "/About"
    assert naming(ignore_case=True).name("/About") == "/about"


def test_a_template_must_start_at_the_root():
    with pytest.raises(ValidationError, match="must start with /"):
        naming(rewrite=["product/:id"])


def test_hosts_lose_what_aliases_differ_in():
    urls = ["https://WWW.A.org:8443/x", "http://me@a.org./", "android-app://com.slack/", "/x", ""]
    assert hosts_of(pa.array(urls)).to_pylist() == ["a.org", "a.org", "com.slack", "", ""]


PIECES = [*"/./aZé %?#&=+;:", "%2f", "%C3%A9", "%2e", "%ff", "index.html", "p=1", "http://h", "\n"]
URLS = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@given(st.lists(URLS), st.booleans())
def test_many_urls_at_once_are_named_as_each_is_alone(urls, ignore_case):
    rules = naming(ignore_case=ignore_case, rewrite=["/a/:id"])
    assert rules.names(pa.array(urls, pa.string())).to_pylist() == list(map(rules.name, urls))


@given(URLS)
def test_a_name_is_its_own_name(url):
    name = naming().name(url)
    assert naming().name(name) == name
