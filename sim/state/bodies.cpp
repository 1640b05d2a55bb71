#include "sim/state/bodies.h"

namespace yonder {

Body& Bodies::add(Body body) {
  require(!by_record_.contains(body.id), "a record has at most one body");
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  const std::uint32_t slot = free_slots_.back();
  free_slots_.pop_back();
  slots_[slot].index = static_cast<std::uint32_t>(dense_.size());
  body.handle = {slot, slots_[slot].generation};
  by_record_.emplace(body.id, body.handle);
  return dense_.emplace_back(std::move(body));
}

void Bodies::remove(BodyHandle handle) {
  Body* body = find(handle);
  require(body != nullptr, "a body is removed once");
  by_record_.erase(body->id);
  slots_[dense_.back().handle.slot].index = slots_[handle.slot].index;
  std::swap(*body, dense_.back());
  dense_.pop_back();
  ++slots_[handle.slot].generation;
  free_slots_.push_back(handle.slot);
}

const Body* Bodies::find(BodyHandle handle) const {
  if (handle.slot >= slots_.size() || slots_[handle.slot].generation != handle.generation)
    return nullptr;
  return &dense_[slots_[handle.slot].index];
}

const Body* Bodies::find(RecordId id) const {
  const auto found = by_record_.find(id);
  return found == by_record_.end() ? nullptr : find(found->second);
}

}  // namespace yonder
