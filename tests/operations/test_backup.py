"""Backup and restore, by the very commands of docs/operations.md."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from serving import REPOSITORY, Bots, Operating, Server, call, eventually, sql

BOTS = 8
PAGE = (REPOSITORY / "docs" / "operations.md").read_text()


def commands_under(heading: str) -> str:
    return str(re.findall(r"```sh\n(.*?)```", PAGE.split(f"### {heading}\n")[1], re.DOTALL)[0])


def stored_players(url: str) -> dict[int, Any]:
    rows = json.loads(sql(url, """
        SELECT json_agg(player) FROM (
          SELECT id, last_receipt, experience, deaths,
                 (SELECT coalesce(sum(count), 0) FROM holdings WHERE holder = id) AS items
          FROM players) AS player"""))
    return {row.pop("id"): Counter(row) for row in rows}


def told(receipts: Path, player: int, up_to: int) -> Counter[str]:
    """The same of one player, from nothing but what its client was told."""
    facts: Counter[str] = Counter()
    for line in map(json.loads, receipts.read_text().splitlines()):
        receipt = line["receipt"]
        if int(line["character_id"]) != player or int(receipt["number"]) > up_to:
            continue
        facts["last_receipt"] += 1
        facts["deaths"] += "died" in receipt
        facts["experience"] += int(receipt.get("experience_changed", {}).get("change", 0))
        for side, sign in [("gained", 1), ("lost", -1)]:
            stacks = receipt.get("items_moved", {}).get(side, [])
            facts["items"] += sign * sum(int(stack["count"]) for stack in stacks)
    return facts


class Backup(Operating):
    def test_a_dump_taken_under_bots_restores_to_a_whole_world(self) -> None:
        folder = self.new_folder()
        live = Server(self, "--name=live")
        bots = Bots(self, live, BOTS, "--receipts", folder / "receipts")

        def receipts(url: str) -> int:
            return int(sql(url, "SELECT coalesce(sum(last_receipt), 0) FROM players"))

        eventually(lambda: live.total("yonder_players", state="online") == BOTS)
        eventually(lambda: receipts(live.url) > 5 * BOTS)
        before = stored_players(live.url)
        call("bash", "-ec", commands_under("Backing up"), folder=folder, YONDER_DB=live.url)
        at_the_dump = receipts(live.url)
        eventually(lambda: receipts(live.url) > at_the_dump + BOTS)
        bots.leave()

        # Beside the live one, which must come to no harm.
        restored_url = live.url.replace("///postgres", "///vale_restored")
        call("bash", "-ec", commands_under("Restoring"), folder=folder,
             YONDER_DB=live.url, RESTORED=restored_url)
        players = stored_players(restored_url)
        self.assertEqual(players.keys(), before.keys())
        self.assertLess(receipts(restored_url), receipts(live.url))
        for player, facts in players.items():
            self.assertGreaterEqual(facts["last_receipt"], before[player]["last_receipt"])
            self.assertEqual(told(folder / "receipts", player, facts["last_receipt"]), facts)

        restored = Server(self, "--db", restored_url, "--name=restored")
        self.assertEqual(sql(restored_url, "SELECT name FROM shards"), "restored")
        self.assertEqual(restored.ctl("audit")["violations"], [])
        bots = Bots(self, restored, BOTS)
        eventually(lambda: restored.total("yonder_logins") == BOTS)
        at_the_start = receipts(restored_url)
        eventually(lambda: receipts(restored_url) > at_the_start + BOTS)
        report = bots.leave()
        self.assertEqual([report["connected"], report["created"]], [BOTS, 0])
        self.assertEqual(restored.ctl("audit")["violations"], [])
        self.assertEqual(live.total("yonder_lease_changes_total", change="fenced"), 0)

        sql(restored_url, """
            INSERT INTO mail (to_sector, at, kind, body, parked)
            VALUES ('town', 0, '', '{}', '')""")
        with self.assertRaisesRegex(AssertionError, "parked"):
            restored.ctl("audit")

    def test_a_copy_that_still_names_the_live_shard_leaves_its_connections_alone(self) -> None:
        live = Server(self)
        copy = live.url.replace("///postgres", "///copy")
        sql(live.url, "CREATE DATABASE copy")
        call("psql", "-Xq", "--dbname", copy, given=call("pg_dump", "--dbname", live.url))

        def backends() -> set[str]:
            return set(sql(live.url, """
                SELECT pid FROM pg_stat_activity JOIN shards USING (application_name)""").split())

        before = backends()
        taker = Server(self, "--db", copy, "--role=shard")
        eventually(lambda: taker.total("yonder_lease_changes_total", change="seized"))
        self.assertTrue(before & backends())
