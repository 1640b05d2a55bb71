#include "formats/editing/yaml_values.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/editing/syntax.h"
#include "formats/table.h"
#include "formats/yaml.h"

namespace yonder::formats {
namespace {

bool needs_no_quotes(const std::string& text) {
  const auto is_harmless = [](char letter) {
    return absl::ascii_isalnum(letter) ||
           std::string_view(" _.-()=<>%/+").find(letter) != std::string_view::npos;
  };
  return !text.empty() && std::ranges::all_of(text, is_harmless) &&
         (absl::ascii_isalnum(text[0]) || text[0] == '_' || parse_number(text)) &&
         absl::AsciiStrToLower(text) != "null";
}

// The weights are all empty, or none is.
using Items = std::vector<std::pair<std::string, std::string>>;

Items items_of(const Column& column, const std::string& cell) {
  const bool is_weighted =
      column.holds == Column::Holds::weighted_list && cell.find(':') != std::string::npos;
  Items items;
  for (const auto piece : absl::StrSplit(cell, absl::ByAnyChar(",;"))) {
    const std::string item(piece);
    const std::size_t colon = is_weighted ? item.rfind(':') : std::string::npos;
    const std::string name = trimmed(item.substr(0, colon));
    const std::string weight = colon == std::string::npos ? "" : trimmed(item.substr(colon + 1));
    if (!name.empty()) items.emplace_back(name, is_weighted && weight.empty() ? "1" : weight);
  }
  return items;
}

std::string join(const Items& items, const char* between, auto spell) {
  return absl::StrJoin(items, between, [&](std::string* text, const auto& item) {
    *text += spell(item.first) + (item.second.empty() ? "" : ": " + spell(item.second));
  });
}

}  // namespace

std::string cell_of(const Node& value) {
  if (value.shape == Shape::scalar) return value.text;
  return absl::StrJoin(value.children, "; ", [&](std::string* text, const Node& child) {
    if (value.shape == Shape::mapping) *text += child.key + ": ";
    *text += child.children.empty() ? cell_of(child) : "{" + cell_of(child) + "}";
  });
}

std::string as_read_from_yaml(const Column& column, const std::string& cell) {
  if (column.holds == Column::Holds::one) return trimmed(cell);
  return join(items_of(column, cell), "; ", [](const std::string& text) { return text; });
}

std::string yaml_scalar_for(const std::string& text, char old_start) {
  if (old_start == '\'') return "'" + absl::StrReplaceAll(text, {{"'", "''"}}) + "'";
  return old_start != '"' && needs_no_quotes(text) ? text : to_yaml_scalar(text);
}

std::string yaml_value_for(const Column& column, const std::string& cell, char old_start) {
  if (column.holds == Column::Holds::one) return yaml_scalar_for(cell, old_start);
  const Items items = items_of(column, cell);
  const std::string joined =
      join(items, ", ", [](const std::string& text) { return yaml_scalar_for(text); });
  if (!items.empty() && !items.front().second.empty()) return "{" + joined + "}";
  if (items.size() == 1 && old_start != '[') return yaml_scalar_for(items.front().first, old_start);
  return "[" + joined + "]";
}

}  // namespace yonder::formats
