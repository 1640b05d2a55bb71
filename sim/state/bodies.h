#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <ranges>
#include <vector>

#include "sim/state/body.h"

namespace yonder {

// A dense array behind generation-checked handles. Adding or removing a body moves others, so
// across either, hold a handle and not a pointer.
class Bodies {
 public:
  Body& add(Body body);
  void remove(BodyHandle handle);

  const Body* find(BodyHandle handle) const {
    return has(handle) ? &dense_[slots_[handle.slot].index] : nullptr;
  }
  const Body* find(RecordId id) const;
  Body* find(BodyHandle handle) { return const_cast<Body*>(std::as_const(*this).find(handle)); }
  Body* find(RecordId id) { return const_cast<Body*>(std::as_const(*this).find(id)); }

  // Neither reads the body.
  bool has(BodyHandle handle) const {
    return handle.slot < slots_.size() && slots_[handle.slot].generation == handle.generation;
  }
  bool is_player(BodyHandle handle) const { return has(handle) && slots_[handle.slot].is_player; }

  std::size_t size() const { return dense_.size(); }
  std::size_t slots() const { return slots_.size(); }  // above every handle's
  Body& operator[](std::size_t index) { return dense_[index]; }
  const Body& operator[](std::size_t index) const { return dense_[index]; }
  auto begin() { return dense_.begin(); }
  auto end() { return dense_.end(); }
  auto begin() const { return dense_.begin(); }
  auto end() const { return dense_.end(); }

  // In the same order as all of them.
  auto players() {
    return std::views::transform(players_, [this](std::size_t at) -> Body& { return dense_[at]; });
  }
  auto players() const {
    return std::views::transform(players_,
                                 [this](std::size_t at) -> const Body& { return dense_[at]; });
  }

  // For a loop that adds or removes bodies.
  std::vector<BodyHandle> those(auto&& wanted) const {
    std::vector<BodyHandle> handles;
    for (const Body& body : dense_)
      if (wanted(body)) handles.push_back(body.handle);
    return handles;
  }

 private:
  struct Slot {
    std::uint32_t generation = 1;
    std::uint32_t index : 31 = 0;
    bool is_player : 1 = false;

    void move_to(std::size_t place) { index = place & 0x7fff'ffffU; }
  };

  std::vector<Body> dense_;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_slots_;
  std::vector<std::size_t> players_;  // their indices, in order
  absl::flat_hash_map<RecordId, BodyHandle> by_record_;
};

}  // namespace yonder
