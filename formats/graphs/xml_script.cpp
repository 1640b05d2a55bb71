#include "formats/graphs/xml_script.h"

#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <optional>

#include "formats/table.h"

namespace yonder::formats {
namespace {

std::optional<graph::Setting> read_assignment(const std::string& statement) {
  const std::size_t equals = statement.find('=');
  if (equals == 0 || equals == std::string::npos || statement[equals + 1] == '=')
    return std::nullopt;
  const char before = statement[equals - 1];
  if (std::string_view("<>!").find(before) != std::string_view::npos) return std::nullopt;
  const bool updates = std::string_view("+-*/").find(before) != std::string_view::npos;
  const std::string name =
      trimmed(statement.substr(0, updates || before == ':' ? equals - 1 : equals));
  const std::string value = trimmed(statement.substr(equals + 1));
  return graph::Setting{name, updates ? fmt::format("{} {} ({})", name, before, value) : value};
}

}  // namespace

graph::NodeSource read_script(std::string_view code, const graph::Where& where,
                              Diagnostics& diagnostics) {
  graph::NodeSource script{"sequence", where};
  const std::vector<std::string> statements =
      absl::StrSplit(std::string(code), ';', absl::SkipWhitespace());
  for (const std::string& statement : statements) {
    if (std::optional<graph::Setting> assignment = read_assignment(statement)) {
      assignment->where = where;
      script.children.push_back({"set", where, {std::move(*assignment)}});
    } else {
      diagnostics.error({where.file, where.line},
                        fmt::format("{} is not supported in a script, which holds assignments "
                                    "such as 'count := 1'",
                                    quote(trimmed(statement))));
    }
  }
  if (script.children.empty()) script.kind = "succeed";
  return script.children.size() == 1 ? script.children.front() : script;
}

}  // namespace yonder::formats
