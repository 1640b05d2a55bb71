// Migrations, and the connections that everything else stands on.

#include <future>

#include "persistence/connection_pool.h"
#include "persistence/migrate.h"
#include "tests/persistence/stored_world.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::vector<std::string> stored_fields(const TestDatabase& server, RecordType type) {
  std::vector<std::string> names;
  for (const sql::Values& row : sql::Connection(server.url())
                                    .run(R"(
         SELECT column_name FROM information_schema.columns
         WHERE table_name = $1 AND column_name NOT IN ('sector', 'arriving'))",
                                         {std::string(table_of(type))}))
    names.push_back(row[0].text());
  return names;
}

TEST(Schema, EachTableHasExactlyItsRecordsFields) {
  const TestDatabase server;
  open_database(server.url());
  for (std::uint8_t number = 1; number <= static_cast<std::uint8_t>(RecordType::inquest);
       ++number) {
    const auto type = static_cast<RecordType>(number);
    EXPECT_THAT(stored_fields(server, type), testing::UnorderedElementsAreArray(columns_of(type)))
        << table_of(type);
  }
  server.run("ALTER TABLE posts DROP COLUMN offer");
  EXPECT_THAT(stored_fields(server, RecordType::post),
              Not(testing::UnorderedElementsAreArray(columns_of(RecordType::post))));
}

TEST(Schema, ProcessesThatStartAtOnceMigrateOnceAndShareOneWorld) {
  const TestDatabase server;
  std::vector<std::future<Membership>> starts;
  for (std::uint64_t seed = 1; seed <= 6; ++seed)
    starts.push_back(std::async(std::launch::async, [&, seed] {
      return open_database(server.url())
          .registry->join({.name = "shard"}, {.name = "small", .seed = seed, .sectors = {"town"}});
    }));
  for (auto& start : starts) {
    const std::uint64_t seed = start.get().seed;
    EXPECT_EQ(std::to_string(seed), server.value("SELECT seed FROM world"));
  }
  EXPECT_EQ(server.value("SELECT count(*) FROM yonder_migrations"),
            std::to_string(built_in_migrations().size()));
}

TEST(Schema, AnUpgradeAppliesAllThatIsMissingOrNothing) {
  const TestDatabase server;
  sql::Connection connection(server.url());
  std::vector<Migration> history{{"0001_table", "CREATE TABLE notes (n int)"}};
  migrate(connection, history);
  history.push_back({"0002_row", "INSERT INTO notes VALUES (1)"});
  history.push_back({"0003_more", "nonsense"});
  EXPECT_THROW(migrate(connection, history), StoreRefused);
  EXPECT_EQ(server.value("SELECT count(*) FROM notes"), "0");

  history.back().script = "INSERT INTO notes VALUES (2)";
  migrate(connection, history);
  migrate(connection, history);
  EXPECT_EQ(server.value("SELECT sum(n) FROM notes"), "3");
}

TEST(Schema, ANewerOneIsRefused) {
  const TestDatabase server;
  open_database(server.url());
  server.run("INSERT INTO yonder_migrations VALUES (9999, 'future')");
  EXPECT_THAT([&] { open_database(server.url()); }, throws<StoreRefused>("version 9999"));
}

TEST(Connections, NoErrorQuotesThePassword) {
  const ScratchDir nobody_listens;
  const std::string host = nobody_listens.path();
  EXPECT_THAT([&] { open_database("postgresql://ann:s3cret@/db?host=" + host); },
              testing::ThrowsMessage<StoreUnavailable>(
                  testing::AllOf(HasSubstr(host), Not(HasSubstr("s3cret")))));

  for (const char* malformed :
       {"postgresql://ann:s3cret%zz@db/world", "postgresql://ann:a@s3cret@db/world",
        "postgresql://ann:s3cret/a@db/world", "postgresql://ann:s3cret@[db/world",
        "ann:s3cret@db/world", "password='s3cret"})
    EXPECT_THAT([&] { sql::connection_settings(malformed, "test"); },
                testing::ThrowsMessage<StoreRefused>(Not(HasSubstr("s3cret"))))
        << malformed;
}

TEST(Connections, CommitsAreDurableWhateverTheServersDefault) {
  const TestDatabase server;
  server.run("ALTER DATABASE postgres SET synchronous_commit = off");
  EXPECT_EQ(server.value("SHOW synchronous_commit"), "on");
}

TEST(Connections, ALossInMidTransactionIsNeverPaperedOver) {
  const TestDatabase server;
  sql::Connection connection(server.url());
  const sql::Transaction transaction(connection);
  EXPECT_THROW(connection.run("SELECT pg_terminate_backend(pg_backend_pid())"), StoreUnavailable);
  EXPECT_THROW(connection.run("SELECT 1"), StoreUnavailable);
  EXPECT_TRUE(connection.lost());
}

TEST(Connections, AFullPoolMakesCallersWaitButNotForEver) {
  const TestDatabase server;
  sql::ConnectionPool pool(server.url(), 1);
  auto only = pool.borrow();
  const std::string backend = only->run("SELECT pg_backend_pid()")[0][0].text();
  EXPECT_THAT([&] { pool.borrow(); }, throws<StoreUnavailable>("busy"));

  auto waiting =
      std::async(std::launch::async, [&] { return pool.run("SELECT pg_backend_pid()"); });
  only.reset();
  EXPECT_EQ(waiting.get()[0][0].text(), backend);
}

}  // namespace
}  // namespace yonder::test
