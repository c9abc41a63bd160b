import json

from tests.machine import DAYS, write_logs


def status(cli, fails):
    report = json.loads(cli("status", "--json", fails=fails).stdout)
    assert report["ok"] != fails
    return {site["site"]: site for site in report["sites"]}


def test_status_follows_a_site_through_its_life(cli, add_site, query, tmp_path):
    assert "No sites yet" in cli("status").output
    entry = write_logs(tmp_path / "logs")
    add_site("shop", **entry)
    assert "No results yet" in cli("status", fails=True).output
    cli("ingest", "shop")
    assert status(cli, fails=True)["shop"]["stale_days"] == list(DAYS)
    cli("run", "shop")
    assert status(cli, fails=False)["shop"]["last_day_done"] == DAYS[-1]
    query("UPDATE results SET computed_at = computed_at - interval '4 days'")
    assert "No new requests for 4 days" in cli("status", fails=True).output
    add_site("shop", **entry, operations={"quiet_days": None})
    assert "shop: ok" in cli("status").output


def test_a_critical_check_and_a_bad_entry_need_attention(cli, add_site, home, tmp_path):
    add_site("shop", **write_logs(tmp_path / "logs", DAYS[:1]))
    log = tmp_path / "logs" / f"{DAYS[0]}.log"
    lines = log.read_text().splitlines(keepends=True)
    log.write_text("".join(lines[:100] + [line[:60] + "\n" for line in lines[100:]]))
    cli("run", "shop", fails=True)
    with (home / "sites.yaml").open("a") as file:
        file.write("  typo: {logz: x}\n")
    sites = status(cli, fails=True)
    assert "critical" in {check["severity"] for check in sites["shop"]["failed_checks"]}
    assert "critical check" in sites["shop"]["problems"][0]
    assert "logz is not a setting" in sites["typo"]["problems"][0]
