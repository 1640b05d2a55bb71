// The JSON library casts any number to the type that is asked for, whether or not it fits.
#pragma once

#include <nlohmann/json.hpp>

#include <concepts>
#include <cstdint>
#include <utility>

#include "sim/state/codec.h"

namespace yonder {

template <std::integral Whole>
Whole whole_number(const nlohmann::json& json) {
  if (json.is_number_unsigned()) {
    if (std::in_range<Whole>(json.get<std::uint64_t>())) return json.get<Whole>();
  } else if (json.is_number_integer()) {
    if (std::in_range<Whole>(json.get<std::int64_t>())) return json.get<Whole>();
  }
  throw DecodeError("a whole number within its field's range was expected");
}

}  // namespace yonder
