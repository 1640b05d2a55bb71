#include "sim/state/itineraries.h"

#include <utility>

#include "sim/state/growth.h"

namespace yonder {

Itinerary& Itineraries::find_or_add(RecordId id) {
  if (Itinerary* found = find(id)) return *found;
  if (free_.empty()) {
    free_.push_back(static_cast<std::uint32_t>(slots_.size()));
    make_room(slots_);
    slots_.emplace_back();
  }
  Itinerary& itinerary = slots_[free_.back()];
  by_id_[PackedId(id)] = free_.back();
  free_.pop_back();
  itinerary.id = id;
  return itinerary;
}

Itinerary* Itineraries::find(RecordId id) {
  const auto found = by_id_.find(PackedId(id));
  return found == by_id_.end() ? nullptr : &slots_[found->second];
}

const Itinerary* Itineraries::find(RecordId id) const {
  const auto found = by_id_.find(PackedId(id));
  return found == by_id_.end() ? nullptr : &slots_[found->second];
}

bool Itineraries::contains(RecordId id) const {
  const Itinerary* itinerary = find(id);
  return itinerary && itinerary->mode != Itinerary::Mode::near;
}

void Itineraries::erase(Itinerary& itinerary) {
  put_on(itinerary, {});
  set_turn(itinerary, never);
  by_id_.erase(PackedId(itinerary.id));
  free_.push_back(slot_of(itinerary));
  itinerary = {.stamp = itinerary.stamp};
}

void Itineraries::put_on(Itinerary& itinerary, LegRef leg) {
  const LegRef old = std::exchange(itinerary.leg, leg);
  if (old && leg) legs[old].sequel = leg;
  if (old == leg) return;
  if (old) {
    if (itinerary.next != nobody) slots_[itinerary.next].previous = itinerary.previous;
    (itinerary.previous == nobody ? legs[old].newest : slots_[itinerary.previous].next) =
        itinerary.next;
    if (legs[old].newest == nobody && !legs[old].lasting) legs.remove(old);
  }
  if (!leg) return;
  itinerary.previous = nobody;
  itinerary.next = std::exchange(legs[leg].newest, slot_of(itinerary));
  if (itinerary.next != nobody) slots_[itinerary.next].previous = slot_of(itinerary);
}

void Itineraries::set_turn(Itinerary& itinerary, GameTime time) {
  constexpr std::size_t least_worth_clearing = 64;
  ++itinerary.stamp;
  // The second test, so that no void turn outlives a whole round of stamps.
  if (turns_.size() > 2 * size() + least_worth_clearing || itinerary.stamp == 0)
    turns_.erase_if([this](const Turn& turn) { return is_void(turn); });
  if (time != never) turns_.push({time, slot_of(itinerary), itinerary.stamp});
  drop_void_turns();
}

Itinerary& Itineraries::take_turn() {
  Itinerary& itinerary = slots_[turns_.first().slot];
  ++turns_taken_;
  set_turn(itinerary, never);
  return itinerary;
}

std::uint32_t Itineraries::slot_of(const Itinerary& itinerary) const {
  return static_cast<std::uint32_t>(&itinerary - slots_.data());
}

void Itineraries::drop_void_turns() {
  while (turns_.size() > 0 && is_void(turns_.first())) turns_.pop();
}

}  // namespace yonder
