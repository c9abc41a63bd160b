import pytest
from pydantic import ValidationError

from footpath.settings.insights import Insights


@pytest.mark.parametrize(
    "funnel",
    [
        "/a>/b | /c>goal:paid",
        ["/a", ["/b", "/c"], "goal:paid"],
        {"steps": ["/a", "/b | /c", "goal:paid"]},
    ],
)
def test_a_funnel_may_be_text_or_a_list(funnel):
    saved = Insights(funnels={"f": funnel})
    assert saved.funnels["f"].steps == "/a > /b | /c > goal:paid"
    assert saved.goals_used() == {"paid"}


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ({"funnels": {"f": ["pricing"]}}, "'pricing' must start with /"),
        ({"funnels": {"f": []}}, "must start with /"),
        ({"filters": {"f": {}}}, "at least one of"),
        ({"filters": {"f": {"ends_at": "goal:paid"}}}, "must start with /"),
        ({"filters": {"f": {"avoids": "/a > /b"}}}, "at most 1"),
    ],
)
def test_mistakes_are_named(saved, message):
    with pytest.raises(ValidationError, match=message):
        Insights(**saved)
