"""The pages and links of three made-up sites. A link's number is how strongly it draws clicks."""

from itertools import pairwise

from footpath.simulation.website import Website

SHOP = {
    "tents": "ridge-2 dome-3 family-6 ultralight-1 tarp-shelter footprint",
    "boots": "trail-runner fell-boot winter-boot approach-shoe river-sandal wool-socks",
    "packs": "daypack-18 trek-45 expedition-70 hip-pack dry-bag rain-cover",
    "stoves": "pocket-burner twin-burner kettle pan-set gas-230 water-filter",
}
CHECKOUT = ("/cart", "/checkout/address", "/checkout/payment", "/checkout/thanks")
DOCS = {
    "tutorial": "install first-project queries joins testing next-steps",
    "guides": "migrations transactions caching pooling logging upgrading",
    "reference": "client query schema types errors settings cli",
    "deploy": "docker kubernetes backups monitoring replicas security",
}
BLOG = {
    "bread": "sourdough-starter country-loaf rye focaccia baguettes bagels",
    "dinners": "lentil-dal mushroom-risotto roast-chicken miso-ramen ratatouille fish-pie",
    "baking": "lemon-tart brownies apple-cake shortbread cinnamon-buns pavlova",
}


def shop() -> Website:
    links = {"/": {f"/{kind}/": 12 - 2 * place for place, kind in enumerate(SHOP)} | {"/sale": 7}}
    links["/sale"] = {"/": 1}
    for hub, products in _sections(SHOP).items():
        links[hub] = _ranked(products, 14) | {"/": 2}
        links["/sale"][products[1]] = 4
        for product, related in pairwise([*products, products[0]]):
            links[product] = {related: 6, products[-1]: 2, hub: 4, "/cart": 4, "/delivery": 1}
    for step, following in pairwise(CHECKOUT):
        links[step] = {following: 8, "/delivery": 1, "/": 1}
    links |= {
        CHECKOUT[-1]: {"/": 1},
        "/delivery": {"/returns": 2, "/cart": 1},
        "/returns": {"/": 1},
    }
    starts = {"/": 20, "/sale": 4, "/tents/dome-3": 3} | dict.fromkeys(_sections(SHOP), 3)
    return Website.of_links("shop.example.com", links, starts, {"/sale": "/tents/dome-2"})


def docs() -> Website:
    sections = _sections(DOCS)
    links = {"/": _ranked(list(sections), 12) | {"/tutorial/install": 10, "/changelog": 2}}
    links["/changelog"] = {"/guides/upgrading": 3, "/": 1}
    for hub, pages in sections.items():
        links[hub] = _ranked(pages, 10) | {"/": 1}
        for place, (page, following) in enumerate(pairwise([*pages, "/"])):
            links[page] = {sections["/reference/"][place]: 2, hub: 2, following: 9}
    starts = {"/": 12, "/tutorial/install": 6, "/reference/query": 5, "/reference/errors": 4}
    starts |= {"/guides/migrations": 4, "/deploy/docker": 4}
    return Website.of_links(
        "docs.example.com", links, starts, {"/deploy/docker": "/deploy/compose"}
    )


def blog() -> Website:
    sections = _sections(BLOG)
    links = {"/": {posts[-1]: 6 for posts in sections.values()} | dict.fromkeys(sections, 4)}
    links |= {"/about": {"/newsletter": 2, "/": 1}, "/newsletter": {"/": 1}}
    starts = {"/": 12}
    for hub, posts in sections.items():
        links[hub] = _ranked(posts, 9) | {"/": 1}
        starts |= _ranked(posts, 8)
        for post, related in pairwise([*posts, posts[0]]):
            links[post] = {posts[0]: 3, related: 7, hub: 4, "/": 2, "/about": 1}
    return Website.of_links("blog.example.com", links, starts, {})


def _sections(contents: dict[str, str]) -> dict[str, list[str]]:
    return {
        f"/{section}/": [f"/{section}/{page}" for page in pages.split()]
        for section, pages in contents.items()
    }


def _ranked(urls: list[str], top: int) -> dict[str, int]:
    return {url: max(1, top // rank) for rank, url in enumerate(urls, 1)}
