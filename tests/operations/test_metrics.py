"""/metrics of real servers, against what their databases, their clients and the manual say."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

from serving import (REPOSITORY, VALE, VARIABLES, YONDER, Bots, Operating, Server, call, eventually,
                     sql, table_rows)


def described(server: Server) -> dict[str, tuple[str, set[str]]]:
    """Each metric's type, and the names of its labels."""
    eventually(lambda: server.total("yonder_database_up"))
    text = server.exposition()
    metrics = {}
    for name, kind in re.findall(r"^# TYPE (\w+) (\w+)", text, re.MULTILINE):
        labels = " ".join(re.findall(rf"^{name}(?:_sum)?{{(.*)}}", text, re.MULTILINE))
        metrics[name] = (kind, set(re.findall(r'(\w+)="', labels)))
    return metrics


class Metrics(Operating):
    def test_each_role_has_the_metrics_of_the_manual_and_promtool_accepts_them(self) -> None:
        both = Server(self)
        shard = Server(self, "--db", both.url, "--role=shard", "--name=b")
        gateway = Server(self, "--db", both.url, "--role=gateway")
        both.ctl("pin", "town", "b")
        rows = table_rows("metrics.md", r"(?:yonder|process)_\w+")
        for server, roles in [(shard, "shard"), (gateway, "gateway"), (both, "shard gateway")]:
            listed = {name: (kind, set(re.findall(r"\w+", labels)))
                      for name, kind, labels, role, _ in rows if role in ["any", *roles.split()]}
            self.assertEqual(described(server), listed)
            call("promtool", "check", "metrics", given=server.exposition())
        with self.assertRaisesRegex(AssertionError, "_total"):
            call("promtool", "check", "metrics", given=both.exposition().replace("_total", ""))

        eventually(lambda: gateway.total("yonder_shard_links", state="up") == 2)
        eventually(lambda: shard.total("yonder_gateway_links") == 2)
        self.assertGreater(gateway.total("yonder_link_bytes_total", direction="received"), 0)

    def test_the_most_names_keep_within_the_manuals_bound(self) -> None:
        server = Server(self)
        described(server)
        series = server.metrics()
        most = len(series)
        for label, names in [("sector", 20), ("scenario", 65)]:
            values = re.findall(rf'{label}="(.*?)"', " ".join(series))
            most += (names - len(set(values))) * values.count(values[0])
        page = (REPOSITORY / "docs" / "metrics.md").read_text()
        (bound,) = re.findall(r"at most ([\d,]+) series", page)
        self.assertLessEqual(most, int(bound.replace(",", "")))

    def test_players_wake_cells_and_are_counted_but_never_named(self) -> None:
        server = Server(self)
        people = int(sql(server.url, "SELECT count(*) FROM people"))
        far_cells = server.total("yonder_cells", state="far")
        self.assertEqual(server.total("yonder_records", type="person"), people)
        self.assertEqual([server.total("yonder_bodies"), server.total("yonder_streams")], [0, 0])

        bots = Bots(self, server, 3)
        eventually(lambda: server.total("yonder_players", state="online") == 3)
        eventually(lambda: server.total("yonder_bodies") > 3)
        self.assertEqual(server.total("yonder_streams"), 3)
        self.assertGreater(server.total("yonder_cells", state="near"), 0)
        self.assertEqual(server.total("yonder_cells"), far_cells)
        self.assertGreater(server.total("yonder_tick_phase_seconds_sum", phase="decisions"), 0)
        self.assertNotIn("bot-", server.exposition())
        eventually(lambda: server.total("yonder_refusals_total"))

        report = bots.leave()
        eventually(lambda: server.total("yonder_streams") == 0)
        self.assertEqual(server.total("yonder_streams_ended_total"),
                         server.total("yonder_streams_opened_total"))
        self.assertGreaterEqual(server.total("yonder_refusals_total"),
                                sum(report["refusals"].values()))
        self.assertGreaterEqual(server.total("yonder_client_messages_total", direction="sent"),
                                report["updates"])

    def test_scenarios_are_counted_as_their_records_count_them(self) -> None:
        server = Server(self, world=REPOSITORY / "worlds" / "belt")
        bots = Bots(self, server, 6)
        eventually(lambda: server.total("yonder_scenario_turns_total")
                   and server.total("yonder_scenario_suppressions_total"))
        bots.stop()
        stored = """
            SELECT sum(count) FROM scenarios, jsonb_to_recordset(counts) AS c (count bigint)"""
        eventually(lambda: int(sql(server.url, stored)) == sum(
            value for series, value in server.metrics().items() if "{scenario=" in series))

    def test_a_frozen_database_holds_up_no_scrape(self) -> None:
        server = Server(self)
        eventually(lambda: server.total("yonder_database_up"))
        postmaster = next(server.data.rglob("postmaster.pid")).read_text().split()[0]
        with contextlib.ExitStack() as frozen:
            def freeze(pid: str) -> None:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(int(pid), signal.SIGSTOP)
                    frozen.callback(os.kill, int(pid), signal.SIGCONT)

            freeze(postmaster)
            for child in Path(f"/proc/{postmaster}/task/{postmaster}/children").read_text().split():
                freeze(child)
            eventually(lambda: server.total("yonder_database_up") == 0)
            eventually(lambda: server.total("yonder_heartbeat_age_seconds") > 3)
            eventually(lambda: server.total("yonder_ready") == 0)
            self.assertNotIn("yonder_cluster_", server.exposition())
        eventually(lambda: server.total("yonder_database_up") and server.total("yonder_ready"))

    def test_a_stalled_shard_leaves_orphans_until_another_seizes_them(self) -> None:
        first = Server(self)
        gateway = Server(self, "--db", first.url, "--role=gateway")
        sectors = first.total("yonder_sectors")
        self.assertEqual(first.total("yonder_lease_changes_total", change="taken"), sectors)
        first.process.send_signal(signal.SIGSTOP)
        eventually(lambda: gateway.total("yonder_cluster_sectors", state="orphaned") == sectors)
        self.assertEqual(gateway.total("yonder_cluster_shards", state="silent"), 1)

        second = Server(self, "--db", first.url, "--role=shard")
        eventually(lambda: second.total("yonder_lease_changes_total", change="seized") == sectors)
        first.process.send_signal(signal.SIGCONT)
        eventually(lambda: first.total("yonder_lease_changes_total", change="fenced") == sectors)
        eventually(lambda: gateway.total("yonder_cluster_sectors", state="leased") == sectors)

    def test_mail_waits_for_a_quarantined_sector_and_is_parked_by_one_that_runs(self) -> None:
        server = Server(self)
        sql(server.url, """
            UPDATE sectors SET quarantine = 'test', owner = NULL, epoch = epoch + 1
            WHERE name = 'crag'""")
        eventually(lambda: server.total("yonder_lease_changes_total", change="fenced"))
        sql(server.url, """
            INSERT INTO mail (to_sector, at, kind, body)
            VALUES ('crag', 0, 'nonsense', '{}'), ('town', 0, 'nonsense', '{}')""")
        eventually(lambda: server.total("yonder_cluster_mail_age_seconds") > 2)
        eventually(lambda: server.total("yonder_cluster_mail", state="parked") == 1)
        self.assertGreaterEqual(server.total("yonder_cluster_mail", state="waiting"), 1)
        self.assertEqual(server.total("yonder_cluster_sectors", state="quarantined"), 1)
        self.assertEqual(server.total("yonder_cluster_sectors", state="orphaned"), 0)

    def test_a_sector_that_an_operator_pauses_is_held(self) -> None:
        server = Server(self)
        server.ctl("pause", "town")
        self.assertEqual(server.total("yonder_sectors", state="held"), 1)
        server.ctl("resume", "town")
        self.assertEqual(server.total("yonder_sectors", state="held"), 0)

    def test_content_behind_a_link_is_reloaded_and_a_failure_shows(self) -> None:
        volume, keys = self.new_folder(), self.new_folder()
        call(YONDER, "token", "init", keys)

        def publish(edition: str, addition: str) -> None:
            shutil.copytree(VALE, volume / edition)
            with open(volume / edition / "world.yaml", "a") as file:
                file.write(addition)
            call("ln", "-sfn", edition, volume / "current")

        def reloads() -> bool:
            command = ["yonder", "ctl", "--admin", server.at["admin"], f"--keys={keys}", "reload"]
            return subprocess.run(command, env=VARIABLES, capture_output=True).returncode == 0

        def content() -> list[str]:
            return [series for series in server.metrics() if "yonder_content_info" in series]

        publish("first", "")
        server = Server(self, "--keys", keys, world=volume / "current")
        first = content()
        publish("faulty", "nonsense: 1\n")
        self.assertFalse(reloads())
        self.assertEqual(server.total("yonder_reloads_total", outcome="failed"), 1)
        self.assertEqual(content(), first)

        publish("sound", "# edited\n")
        self.assertTrue(reloads())
        eventually(lambda: server.total("yonder_generation") == 2)
        self.assertEqual(server.total("yonder_reloads_total", outcome="succeeded"), 1)
        self.assertEqual(len(content()), 1)
        self.assertNotEqual(content(), first)
