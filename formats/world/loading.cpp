#include "formats/world/loading.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/table.h"
#include "formats/text_file.h"
#include "formats/yaml.h"

namespace yonder::formats {

bool Loading::has_file(const std::string& file) const {
  // A broken link is a file that cannot be read, not one that is absent.
  std::error_code absent;
  return stand_ins.contains(file) ||
         std::filesystem::exists(std::filesystem::symlink_status(folder / file, absent));
}

std::optional<Node> Loading::read_yaml(const std::string& file) {
  return stand_ins.contains(file) ? parse_yaml(stand_ins[file], file, diagnostics)
                                  : load_yaml(folder, file, diagnostics);
}

std::optional<Table> Loading::read_table(const std::string& file, std::string_view key_column) {
  std::optional<std::string> bytes = stand_ins.contains(file)
                                         ? stand_ins[file]
                                         : read_bytes(folder, file, max_table_bytes, diagnostics);
  return bytes ? parse_table(std::move(*bytes), file, key_column, diagnostics, code_page)
               : std::nullopt;
}

std::vector<Value> Loading::yaml_definitions(const std::string& file, std::string_view sort) {
  if (!has_file(file)) return {};
  std::optional<Node> tree = read_yaml(file);
  const std::size_t errors = diagnostics.error_count();
  std::vector<Value> definitions;
  if (tree) definitions = keep(std::move(*tree)).entries();
  if (!tree || diagnostics.error_count() > errors) incomplete.emplace(sort);
  return definitions;
}

std::vector<Value> Loading::table_definitions(const std::string& file, std::string_view sort) {
  if (!has_file(file)) return {};
  std::optional<Table> table = read_table(file, "name");
  if (!table || !table->whole) incomplete.emplace(sort);
  if (!table) return {};

  std::vector<Value> definitions;
  std::map<std::string, int> lines;
  for (Node& row : table->rows.children) {
    const auto cell = std::ranges::find(row.children, "name", &Node::key);
    if (cell == row.children.end()) {
      diagnostics.error(row.origin, "this row has no name");
      continue;
    }
    row.key = cell->text;
    row.children.erase(cell);
    if (const auto [first, added] = lines.emplace(row.key, row.origin.line); !added) {
      diagnostics.error(row.origin, fmt::format("duplicate name {}; it is also on line {}",
                                                quote(row.key), first->second));
    } else if (check_name(row.key, row.origin, diagnostics)) {
      definitions.push_back(keep(std::move(row)));
    }
  }
  return definitions;
}

void Loading::adopt(const Diagnostics& found, std::initializer_list<std::string_view> sorts) {
  for (const Diagnostic& error : found.errors()) {
    const auto explains_it = [&](std::string_view sort) {
      return incomplete.contains(sort) &&
             error.message.find(fmt::format("{} '", sort)) != std::string::npos;
    };
    if (std::ranges::none_of(sorts, explains_it))
      diagnostics.error({error.file, error.line}, error.message);
  }
  for (const auto& [file, line, message] : found.warnings())
    diagnostics.warning({file, line}, message);
}

GameSpan Loading::span_of(Value duration, GameSpan fallback) const {
  const std::optional<Duration> written = duration.duration();
  return written ? written->span(world.calendar) : fallback;
}

Tick Loading::ticks_of(Value duration, Tick fallback) const {
  const std::optional<Duration> written = duration.duration();
  return written ? written->ticks(world.calendar) : fallback;
}

std::pair<Value, Value> ends_of(Value range) {
  if (range.is(Shape::mapping)) {
    Fields fields(range);
    return {fields.required("least"), fields.required("most")};
  }
  if (!range.is(Shape::list)) return {range, range};
  const std::vector<Value> ends = range.items();
  if (ends.size() == 2) return {ends[0], ends[1]};
  range.error("a range is two durations, such as [8s, 12s]");
  return {};
}

}  // namespace yonder::formats
