#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <vector>

#include "sim/state/body.h"

namespace yonder {

// A dense array behind generation-checked handles. Adding or removing a body moves others, so
// across either, hold a handle and not a pointer.
class Bodies {
 public:
  Body& add(Body body);
  void remove(BodyHandle handle);

  const Body* find(BodyHandle handle) const;
  const Body* find(RecordId id) const;
  Body* find(BodyHandle handle) { return const_cast<Body*>(std::as_const(*this).find(handle)); }
  Body* find(RecordId id) { return const_cast<Body*>(std::as_const(*this).find(id)); }

  std::size_t size() const { return dense_.size(); }
  Body& operator[](std::size_t index) { return dense_[index]; }
  auto begin() { return dense_.begin(); }
  auto end() { return dense_.end(); }
  auto begin() const { return dense_.begin(); }
  auto end() const { return dense_.end(); }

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
    std::uint32_t index = 0;
  };

  std::vector<Body> dense_;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_slots_;
  absl::flat_hash_map<RecordId, BodyHandle> by_record_;
};

}  // namespace yonder
