"""The vale's murder, on real servers. Only the checks ask the admin service who was cast."""

import unittest
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from google.protobuf import text_format
from yonder.v1.command_pb2 import Command
from yonder.v1.quest_pb2 import (
    INQUIRY_WHEREABOUTS, QUEST_STATUS_FAILED, QUEST_STATUS_SUCCEEDED, Inquire)

from callers import channel
from detective import MYSTERY, Detective
from server import Server, wait_for

SEEDS = range(1, 21)
SERVERS_AT_ONCE = 12


@contextmanager
def morning_after(seed: int) -> Iterator[Server]:
    """The murder comes about by itself on the first evening, while nobody is near."""
    server = Server("dev", "--seed", str(seed), log_level="info")
    try:
        server.wait_until_ready()
        server.skip_hours(24)
        wait_for("the morning", lambda: server.ctl("world")["time_ms"] > 32 * 3_600_000
                 and run_on(server)["open"])
        yield server
    finally:
        server.remove()


def run_on(server: Server) -> dict[str, object]:
    return dict(server.ctl("quests", MYSTERY)["quests"][0]["run"] or {"open": False})


def cast_on(server: Server) -> dict[str, int]:
    cast = server.ctl("quests", MYSTERY)["quests"][0]["run"]["cast"]
    return {member["part"]: int(member["person"]["id"]) for member in cast}


def on_the_case(server: Server, name: str) -> Detective:
    detective = Detective(channel(server, "game"), name)
    detective.take_the_case()
    detective.search_the_crypt()
    return detective


def two_on_the_case(server: Server) -> list[Detective]:
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda name: on_the_case(server, name), ["Ada", "Bo"]))


def coins_of(detective: Detective) -> int:
    items = detective.picture.welcome.definitions.items
    coin = next(item.id for item in items if item.name == "coin")
    return sum(stack.count for stack in detective.picture.sheet.items if stack.item_id == coin)


class Mystery(unittest.TestCase):
    def check_that_nothing_marks_the_culprit(self, detective: Detective, server: Server) -> None:
        cast = cast_on(server)
        menus, alibis = set(), set()
        for suspect in (cast["culprit"], cast["bystander"]):
            alibis.add(detective.statement_of(suspect, "where"))
            line, answers = detective.question.line, detective.question.answers
            menus.add((line.text, line.line_id, tuple(str(it) for it in answers)))
        self.assertEqual((len(menus), len(alibis)), (1, 1))
        ids = list(detective.case.objectives[0].person_ids)
        self.assertEqual(ids, sorted(ids))
        everything = "".join(text_format.MessageToString(message)
                             for message in [detective.picture.welcome, *detective.told])
        self.assertIn("letter", everything)
        secrets = ("culprit", "framed", "bystander", "cultist", "under_suspicion", "confession")
        for secret in secrets:
            self.assertNotIn(secret, everything)

    def solve(self, seed: int) -> int:
        with morning_after(seed) as server:
            careful, hasty = two_on_the_case(server)
            cast = cast_on(server)
            framed = hasty.named_in_the_letter()
            self.assertEqual((framed, hasty.accuse(framed)), (cast["framed"], "wrong_neck"))
            self.assertEqual((hasty.case.status, coins_of(hasty)), (QUEST_STATUS_FAILED, 60))

            suspect = careful.unseen_by_the_witness()
            self.assertEqual(suspect, cast["culprit"])
            self.check_that_nothing_marks_the_culprit(careful, server)
            self.assertEqual(careful.accuse(suspect), "justice")
            self.assertEqual(careful.case.status, QUEST_STATUS_SUCCEEDED)
            self.assertEqual(coins_of(careful), 210)
            self.assertEqual([(it.person_id, it.role) for it in careful.picture.sheet.secrets],
                             [(suspect, "cultist")])
            return suspect

    def test_the_mystery_can_be_solved_with_every_seed_and_outlasts_its_people(self) -> None:
        # All spend their time walking, so they share the wait.
        with ThreadPoolExecutor(SERVERS_AT_ONCE) as pool:
            trials = {trial.__name__: pool.submit(trial)
                      for trial in (self.kill_anothers_suspect_who_is_guilty, self.lose_the_giver,
                                    self.kill_anothers_suspect_who_is_innocent)}
            solved = {f"seed {seed}": pool.submit(self.solve, seed) for seed in SEEDS}
        for name in [*trials, *solved]:
            with self.subTest(name):
                (trials.get(name) or solved[name]).result()
        self.assertGreaterEqual(len({outcome.result() for outcome in solved.values()}), 5)

    def kill_anothers_suspect_who_is_guilty(self) -> None:
        with morning_after(21) as server:
            ada, bo = two_on_the_case(server)
            bo.kill(ada.unseen_by_the_witness())
            self.assertEqual([ada.ending(), bo.ending()], ["taken_to_the_grave"] * 2)
            self.assertIs(run_on(server)["going_on"], False)

    def kill_anothers_suspect_who_is_innocent(self) -> None:
        with morning_after(23) as server:
            ada, bo = two_on_the_case(server)
            culprit = ada.unseen_by_the_witness()
            bo.kill(ada.named_in_the_letter())
            ada.until("two suspects", lambda picture: len(ada.case.objectives[0].person_ids) == 2)
            self.assertEqual(ada.accuse(culprit), "justice")
            bo.until("a warrant", lambda picture: picture.own.condition.wanted_until_ms)

    def lose_the_giver(self) -> None:
        with morning_after(22) as server:
            ada = on_the_case(server, "Ada")
            cast, marta = cast_on(server), ada.innkeeper()
            culprit = ada.unseen_by_the_witness()
            before = ada.case
            server.ctl("kill", str(marta), "--cause", "a bad oyster")
            server.kill_and_restart()
            ada.until("another stream", lambda picture: ada.streams > 1 and ada.case.clues)
            self.assertEqual((ada.case, cast_on(server)), (before, cast))

            heir = ada.innkeeper()
            self.assertNotEqual(heir, marta)
            ada.talk(heir)
            self.assertIn("Marta Tapwell died of a bad oyster on Tuesday", last_line(ada))

            died_ms = server.ctl("quests", MYSTERY)["quests"][0]["run"]["cast"][3]["died_ms"]
            asking = Inquire(target_id=culprit, about=INQUIRY_WHEREABOUTS, time_ms=died_ms)
            ada.close_in(culprit, Command(inquire=asking))
            self.assertIn("in the nave", last_line(ada))
            truth = server.ctl("knowledge", str(culprit))["recollections"]
            self.assertIn(("crypt", "nave"), [(it["place"], it["claims"]) for it in truth])
            news = server.ctl("knowledge", str(cast["finder"]))["news"]
            self.assertIn(("crypt", 0), [(it["place"], it["retellings"]) for it in news])

            self.assertEqual((ada.accuse(culprit), coins_of(ada)), ("justice", 210))
            server.ctl("start-quest", "unsigned_letter", "--player", "Ada")
            server.ctl("end-quest", "unsigned_letter", "--player", "Ada")
            journal = server.ctl("journal", "--player", "Ada")["quests"]
            endings = [it["entry"]["ending"] for it in journal]
            self.assertEqual(endings, ["justice", "undeliverable"])
            self.assertEqual(server.ctl("audit")["violations"], [])


def last_line(detective: Detective) -> str:
    return str([line.text for update in detective.told for line in update.lines][-1])


if __name__ == "__main__":
    unittest.main()
