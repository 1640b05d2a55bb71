#include "sim/scenario/check.h"

#include <charconv>

#include "sim/scenario/script.h"

namespace yonder::scenario {

std::vector<Problem> check(const World&, const ScenarioDef& scenario) {
  // Lua shortens a long file name in its messages, and this one it cannot.
  constexpr std::string_view prefix = "script:";
  ScenarioDef renamed = scenario;
  renamed.file = "script";
  Sandbox sandbox;
  Script script;
  const std::optional<std::string> error = load(sandbox, renamed, script);
  if (!error) return {};

  Problem problem{1, *error};
  if (error->starts_with(prefix)) {
    const char* end = error->data() + error->size();
    const char* rest = std::from_chars(error->data() + prefix.size(), end, problem.line).ptr;
    if (std::string_view(rest, end).starts_with(": ")) problem.message.assign(rest + 2, end);
  }
  return {problem};
}

}  // namespace yonder::scenario
