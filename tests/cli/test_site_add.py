import subprocess
import sys

from footpath.settings.file import load_site


def test_settings_are_yaml_and_paths_absolute(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = ["--set", "patterns.windows=[7, 1]", "--set", "robots.exclude=false"]
    cli("site", "add", "no", "--logs", "logs/*", "--host", "a.org", *settings)
    site = load_site("no")
    assert site.logs == (f"{tmp_path}/logs/*",)
    assert (site.patterns.windows, site.robots.exclude) == ((1, 7), False)


def test_adding_keeps_comments_and_never_overwrites_silently(cli, home):
    home.mkdir()
    typed = "# Ours.\nsites:\n  blog:  # The old one.\n    logs: /a\n"
    (home / "sites.yaml").write_text(typed)
    cli("site", "add", "blog", "--logs", "/a")
    assert "--replace" in cli("site", "add", "blog", "--logs", "/b", fails=True).output
    cli("site", "add", "shop", "--logs", "/c")
    assert (home / "sites.yaml").read_text() == typed + "  shop:\n    logs: /c\n"


def test_mistakes_name_the_fix_and_write_nothing(cli, home):
    add = ("site", "add", "a", "--logs", "/a")
    assert "quotes" in cli(*add, "/b", fails=True).output
    assert "KEY=VALUE" in cli(*add, "--set", "patterns", fails=True).output
    assert "patterns.window is not" in cli(*add, "--set", "patterns.window=1", fails=True).output
    assert "footpath site add a" in cli("run", "a", fails=True).output
    assert not (home / "sites.yaml").exists()


def test_help_imports_nothing_heavy():
    code = """
import sys
from footpath.cli.main import main
main(["--help"], standalone_mode=False)
heavy = {"numpy", "pandas", "pyarrow", "pydantic", "sqlalchemy", "airflow"}
print(sorted(heavy & set(sys.modules)))
"""
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "backfill" in output and output.endswith("[]\n")
