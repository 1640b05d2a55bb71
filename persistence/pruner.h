// Removes old rows of the ledgers, and carries their sums forward, so that an audit finds the same
// faults after it as before. It needs no lease: of several pruners, one works at a time.
#pragma once

#include <cstdint>
#include <string>

#include "persistence/connection_pool.h"
#include "persistence/keeping.h"

namespace yonder {

class Pruner {
 public:
  explicit Pruner(const std::string& url);

  // Removes up to `limit` rows of each ledger, oldest first, and says whether any may have more.
  // Ages are read from the calendar, so call it only while a shard runs. Throws as a Store does.
  bool prune(const Keeping& keeping, std::int64_t limit);

 private:
  sql::ConnectionPool pool_;
};

}  // namespace yonder
