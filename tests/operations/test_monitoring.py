"""The alerts and the dashboard, under promtool and a real Prometheus."""

import json
import re
import socket
import urllib.parse
from typing import Any

from serving import (MONITORING, Background, Bots, Operating, Server, call, eventually, fetch, sql,
                     table_rows)

ALERTS = (MONITORING / "alerts.yml").read_text()
DASHBOARD = json.loads((MONITORING / "dashboards" / "yonder.json").read_text())
QUERIES = [target["expr"] for panel in DASHBOARD["panels"] for target in panel.get("targets", [])]


def histogram(name: str, bound: float, within: int, labels: str = "") -> dict[str, str]:
    """Of 100 observations a minute, so many are within the bound, and the rest are just over."""
    counts = [(bound, within), (2 * bound, 100), ("+Inf", 100)]
    return {f'{name}_bucket{{le="{le}"{labels}}}': f"0+{count}x60" for le, count in counts}


def gauge(series: str, good: float, bad: float) -> tuple[dict[str, str], dict[str, str]]:
    return {series: f"{good}x60"}, {series: f"{bad}x60"}


# An alert, the minutes for which it waits, and an hour of a process that is just on the right side
# of it and then of one that is not, in promtool's notation.
CASES: list[tuple[str, int, dict[str, str], dict[str, str]]] = [
    ("Absent", 5, {}, {"yonder_build_info": "stale"}),
    ("ProcessDown", 2, {"up": "1x60", 'up{instance="not yonder"}': "0x60"}, {"up": "0x60"}),
    ("ProcessRestarts", 3, {"process_start_time_seconds": "1 2 3x58"},
     {"process_start_time_seconds": "1 2 3 4x57"}),
    ("NotReady", 5, *gauge("yonder_ready", 1, 0)),
    ("FilesRunOut", 5, {"process_open_fds": "80x60", "process_max_fds": "100x60"},
     {"process_open_fds": "81x60", "process_max_fds": "100x60"}),
    ("DatabaseAway", 1, *gauge("yonder_database_up", 1, 0)),
    ("DatabaseAway", 1, *gauge("yonder_heartbeat_age_seconds", 3, 4)),
    ("CommitsSlow", 11, histogram("yonder_commit_lag_seconds", 0.25, 100),
     histogram("yonder_commit_lag_seconds", 0.25, 98)),
    ("SectorPaused", 1, *gauge('yonder_sectors{state="paused"}', 0, 1)),
    ("SectorNotRun", 1, *gauge('yonder_cluster_sectors{state="orphaned"}', 0, 1)),
    ("SectorQuarantined", 0, *gauge('yonder_cluster_sectors{state="quarantined"}', 0, 1)),
    ("SectorHeld", 10, *gauge('yonder_sectors{state="held"}', 0, 1)),
    *(("LeasesLost", 1, {'yonder_lease_changes_total{change="released"}': "0+1x60"},
       {f'yonder_lease_changes_total{{change="{change}"}}': "0 1x59"})
      for change in ("seized", "fenced", "broken")),
    ("TicksSlow", 11, histogram("yonder_tick_seconds", 0.05, 100, ',state="awake"')
     | histogram("yonder_tick_seconds", 0.05, 0, ',state="asleep"'),
     histogram("yonder_tick_seconds", 0.05, 98, ',state="awake"')),
    ("SectorSlowed", 5, *gauge("yonder_lowest_tempo_ratio", 1, 0.9)),
    ("PlayersQueue", 10, *gauge('yonder_players{state="queued"}', 0, 1)),
    ("MailLate", 2, *gauge("yonder_cluster_mail_age_seconds", 30, 31)),
    ("MailParked", 15, *gauge('yonder_cluster_mail{state="parked"}', 0, 1)),
    ("LinkDown", 2, *gauge('yonder_shard_links{state="down"}', 0, 1)),
    ("ReloadFailed", 1, {'yonder_reloads_total{outcome="succeeded"}': "0+1x60"},
     {'yonder_reloads_total{outcome="failed"}': "0 1x59"}),
    ("ContentDiffers", 30,
     {'yonder_content_info{world="vale",fingerprint="a"}': "1x60",
      'yonder_content_info{world="vale",fingerprint="a",instance="b"}': "1x60",
      'yonder_content_info{world="belt",fingerprint="b",instance="c"}': "1x60"},
     {'yonder_content_info{world="vale",fingerprint="a"}': "1x60",
      'yonder_content_info{world="vale",fingerprint="b",instance="b"}': "1x60"}),
    ("ScenarioErrors", 1, {'yonder_scenario_errors_total{scenario="toll"}': "7x60"},
     {'yonder_scenario_errors_total{scenario="toll"}': "7 8x59"}),
]


