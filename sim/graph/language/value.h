// Expressions that stand outside any graph, such as a formula, are worked out from their tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "sim/graph/language/expression.h"

namespace yonder::graph {

inline float read_field(const Agent& agent, std::uint32_t offset) {
  float value = 0;
  std::memcpy(&value, reinterpret_cast<const std::byte*>(&agent) + offset, sizeof value);
  return value;
}

// For one that was parsed with no bindings, so that it reads nothing but facts.
float value_for(const Agent& agent, const Expression& expression);

}  // namespace yonder::graph
