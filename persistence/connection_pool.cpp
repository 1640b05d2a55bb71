#include "persistence/connection_pool.h"

#include <algorithm>

#include "persistence/store.h"

namespace yonder::sql {

ConnectionPool::ConnectionPool(std::string settings, std::size_t size, Patience patience)
    : settings_(std::move(settings)), patience_(patience), free_slots_(size) {}

ConnectionPool::Loan ConnectionPool::borrow() {
  std::unique_ptr<Connection> slot = take_slot();
  try {
    if (!slot || slot->lost()) slot = std::make_unique<Connection>(settings_, patience_);
  } catch (...) {
    give_back(nullptr);
    throw;
  }
  return {slot.release(),
          [this](Connection* used) { give_back(std::unique_ptr<Connection>(used)); }};
}

std::unique_ptr<Connection> ConnectionPool::take_slot() {
  std::unique_lock lock(mutex_);
  const Patience wait = std::min(patience_, Patience(5));
  if (!freed_.wait_for(lock, wait, [this] { return !free_slots_.empty(); }))
    throw StoreUnavailable("the database is unavailable: every connection stayed busy for " +
                           std::to_string(wait.count()) + " s");
  std::unique_ptr<Connection> slot = std::move(free_slots_.back());
  free_slots_.pop_back();
  return slot;
}

void ConnectionPool::give_back(std::unique_ptr<Connection> slot) {
  const std::scoped_lock lock(mutex_);
  free_slots_.push_back(std::move(slot));
  freed_.notify_one();
}

}  // namespace yonder::sql