def rule_test(name: str, series: dict[str, str], firing: dict[int, list[str]]) -> Any:
    """`firing` has all the alerts that should be, at some minutes."""
    inputs = ({"yonder_build_info": "1x60"} | series).items()
    return {
        "name": name,
        "interval": "1m",
        "input_series": [{"series": each, "values": values} for each, values in inputs],
        "promql_expr_test": [
            {"expr": 'group by (alertname) (ALERTS{alertstate="firing"})',
             "eval_time": f"{minute}m",
             "exp_samples": [{"labels": f'{{alertname="Yonder{each}"}}', "value": 1}
                             for each in alerts]}
            for minute, alerts in firing.items()]}


class Monitoring(Operating):
    def test_promtool_accepts_the_configuration_and_its_rules(self) -> None:
        call("promtool", "check", "config", "--lint-fatal", MONITORING / "prometheus.yml")
        call("promtool", "check", "rules", "--lint-fatal", MONITORING / "alerts.yml")

    def test_each_alert_fires_alone_and_in_its_time_and_is_otherwise_quiet(self) -> None:
        self.assertEqual({f"Yonder{case[0]}" for case in CASES},
                         set(re.findall(r"alert: (\w+)", ALERTS)))
        tests = []
        for alert, wait, good, bad in CASES:
            too_soon: dict[int, list[str]] = {wait - 1: []} if wait > 0 else {}
            tests.append(rule_test(f"no {alert}", good, {wait: [], 60: []}))
            tests.append(rule_test(alert, bad, too_soon | {wait: [alert]}))
        file = self.new_folder() / "tests.json"
        file.write_text(json.dumps({"rule_files": [f"{MONITORING}/alerts.yml"], "tests": tests}))
        call("promtool", "test", "rules", file)

    def test_the_manual_explains_every_alert_and_no_other(self) -> None:
        self.assertEqual([row[:2] for row in table_rows("operations.md", r"Yonder\w+")],
                         [list(pair) for pair in
                          re.findall(r"alert: (\w+).*?severity: (\w+)", ALERTS, re.DOTALL)])

    def test_no_two_panels_overlap_or_share_an_id(self) -> None:
        panels = DASHBOARD["panels"]
        squares = [(at["x"] + across, at["y"] + down) for at in (each["gridPos"] for each in panels)
                   for across in range(at["w"]) for down in range(at["h"])]
        self.assertEqual(len(set(squares)), len(squares))
        self.assertEqual(len({panel["id"] for panel in panels}), len(panels))

    def start_prometheus(self, servers: list[Server]) -> str:
        folder = self.new_folder()
        settings = (MONITORING / "prometheus.yml").read_text().replace("5s", "1s")
        targets = json.dumps([server.at["http"] for server in servers])
        settings = re.sub("targets: .*", f"targets: {targets}", settings)
        (folder / "prometheus.yml").write_text(settings)
        (folder / "alerts.yml").write_text(ALERTS)
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = f"127.0.0.1:{free.getsockname()[1]}"
        Background(self, "prometheus", f"--config.file={folder}/prometheus.yml",
                   f"--storage.tsdb.path={folder}/data", f"--web.listen-address={address}",
                   ).await_line("ready to receive web requests")
        return address

    def test_a_real_prometheus_finds_data_for_every_query_and_every_alert(self) -> None:
        both = Server(self)
        gateway = Server(self, "--db", both.url, "--role=gateway")
        Bots(self, gateway, 3)
        prometheus = self.start_prometheus([both, gateway])

        def ask(query: str) -> list[Any]:
            query = query.replace("$job", "yonder").replace("$__rate_interval", "1m")
            status, text = fetch(prometheus, f"/api/v1/query?query={urllib.parse.quote(query)}")
            self.assertEqual(status, 200, text)
            return list(json.loads(text)["data"]["result"])

        eventually(lambda: len(ask("count_over_time(yonder_ready[1m]) > 3")) == 2)
        eventually(lambda: ask('rate(yonder_tick_seconds_count{state="awake"}[1m]) > 0'))
        for query in QUERIES:
            with self.subTest(query):
                # One shows only the sectors that are slowed.
                self.assertTrue(ask(query.removesuffix(" < 1")))
        rules = "\n".join(re.findall("expr: (.*)", ALERTS))
        for selector in set(re.findall(r"(?:yonder|process)_\w+(?:{.*?})?", rules)):
            self.assertTrue(ask(selector), selector)
        self.assertEqual(ask('yonder_sectors{state="nonsense"}'), [])

        (group,) = json.loads(fetch(prometheus, "/api/v1/rules")[1])["data"]["groups"]
        self.assertEqual({rule["health"] for rule in group["rules"]}, {"ok"})
        sql(both.url, "UPDATE sectors SET quarantine = 'test' WHERE name = 'crag'")
        eventually(lambda: ask('ALERTS{alertname="YonderSectorQuarantined",alertstate="firing"}'))
