import pandas as pd
import pytest

from footpath.api import Clicks, FootpathError

# Tables 1 and 2 of the Smart Miner paper.
LINKS = [(1, 13), (1, 20), (13, 34), (13, 49), (20, 23), (34, 23), (49, 23)]
TABLE_1 = pd.DataFrame(
    {"visitor": "a", "page": [1, 20, 13, 49, 34, 23], "time": [0, 360, 540, 720, 840, 900]}
)
TABLE_2 = ["1 > 13 > 34 > 23", "1 > 13 > 49 > 23", "1 > 20 > 23"]


@pytest.mark.parametrize(
    "retype",
    [
        lambda frame: frame,
        lambda frame: frame[::-1].set_axis([7] * 6),
        lambda frame: frame.astype({"page": float, "visitor": "category"}),
        lambda frame: frame.astype({"page": str}).astype({"page": "category"}),
        lambda frame: frame.assign(time=frame.time / 1000 + 1.7e9),
        lambda frame: frame.assign(time=pd.to_datetime(frame.time, unit="s")),
        lambda frame: frame.assign(time=pd.to_datetime(frame.time, unit="s", utc=True).astype(str)),
    ],
)
def test_the_papers_example_however_the_frame_is_typed(retype):
    assert Clicks(retype(TABLE_1), links=LINKS).paths("smart-sra").path.tolist() == TABLE_2


def test_visits_are_cut_at_a_long_gap_and_a_reload_is_no_view():
    frame = pd.DataFrame(
        [
            ("a", 0, "/"),
            ("a", 5, "/index.html"),
            ("b", 9, "/x"),
            ("a", 60, "/y"),
            ("a", 1861, "/z"),
        ],
        columns=["user", "at", "url"],
    )
    visits = Clicks(frame, visitor="user", time="at", page="url").visits()
    assert visits[["visitor", "page_views", "entry_page", "exit_page"]].to_numpy().tolist() == [
        ["a", 2, "/", "/y"],
        ["a", 1, "/z", "/z"],
        ["b", 1, "/x", "/x"],
    ]


def test_profiles_tell_two_kinds_of_visit_apart():
    rows = [
        (visitor, step * 60, f"/{'docs' if visitor % 4 else 'shop'}/{(visitor + step) % 7}")
        for visitor in range(80)
        for step in range(3)
    ]
    profiles = Clicks(pd.DataFrame(rows, columns=["visitor", "time", "page"])).profiles()
    assert profiles.visits.tolist() == [60, 20]
    assert "docs" in profiles.name[0].lower()


def test_no_clicks_give_empty_frames():
    clicks = Clicks(TABLE_1[:0])
    assert [
        len(each()) for each in (clicks.visits, clicks.paths, clicks.patterns, clicks.profiles)
    ] == [0] * 4


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: Clicks(TABLE_1, page="url"), "no column 'url', only visitor, page, time"),
        (lambda: Clicks(TABLE_1.assign(page=[1, 2, None, 4, 5, 6])), "first at index 2"),
        (lambda: Clicks(TABLE_1.assign(time="01/02/2024")), "'01/02/2024', which is no ISO"),
        (lambda: Clicks(TABLE_1.assign(time=1.7e12)), "too large to be seconds"),
        (lambda: Clicks(TABLE_1.assign(r="https://a.example/"), referrer="r"), "hosts="),
        (lambda: Clicks(TABLE_1, links=[(1, 2, 3)]), "pairs"),
        (lambda: Clicks(TABLE_1).paths("sra"), "no method 'sra'"),
        (lambda: Clicks(TABLE_1).patterns(min_support=5), "is a share"),
    ],
)
def test_bad_input_is_explained(use, message):
    with pytest.raises(FootpathError, match=message):
        use()
