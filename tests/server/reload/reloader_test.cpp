// Reloaders on one thread and a real PostgreSQL. Each has a folder, and a process that only notes
// what it is asked to take up.
#include "server/reload/reloader.h"

#include <gmock/gmock.h>

#include <list>

#include "formats/fingerprint.h"
#include "persistence/database.h"
#include "tests/stage/sketch.h"
#include "tests/support/database.h"
#include "tests/support/manual_runtime.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

Sketch edited() {
  return Sketch().append("skills.yaml", "kick:");
}

struct Member {
  Member(const std::string& name, Noticeboard& noticeboard, ManualRuntime& runtime)
      : world(first_content()),
        reloader(world, noticeboard, runtime,
                 {.name = name,
                  .world_folder = folder.path(),
                  .adopt = [this](const auto& content, const auto& done) { adopt(content, done); },
                  .report_gateway = [] { return std::nullopt; },
                  .count_reload = [this](bool succeeded) { counted.push_back(succeeded); }}) {}

  Content first_content() const {
    Sketch().write(folder);
    return {Sketch().load(), formats::fingerprint_of(folder.path())};
  }
  void adopt(const Content& content, const Reloadable::Adopted& done) {
    if (refusal.empty()) world.set(content);
    done(refusal);
  }
  bool runs_the_edit() const { return static_cast<bool>(world.get()->skills.find("kick")); }

  ScratchDir folder;
  std::string refusal;
  std::vector<bool> counted;
  CurrentWorld world;
  Reloader reloader;
};

class Reloads : public testing::Test {
 protected:
  Member& start(const std::string& name) {
    Member& member = members.emplace_back(name, *database.noticeboard, runtime);
    member.reloader.start();
    runtime.advance(1s);
    return member;
  }

  void write_everywhere(const Sketch& sketch) const {
    for (const Member& member : members) sketch.write(member.folder);
  }

  ReloadReport outcome_of(const std::shared_future<ReloadReport>& reload) {
    require(runtime.advance_until([&] { return reload.wait_for(0s) == std::future_status::ready; },
                                  70s),
            "the reload ends");
    return reload.get();
  }

  ReloadReport expect_no_change(ReloadResult result, bool check_only = false) {
    ReloadReport report = outcome_of(a.reloader.reload(check_only));
    runtime.advance(3s);
    EXPECT_EQ(report.result, result);
    EXPECT_FALSE(a.runs_the_edit());
    EXPECT_FALSE(b.runs_the_edit());
    return report;
  }

  TestDatabase postgres;
  Database database = open_database(postgres.url());
  ManualRuntime runtime;
  std::list<Member> members;
  Member& a = start("a");
  Member& b = start("b");
};

TEST_F(Reloads, AFolderThatIsBeingSavedIsNoFailure) {
  // It says something else each time that it is read.
  create_symlink(std::filesystem::path("/proc/sys/kernel/random/uuid"), a.folder.path() / "a.json");
  const ReloadReport report = outcome_of(a.reloader.reload(false));
  EXPECT_EQ(report.result, ReloadResult::busy);
  EXPECT_THAT(report.reasons, ElementsAre(HasSubstr("changed while it was being read")));
  EXPECT_TRUE(a.counted.empty());
}

TEST_F(Reloads, EveryProcessTakesUpWhatAllHaveFoundAndOnlyOnce) {
  write_everywhere(edited());
  const auto from_b = b.reloader.reload(false);
  const ReloadReport first = outcome_of(a.reloader.reload(false));
  EXPECT_THAT((std::vector{first.result, outcome_of(from_b).result}),
              testing::UnorderedElementsAre(ReloadResult::adopted, ReloadResult::unchanged));
  EXPECT_EQ(first.processes, 2);
  EXPECT_TRUE(a.runs_the_edit());
  EXPECT_TRUE(b.runs_the_edit());
  EXPECT_THAT(a.counted, ElementsAre(true));
  EXPECT_THAT(b.counted, ElementsAre(true));
}

TEST_F(Reloads, AnErrorIsNamedAndChangesNothing) {
  write_everywhere(edited().append("kinds.yaml", "imp: {skills: [kcik]}"));
  const ReloadReport report = expect_no_change(ReloadResult::refused);
  ASSERT_EQ(report.errors.size(), 1U);
  EXPECT_EQ(report.errors[0].file, "kinds.yaml");
  EXPECT_THAT(a.counted, ElementsAre(false));
}

TEST_F(Reloads, AProcessWithAnotherFolderHoldsAllTheOthersBack) {
  edited().write(a.folder);
  EXPECT_THAT(expect_no_change(ReloadResult::refused).reasons,
              ElementsAre(HasSubstr("b: its folder has the content")));
}

TEST_F(Reloads, WhatNeedsAStopIsRefused) {
  const auto reason_for = [&](const std::string& from, const std::string& to) {
    Sketch sketch = edited();
    std::string& settings = sketch.files["world.yaml"];
    settings.replace(settings.find(from), from.size(), to);
    write_everywhere(sketch);
    return expect_no_change(ReloadResult::refused).reasons.at(0);
  };
  EXPECT_THAT(reason_for("name: sketch", "name: other"), HasSubstr("'other', and was 'sketch'"));
  EXPECT_THAT(reason_for("24min", "12min"), HasSubstr("length of the day"));
  EXPECT_THAT(reason_for("[field, hut]", "[field]"), HasSubstr("the map 'hut' has gone"));
}

TEST_F(Reloads, ACheckSaysWhatWouldGoAndChangesNothing) {
  Sketch sketch = edited();
  std::string& kinds = sketch.files["kinds.yaml"];
  kinds.replace(kinds.find("dummy"), 5, "straw");
  write_everywhere(sketch);
  EXPECT_THAT(expect_no_change(ReloadResult::checked, true).removed, ElementsAre("kind 'dummy'"));
}

TEST_F(Reloads, AProcessThatFailsToTakeItUpIsNamedAndAskedAgainOnlyByAnotherReload) {
  write_everywhere(edited());
  b.refusal = "it is busy";
  const ReloadReport report = outcome_of(a.reloader.reload(false));
  EXPECT_EQ(report.result, ReloadResult::partial);
  EXPECT_THAT(report.reasons, ElementsAre("b: it is busy"));

  b.refusal.clear();
  runtime.advance(3s);
  EXPECT_FALSE(b.runs_the_edit());
  EXPECT_EQ(outcome_of(a.reloader.reload(false)).result, ReloadResult::adopted);
  EXPECT_TRUE(b.runs_the_edit());
}

TEST_F(Reloads, AProposalLapsesWithItsConductor) {
  write_everywhere(edited());
  database.noticeboard->check_in({.id = 7, .name = "gone"});
  ASSERT_TRUE(database.noticeboard->propose(7, formats::fingerprint_of(a.folder.path())));
  EXPECT_FALSE(database.noticeboard->propose(8, "another"));
  runtime.advance(2s);
  EXPECT_FALSE(a.runs_the_edit());

  postgres.run("UPDATE processes SET beat_at = beat_at - interval '5 s' WHERE id = 7");
  EXPECT_EQ(outcome_of(a.reloader.reload(false)).result, ReloadResult::adopted);
}

TEST_F(Reloads, AnOrderFromBeforeAProcessBeganIsNotForIt) {
  write_everywhere(edited());
  outcome_of(a.reloader.reload(false));
  postgres.run("UPDATE reload_order SET at = at - interval '1 hour'");
  const Member& later = start("later");
  runtime.advance(3s);
  EXPECT_THAT(later.counted, ElementsAre());
}

}  // namespace
}  // namespace yonder::test
