#include "persistence/connection_pool.h"

#include "persistence/store.h"

namespace yonder::sql {

ConnectionPool::ConnectionPool(std::string settings, std::size_t size)
    : settings_(std::move(settings)), free_slots_(size) {}

ConnectionPool::Loan ConnectionPool::borrow() {
  std::unique_ptr<Connection> slot = take_slot();
  try {
    if (!slot || slot->lost()) slot = std::make_unique<Connection>(settings_);
  } catch (...) {
    give_back(nullptr);
    throw;
  }
  return {slot.release(),
          [this](Connection* used) { give_back(std::unique_ptr<Connection>(used)); }};
}

std::unique_ptr<Connection> ConnectionPool::take_slot() {
  std::unique_lock lock(mutex_);
  if (!freed_.wait_for(lock, std::chrono::seconds(5), [this] { return !free_slots_.empty(); }))
    throw StoreUnavailable("the database is unavailable: every connection stayed busy for 5 s");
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
