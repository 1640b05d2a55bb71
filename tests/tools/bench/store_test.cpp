#include "tools/bench/store.h"

#include <gmock/gmock.h>

#include "persistence/database.h"
#include "tests/support/database.h"

namespace yonder::bench {
namespace {

using testing::HasSubstr;

TEST(StoreBench, BothSidesStoreTheSameRows) {
  const Report report = measure_store(1, {.synced = false, .commits = 5});
  EXPECT_THAT(report.faults, testing::IsEmpty());
  EXPECT_THAT(report.figures, testing::Contains(testing::Pair("rows_per_commit", 100)));
  for (const int rows : {1, 10})
    EXPECT_THAT(measure_store(1, {.synced = false, .commits = 5, .rows = rows}).faults,
                testing::IsEmpty());
}

TEST(StoreBench, LostWritesAreAFaultAndADatabaseWithAWorldIsRefused) {
  const test::TestDatabase server;
  open_database(server.url());
  server.run(R"(
    CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN OLD; END $$;
    CREATE TRIGGER lose BEFORE INSERT ON deaths FOR EACH ROW EXECUTE FUNCTION lose();
    CREATE TRIGGER lose BEFORE INSERT ON mail FOR EACH ROW EXECUTE FUNCTION lose();
    CREATE TRIGGER lose BEFORE UPDATE ON people FOR EACH ROW EXECUTE FUNCTION lose())");
  const StorePlan plan{.database_url = server.url(), .commits = 1};
  EXPECT_THAT(measure_store(1, plan).faults,
              testing::ElementsAre(HasSubstr("of people differ"), HasSubstr("of deaths differ"),
                                   HasSubstr("30 records"), HasSubstr("0 deaths"),
                                   HasSubstr("0 messages")));
  EXPECT_THAT([&] { measure_store(1, plan); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("holds the world 'bench'")));
}

}  // namespace
}  // namespace yonder::bench
