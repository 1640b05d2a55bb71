#include "tests/persistence/backends.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <condition_variable>
#include <mutex>
#include <utility>

#include "tests/memory/memory_database.h"
#include "tests/support/database.h"

namespace yonder::test {
namespace {

constexpr std::uint64_t hash_mask = (1ULL << RecordId::hash_bits) - 1;

class InPostgres final : public ContractBackend {
 public:
  InPostgres() {
    // This function hides the built-in one.
    own_.run_script(R"(
      CREATE TABLE test_clock AS SELECT timestamptz '2030-01-01' AS moment;
      CREATE FUNCTION public.clock_timestamp() RETURNS timestamptz LANGUAGE sql
      RETURN (SELECT moment FROM test_clock);
      ALTER DATABASE postgres SET search_path = public, pg_catalog)");
    database_ = open_database(server_.url());
    database_.registry->listen(marker, [this](Hint hint) {
      const std::scoped_lock lock(mutex_);
      if (hint == Hint::mail) marked_ = true;
      heard_.notify_one();
    });
    await_marker();  // as it connects
  }

  Database database() override { return database_; }

  void pass(std::chrono::milliseconds time) override {
    own_.run("UPDATE test_clock SET moment = moment + $1 * interval '1 ms'", {time.count()});
  }

  // Hints keep their order.
  void await_hints() override {
    own_.run("SELECT pg_notify('yonder', $1)", {marker});
    await_marker();
  }

  StoredContents contents() override {
    return {lines("SELECT concat_ws(' ', id & {}, sector, CASE WHEN arriving THEN 'arriving' END) "
                  "FROM records ORDER BY id"),
            lines("SELECT parked FROM mail WHERE parked IS NOT NULL ORDER BY id"),
            lines(R"(SELECT line FROM (
                SELECT id, 'deaths ' || (id & {0}) AS line FROM deaths
                UNION ALL SELECT id, concat('acts ', id & {0}, CASE WHEN done THEN ' done' END)
                          FROM acts
                UNION ALL SELECT id, 'successions ' || (id & {0}) FROM successions) AS history
              ORDER BY id)"),
            lines("SELECT item FROM transfers ORDER BY number"),
            own_.run("SELECT count(*) FROM mail")[0][0].number()};
  }

 private:
  static constexpr ShardId marker = 1'000'000;

  void await_marker() {
    std::unique_lock lock(mutex_);
    heard_.wait(lock, [this] { return std::exchange(marked_, false); });
  }

  std::vector<std::string> lines(std::string_view query) {
    std::vector<std::string> all;
    for (const sql::Values& row : own_.run(fmt::format(fmt::runtime(query), hash_mask)))
      all.push_back(row[0].text());
    return all;
  }

  TestDatabase server_;
  sql::Connection own_{server_.url()};
  std::mutex mutex_;
  std::condition_variable heard_;
  bool marked_ = false;
  Database database_;
};

class InMemory final : public ContractBackend {
 public:
  Database database() override {
    return {.store = memory_, .registry = memory_, .roster = memory_};
  }
  void pass(std::chrono::milliseconds time) override { now_ += time; }
  void await_hints() override {}

  StoredContents contents() override {
    const MemoryTables& tables = memory_->tables();
    StoredContents all{.mail = std::ssize(tables.mail)};
    for (const auto& [id, record] : tables.records)
      all.records.push_back(fmt::format("{} {}{}", id.value & hash_mask, record.sector,
                                        record.arriving ? " arriving" : ""));
    for (const auto& [id, mail] : tables.mail)
      if (mail.parked) all.parked.push_back(*mail.parked);
    for (const auto* table : {&tables.deaths, &tables.acts, &tables.successions})
      for (const auto& [id, json] : *table)
        all.history.push_back(
            fmt::format("{} {}{}", table_of(id.type()), id.value & hash_mask,
                        nlohmann::json::parse(json).value("done", false) ? " done" : ""));
    for (const std::string& json : tables.transfers)
      all.transfers.push_back(nlohmann::json::parse(json).at("item"));
    return all;
  }

 private:
  std::chrono::milliseconds now_{0};
  std::shared_ptr<MemoryDatabase> memory_ =
      std::make_shared<MemoryDatabase>([this] { return now_; });
};

}  // namespace

std::unique_ptr<ContractBackend> make_backend(Engine engine) {
  if (engine == Engine::postgres) return std::make_unique<InPostgres>();
  return std::make_unique<InMemory>();
}

}  // namespace yonder::test
