#include "tests/cluster/simulation/backend.h"

#include <nlohmann/json.hpp>

#include "tests/cluster/simulation/village.h"
#include "tests/memory/memory_database.h"

namespace yonder::cluster {
namespace {

RecordId id_in(const nlohmann::json& row, const char* key) {
  return {row.at(key).is_null() ? 0 : row.at(key).get<std::uint64_t>()};
}

Transfer transfer_of(const std::string& text) {
  const auto row = nlohmann::json::parse(text);
  return {.giver = id_in(row, "giver"),
          .taker = id_in(row, "taker"),
          .item = row.at("item"),
          .count = row.at("count")};
}

}  // namespace

struct Backend::Memory {
  Memory(const Scheduler& scheduler, Sabotage sabotage)
      : database(
            [&scheduler] { return std::chrono::floor<std::chrono::milliseconds>(scheduler.now()); },
            {.fence = sabotage != Sabotage::no_fence,
             .retry_guard = sabotage != Sabotage::no_retry_guard}) {}

  test::MemoryDatabase database;
  // Neither ledger's rows ever change, so each is read once.
  std::vector<Transfer> transfers;
  std::map<RecordId, RecordId> victims;
};

Backend::Backend(Scheduler& scheduler, Findings& findings, Sabotage sabotage)
    : witness(*village(editions - 1), std::bind_front(&Backend::ownership_of, this), findings),
      memory_(std::make_unique<Memory>(scheduler, sabotage)) {}

Backend::~Backend() = default;

Store& Backend::store() {
  return memory_->database;
}

Registry& Backend::registry() {
  return memory_->database;
}

Roster& Backend::roster() {
  return memory_->database;
}

Ownership Backend::ownership_of(const std::string& sector) {
  return memory_->database.tables().sectors.at(sector).ownership;
}

bool Backend::has_mail() const {
  return !memory_->database.tables().mail.empty();
}

Stock Backend::take_stock() {
  const World& world = *village(editions - 1);
  const test::MemoryTables& tables = memory_->database.tables();
  std::vector<Transfer>& transfers = memory_->transfers;
  while (transfers.size() < tables.transfers.size())
    transfers.push_back(transfer_of(tables.transfers[transfers.size()]));

  Stock stock{.transfers = transfers};
  for (const auto& [id, row] : tables.records)
    stock.records.push_back({decode(world, Row{id, row.json}), row.sector, row.arriving});
  for (const auto& [id, mail] : tables.mail) stock.mail.push_back(decode(world, mail.row));
  for (const auto& [id, text] : tables.deaths) {
    RecordId& victim = memory_->victims[id];
    if (!victim) victim = id_in(nlohmann::json::parse(text), "victim");
    stock.deaths.push_back({.id = id, .victim = victim});
  }
  return stock;
}

}  // namespace yonder::cluster
