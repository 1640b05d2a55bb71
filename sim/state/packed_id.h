#pragma once

#include <cstdint>
#include <utility>

#include "sim/core/ids.h"

namespace yonder {

// A RecordId as the key of a table that has every person. In halves, it needs no padding beside a
// 32-bit value, which would be a quarter of the table.
class PackedId {
 public:
  explicit PackedId(RecordId id)
      : low_(static_cast<std::uint32_t>(id.value)),
        high_(static_cast<std::uint32_t>(id.value >> 32)) {}

  bool operator==(const PackedId&) const = default;

  template <class State>
  friend State AbslHashValue(State state, PackedId id) {
    return State::combine(std::move(state), std::uint64_t{id.high_} << 32 | id.low_);
  }

 private:
  std::uint32_t low_;
  std::uint32_t high_;
};

}  // namespace yonder
