#include "sim/state/itineraries.h"

#include <algorithm>
#include <utility>

#include "sim/state/growth.h"

namespace yonder {
namespace {

// A large sector's heap is not in the cache, so each level costs a miss. This many make few levels.
constexpr std::size_t heap_arity = 8;

template <class T>
void push(std::vector<T>& heap, T item) {
  std::size_t hole = heap.size();
  heap.emplace_back();
  for (; hole > 0 && item < heap[(hole - 1) / heap_arity]; hole = (hole - 1) / heap_arity)
    heap[hole] = heap[(hole - 1) / heap_arity];
  heap[hole] = item;
}

template <class T>
void pop(std::vector<T>& heap) {
  const T last = heap.back();
  heap.pop_back();
  std::size_t hole = 0;
  for (std::size_t first = 1; first < heap.size(); first = hole * heap_arity + 1) {
    const std::size_t end = std::min(first + heap_arity, heap.size());
    __builtin_prefetch(&heap[(first + end) / 2]);
    __builtin_prefetch(&heap[end - 1]);
    std::size_t least = first;
    for (std::size_t child = first + 1; child < end; ++child)
      if (heap[child] < heap[least]) least = child;
    if (last <= heap[least]) break;
    heap[hole] = heap[least];
    hole = least;
  }
  if (!heap.empty()) heap[hole] = last;
}

}  // namespace

Itinerary& Itineraries::find_or_add(RecordId id) {
  if (Itinerary* found = find(id)) return *found;
  if (free_.empty()) {
    free_.push_back(static_cast<std::uint32_t>(slots_.size()));
    make_room(slots_);
    slots_.emplace_back();
  }
  Itinerary& itinerary = slots_[free_.back()];
  by_id_[id] = free_.back();
  free_.pop_back();
  itinerary.id = id;
  return itinerary;
}

Itinerary* Itineraries::find(RecordId id) {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : &slots_[found->second];
}

const Itinerary* Itineraries::find(RecordId id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : &slots_[found->second];
}

bool Itineraries::contains(RecordId id) const {
  const Itinerary* itinerary = find(id);
  return itinerary && itinerary->mode != Itinerary::Mode::near;
}

void Itineraries::erase(Itinerary& itinerary) {
  put_on(itinerary, {});
  set_turn(itinerary, never);
  by_id_.erase(itinerary.id);
  free_.push_back(slot_of(itinerary));
  itinerary = {.stamp = itinerary.stamp};
}

void Itineraries::put_on(Itinerary& itinerary, LegRef leg) {
  const LegRef old = std::exchange(itinerary.leg, leg);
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
  if (turns_.size() > 2 * size() + least_worth_clearing || itinerary.stamp == 0) {
    std::erase_if(turns_, [this](const Turn& turn) { return is_void(turn); });
    std::ranges::sort(turns_);  // which makes a heap of any arity
  }
  if (time != never) {
    make_room(turns_);
    push(turns_, {time, slot_of(itinerary), itinerary.stamp});
  }
  drop_void_turns();
}

Itinerary& Itineraries::take_turn() {
  Itinerary& itinerary = slots_[turns_.front().slot];
  ++turns_taken_;
  // What this turn will need, and the itineraries of the next few, load while the heap is mended.
  if (itinerary.leg) {
    __builtin_prefetch(&legs[itinerary.leg]);
    __builtin_prefetch(&legs[itinerary.leg].newest);
  }
  for (const std::uint32_t slot : {itinerary.previous, itinerary.next})
    if (slot != nobody) __builtin_prefetch(&slots_[slot].next);
  for (std::size_t at = 1; at <= heap_arity && at < turns_.size(); ++at) {
    __builtin_prefetch(&slots_[turns_[at].slot]);
    __builtin_prefetch(&slots_[turns_[at].slot].next);
  }
  set_turn(itinerary, never);
  return itinerary;
}

std::uint32_t Itineraries::slot_of(const Itinerary& itinerary) const {
  return static_cast<std::uint32_t>(&itinerary - slots_.data());
}

void Itineraries::drop_void_turns() {
  while (!turns_.empty() && is_void(turns_.front())) pop(turns_);
}

}  // namespace yonder
