import re

import pytest

from footpath import resources
from tests.sql import reference

EXAMPLES = sorted((resources.folder("sql") / "examples").glob("*.sql"))
GUIDE = reference.PAGE.with_name("sql.md").read_text("utf-8")


def test_every_view_function_and_column_has_a_comment(warehouse):
    lacking = warehouse.sql(
        """SELECT name, column_name FROM reference
           WHERE description IS NULL OR column_name IS NOT NULL AND column_description IS NULL"""
    )
    assert lacking.to_numpy().tolist() == []


def test_the_reference_page_is_current(warehouse):
    assert reference.PAGE.read_text("utf-8") == reference.render(warehouse), "Run make reference"


def test_the_reader_can_read_every_view_and_each_has_a_site(warehouse, shop):
    views = warehouse.sql("SELECT DISTINCT name FROM reference WHERE kind = 'view'").name
    for view in set(views) - {"reference"}:
        assert set(shop.view(view).site) <= {"shop"}


def test_functions_with_their_owners_rights_fix_their_search_path(warehouse):
    functions = warehouse.sql(
        """SELECT proname, proconfig::text FROM pg_proc
           WHERE prosecdef AND pronamespace = 'footpath'::regnamespace"""
    )
    assert functions.proconfig.str.contains("search_path=footpath_data, pg_temp").all()


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_finds_something(warehouse, example):
    assert not warehouse.sql(example.read_text("utf-8")).empty


def test_the_guides_queries_find_something(warehouse):
    queries = re.findall(r"^SELECT [^;]+;", GUIDE, re.MULTILINE)
    assert len(queries) > 5
    assert [query for query in queries if warehouse.sql(query).empty] == []


def test_the_python_pages_examples_run(warehouse, monkeypatch):
    monkeypatch.setattr("footpath.api.Warehouse", lambda: warehouse)
    page, names = reference.PAGE.with_name("python.md").read_text("utf-8"), {}
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert names["clicks"].paths("smart-sra").path.tolist() == ["/ > /docs", "/ > /pricing"]
