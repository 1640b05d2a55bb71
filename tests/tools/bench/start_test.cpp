#include "tools/bench/start.h"

#include <gmock/gmock.h>

#include "persistence/database.h"
#include "tests/support/database.h"
#include "tests/support/process.h"

namespace yonder::bench {
namespace {

StartPlan small_start() {
  return {.program = test::yonder_command({}).front(),
          .ours = {.sectors = 4, .districts = 10},
          .baseline = {.sectors = 2, .districts = 10}};
}

TEST(StartBench, EverybodyIsStoredAndRunsAgainAndAPlayerLogsIn) {
  const Report report = measure_start(1, small_start());
  EXPECT_THAT(report.faults, testing::IsEmpty());
  EXPECT_THAT(report.figures, testing::Contains(testing::Pair("people", 4000)));
}

TEST(StartBench, PeopleWhoAreNotStoredAreAFault) {
  const test::TestDatabase server;
  open_database(server.url());
  server.run(R"(
    CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN NULL; END $$;
    CREATE TRIGGER lose BEFORE INSERT ON people
      FOR EACH ROW WHEN (NEW.name = 'carter' AND NEW.home = 'home_0_0') EXECUTE FUNCTION lose())");
  StartPlan plan = small_start();
  plan.database_url = server.url();
  EXPECT_THAT(measure_start(1, plan).faults,
              testing::ElementsAre(testing::HasSubstr("3994 running people"),
                                   testing::HasSubstr("3995 running people"),
                                   testing::HasSubstr("3995 stored people")));
}

}  // namespace
}  // namespace yonder::bench
