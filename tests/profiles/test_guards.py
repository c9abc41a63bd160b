import pytest

from footpath.profiles.guards import safe_by_name
from footpath.settings.site import Site

UNSAFE = r"""
    /logout /user/log-out /users/sign_out /LogOff.aspx /dologout.php /signOut /%6Cogout
    /?route=account/logout /newsletter/unsubscribe /posts/7/delete /deleteItem /deleteaccount
    /?page=delete /delete-my-old-user-profile /cart/remove/3 /cart/add/3 /add-to-cart/5
    /email/opt-out /order/9/cancel /password-reset/abc /wp-admin/ /admin /my-account/orders/
    /wp-login.php //other.example/ /\other.example /%5Cother.example /%09/other.example
    /%2Fother.example https://other.example/ javascript:alert(1) /out?id=https://other.example
    /go/http:/other.example
"""
SAFE = r"""
    / /catalog/outdoor /blog/how-to-delete-a-file /films/deleted-scenes /design-outlines /cart
    /checkout /accounting/ /administration.html /?p=12 /a%20b /café /blog-outline
    /shuttle/countdown/liftoff.html /wiki/Talk:Page /travel/costa-del-sol
"""


def is_safe(url, **settings):
    return safe_by_name(Site(name="site", logs=["*"], **settings), [url])[0]


@pytest.mark.parametrize("url", UNSAFE.split())
def test_unsafe_pages(url):
    assert not is_safe(url)


@pytest.mark.parametrize("url", SAFE.split())
def test_safe_pages(url):
    assert is_safe(url)


def test_sites_exclude_more():
    profiles = {"exclude": ["/drafts/*", "*.pdf"]}
    safe = [is_safe(url, profiles=profiles) for url in ("/drafts/a", "/b/c.pdf", "/drafts.html")]
    assert safe == [False, False, True]


def test_the_name_of_a_group_of_pages_is_no_link():
    pages = {"rewrite": ["/item/:id", {"/tag/*": "/tags"}, {"/old": "/new"}, {"/faq*": "/faq"}]}
    safe = [is_safe(url, pages=pages) for url in ("/item/:id", "/tags", "/new", "/faq")]
    assert safe == [False, False, True, True]
