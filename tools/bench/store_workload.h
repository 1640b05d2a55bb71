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
  // A record changes once in so many commits.
  static constexpr int cycle = 50;

  // How many of each a commit has.
  struct Mix {
    explicit Mix(int total);

    int rows;
    int players;
    int monsters;
    int deaths;
    int transfers;
    int mail;
    int people;  // the rest
  };

  explicit StoreWorkload(int rows);

  // It lacks its lease, and the mail that it consumes.
  Commit next();

  const Mix& mix() const { return mix_; }
  std::int64_t commits() const { return commits_; }
  // Of the records, how many are missing from these rows or not in their last state.
  std::int64_t wrong_among(std::span<const Row> loaded) const;

 private:
  RecordId id_in_turn(RecordType type, int index) const;
  void add_records(Commit& commit);
  void add_history(Commit& commit) const;

  Mix mix_;
  World world_;
  std::int64_t commits_ = 0;
  std::map<RecordId, std::string> last_states_;
};

}  // namespace yonder::bench
