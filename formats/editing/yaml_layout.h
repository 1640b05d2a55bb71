// Where the rows of a YAML file lie in its text, and the keys and values of each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace yonder::formats {

// Each range leaves out the spaces and comments at its ends.
struct YamlEntry {
  std::string key;
  std::size_t key_from = 0;
  std::size_t key_to = 0;
  std::size_t lead_to = 0;     // past the colon, and past an anchor if there is one
  std::size_t value_from = 0;  // both are `lead_to` when nothing is written
  std::size_t value_to = 0;
};

// In a list it has no key, and a dash in place of the colon.
struct YamlRow : YamlEntry {
  enum class Style : std::uint8_t { block, flow, other };

  Style style = Style::other;
  std::vector<YamlEntry> entries;  // as written, so with `<<` and without what that brings
};

// Of text that parse_yaml reads. Throws a BadEdit when all its rows are in one pair of brackets.
std::vector<YamlRow> lay_out_yaml(const std::string& text);

}  // namespace yonder::formats
