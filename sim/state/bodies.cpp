#include "sim/state/bodies.h"

#include <algorithm>

namespace yonder {

Body& Bodies::add(Body body) {
  require(!by_record_.contains(body.id), "a record has at most one body");
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  const std::uint32_t slot = free_slots_.back();
  free_slots_.pop_back();
  slots_[slot].move_to(dense_.size());
  slots_[slot].is_player = body.is_player();
  if (body.is_player()) players_.push_back(dense_.size());
  body.handle = {slot, slots_[slot].generation};
  by_record_.emplace(body.id, body.handle);
  return dense_.emplace_back(std::move(body));
}

void Bodies::remove(BodyHandle handle) {
  Body* body = find(handle);
  require(body != nullptr, "a body is removed once");
  by_record_.erase(body->id);
  const std::size_t index = slots_[handle.slot].index;
  if (body->is_player()) std::erase(players_, index);
  if (body != &dense_.back() && dense_.back().is_player()) {
    players_.pop_back();
    players_.insert(std::ranges::lower_bound(players_, index), index);
  }
  slots_[dense_.back().handle.slot].move_to(index);
  std::swap(*body, dense_.back());
  dense_.pop_back();
  ++slots_[handle.slot].generation;
  free_slots_.push_back(handle.slot);
}

const Body* Bodies::find(RecordId id) const {
  const auto found = by_record_.find(id);
  return found == by_record_.end() ? nullptr : find(found->second);
}

}  // namespace yonder
