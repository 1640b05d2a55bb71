#include "sim/scenario/check.h"

#include <charconv>

#include "sim/scenario/command.h"
#include "sim/scenario/script.h"

namespace yonder::scenario {
namespace {

template <class Loaded>
std::vector<Problem> problems_of(auto renamed, const auto&... world) {
  // Lua shortens a long file name in its messages, and this one it cannot.
  constexpr std::string_view prefix = "script:";
  renamed.file = "script";
  Sandbox sandbox;
  Loaded script;
  const std::optional<std::string> error = load(sandbox, world..., renamed, script);
  if (!error) return {};

  Problem problem{1, *error};
  if (error->starts_with(prefix)) {
    const char* end = error->data() + error->size();
    const char* rest = std::from_chars(error->data() + prefix.size(), end, problem.line).ptr;
    if (std::string_view(rest, end).starts_with(": ")) problem.message.assign(rest + 2, end);
  }
  return {problem};
}

}  // namespace

std::vector<Problem> check(const World& world, const ScenarioDef& scenario) {
  return problems_of<Script>(scenario, world);
}

std::vector<Problem> check(const CommandDef& command) {
  return problems_of<CommandScript>(command);
}

}  // namespace yonder::scenario
