// The commits of a busy sector: most rows are records that have changed, and the rest are new.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "persistence/store.h"
#include "sim/state/world.h"

namespace yonder::bench {

class StoreWorkload {
 public:
  static constexpr const char* sector = "busy";
  // In each commit.
  static constexpr int players = 20;
  static constexpr int people = 30;
  static constexpr int monsters = 30;
  static constexpr int deaths = 5;
  static constexpr int transfers = 5;
  static constexpr int mail = 10;
  static constexpr int rows = players + people + monsters + deaths + transfers + mail;
  // A record changes once in so many commits.
  static constexpr int cycle = 50;

  StoreWorkload();

  // It lacks its lease, and the mail that it consumes.
  Commit next();

  std::int64_t commits() const { return commits_; }
  // Of the records, how many are missing from these rows or not in their last state.
  std::int64_t wrong_among(std::span<const Row> loaded) const;

 private:
  RecordId id_in_turn(RecordType type, int index) const;
  void add_records(Commit& commit);
  void add_history(Commit& commit) const;

  World world_;
  std::int64_t commits_ = 0;
  std::map<RecordId, std::string> last_states_;
};

}  // namespace yonder::bench
