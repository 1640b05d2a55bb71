#pragma once

#include <cstdint>
#include <string>
#include <variant>

namespace yonder {

// A value whose meaning content gives. An entity is its id, and an item is its name.
using Datum = std::variant<bool, std::int64_t, double, std::string>;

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
