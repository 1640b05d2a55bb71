"""The soak's verdict, a run of it that is too short to have one, and the flags that it sets."""

import json
import runpy
import subprocess
from collections.abc import Callable

from serving import REPOSITORY, VALE, VARIABLES, YONDER, Operating

SOAK = REPOSITORY / "tools" / "soak"
MIB = 1 << 20


def grows(unit: str, value_at: Callable[[int], float]) -> bool:
    samples = [{("it", unit): value_at(number)} for number in range(360)]
    (trend,) = runpy.run_path(str(SOAK))["trends_of"](samples)
    return bool(trend.grows())


class Soak(Operating):
    def test_a_leak_and_a_ledger_that_is_never_pruned_grow(self) -> None:
        self.assertTrue(grows("resident bytes", lambda at: 100 * MIB + at * MIB / 40))
        self.assertTrue(grows("open files", lambda at: 60 + at / 4))
        self.assertTrue(grows("rows", lambda at: at))
        self.assertTrue(grows("bytes", lambda at: at * 8192))

    def test_what_fills_in_the_warm_up_and_then_wavers_is_level(self) -> None:
        self.assertFalse(grows("resident bytes", lambda at: min(at, 100) * MIB + at % 7 * MIB))
        self.assertFalse(grows("rows", lambda at: min(at, 100) * 50 + at % 12 * 100))

    def test_bots_take_turns_and_leave_a_sound_world(self) -> None:
        done = subprocess.run(
            [SOAK, "--program", YONDER, "--seconds=20", "--bots=4", "--visit=5", "--new-accounts=3",
             "--json"], env=VARIABLES, capture_output=True, text=True, timeout=170)
        self.assertTrue(done.stdout, done.stderr)
        report = json.loads(done.stdout)
        self.assertEqual(report["faults"], [])
        self.assertGreater(report["played"]["connected"], 4)
        self.assertEqual(report["each_new_account"]["players rows"], 1)
        self.assertIn(("transfers", "rows"), [(it["name"], it["unit"]) for it in report["trends"]])
        self.assertEqual(done.returncode, 1 if report["growing"] else 0)

    def test_a_time_to_keep_that_is_too_short_or_no_time_is_refused(self) -> None:
        for flag, span in (("--keep-acts", "59s"), ("--keep-transfers", "never")):
            done = subprocess.run([YONDER, "serve", VALE, "--dev", "--data", self.new_folder(),
                                   flag, span],
                                  env=VARIABLES, capture_output=True, text=True, timeout=120)
            self.assertEqual(done.returncode, 2)
            self.assertIn(flag, done.stderr)
