// A few connections shared by many threads. They are opened on demand, and one that is lost is
// replaced by the next caller, so a restart of the database needs no other handling.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "persistence/connection.h"

namespace yonder::sql {

class ConnectionPool {
 public:
  // Goes back to the pool at the end of its scope.
  using Loan = std::unique_ptr<Connection, std::function<void(Connection*)>>;

  ConnectionPool(std::string settings, std::size_t size, Patience patience = usual_patience);

  // Throws StoreUnavailable when none comes free within its patience, or five seconds.
  Loan borrow();
  Table run(std::string_view statement, const Values& parameters = {}) {
    return borrow()->run(statement, parameters);
  }

 private:
  std::unique_ptr<Connection> take_slot();
  void give_back(std::unique_ptr<Connection> slot);

  std::string settings_;
  Patience patience_;
  std::mutex mutex_;
  std::condition_variable freed_;
  std::vector<std::unique_ptr<Connection>> free_slots_;  // null until first needed
};

}  // namespace yonder::sql
