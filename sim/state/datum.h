#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>

namespace yonder {

// A value whose meaning content gives. An entity is its id, and an item is its name.
using Datum = std::variant<bool, std::int64_t, double, std::string>;

// The size of a number either side of zero. Every client holds whole numbers up to it exactly.
constexpr double max_datum_number = 1e15;
constexpr std::size_t max_datum_bytes = 256;  // of a text

struct NamedDatum {
  std::string name;
  Datum value;

  bool operator==(const NamedDatum&) const = default;
  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("value", self.value);
  }
};

}  // namespace yonder
