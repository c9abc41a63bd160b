import gzip

import pytest

from footpath.errors import FootpathError
from footpath.sessionize.links.file import read_links
from footpath.settings.site import Site

LINKS = {("/", "/a"), ("/a", "/café"), ("/a", "/b,c")}
CLEAN = "/\t/a\n/a\t/café\n/a\t/b,c\n"
CRAWLER = """"All Inlinks"
"Type","Source","Destination","Anchor","Status Code","Link Path"
"Hyperlink","https://x.org/","https://x.org/old","Two
lines","301","//body/a"
"HTTP Redirect","https://x.org/old","https://www.x.org/a","","200",""
"Hyperlink","https://x.org/a","https://x.org/caf%C3%A9#top","/","200","//body/a"
"Hyperlink","https://x.org/a","https://x.org/b,c?token=secret","","200","//body/a"
"Hyperlink","https://x.org/a","https://other.org/z","","200","//body/a"
"Hyperlink","https://x.org/a","mailto:me@x.org","","0","//body/a"
"HTML Canonical","https://x.org/a","https://x.org/z","","200","//head/link"
"""


@pytest.fixture
def read(tmp_path):
    def links(content, name="links.txt", **entry):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        graph = read_links(str(tmp_path / name), Site(name="x", logs=["*"], **entry))
        ends = zip(graph.sources, graph.targets, strict=True)
        return {(graph.urls[source], graph.urls[target]) for source, target in ends}

    return links


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\t", ";"),
        CLEAN.replace("\t", " -> "),
        "# by hand\n\n  /   /a\n/a\t/café  # best\n/a /b,c\n/a /a\n/ /index.html",
        'from, to\n/, /a\n/a,/café\n/a,"/b,c"\n/lonely,\n,\nTotal,3\n',
        "Source URL Target URL\n" + CLEAN.replace("\t", " "),
        "Links\t\n\nTarget URL\tReferring URL\n/a\t/\n/café\t/a\n/b,c\t/a\n",
        "n|toUrl|fromUrl\n1|/a|/\n2|/café|/a\n3|/b,c|/a\n",
        "x.org/ www.x.org/a\n//x.org/a /café\nHTTP://X.ORG:80/a /b,c\n/a //cdn.net/z\n",
        CRAWLER,
        CRAWLER.replace("Two", "Twö").encode("cp1252"),
    ],
)
def test_every_form_gives_the_same_links(read, content):
    assert read(content) == LINKS


def test_a_compressed_file(read):
    assert read(gzip.compress(CLEAN.encode()), "links.tsv.gz") == LINKS


def test_named_hosts_leave_out_links_from_other_sites(read):
    assert read(CLEAN + "https://other.org/z\thttps://x.org/a", hosts=["x.org"]) == LINKS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no line holds two URLs"),
        ("home about\n", "no line holds two URLs"),
        (CLEAN + "/a\tabout.html\n", "line 4 is not a link"),
        ("about.html\t/a\n" + CLEAN, "line 1 is not a link"),
        (CLEAN + "/a;/b\n", "line 4 is not a link"),
        (CLEAN + "/a\t/b\t/c\n", "line 4 is not a link"),
        ("/a /b /c\n", "`source` and `target`"),
        (CLEAN.encode("cp1252"), "line 2 is not UTF-8"),
        ('/a,/b,"open\n/c,/d,x\n/e,/f,x\n', "quote"),
        (b"PK\x03\x04\x14\x00\x00\x00", "not text"),
        ("https://staging.x.org/ https://staging.x.org/a", "on x.org. Check the site's hosts"),
    ],
)
def test_what_is_unclear_is_refused_by_name(read, content, cause):
    with pytest.raises(FootpathError, match=cause):
        read(content, hosts=["x.org"])
