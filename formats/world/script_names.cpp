// A script's verbs find out that a name is wrong only when they run, which may be on a rare day.
// Most names are written straight into the call, and those can be looked up now.
#include <algorithm>
#include <map>
#include <string_view>

#include "formats/world/parts.h"
#include "formats/world/scripts.h"

namespace yonder::formats {
namespace {

struct Named {
  std::string_view sort;
  std::vector<std::string> names;
  int argument = 0;  // how many come before it
};

std::map<std::string_view, Named> names_by_verb(const World& world) {
  const Named lines{"line", world.lines.names()};
  const Named events{"event", world.topics.names()};
  const std::vector<std::string> roles = world.roles.names();
  const std::vector<std::string> items = world.items.names();
  const Named places{"place", world.atlas.places.names()};
  return {{"say", lines},
          {"ask", lines},
          {"raise", events},
          {"subscribe", events},
          {"interrupt", {"graph", world.graphs.names()}},
          {"spawn", {"kind", world.kinds.names()}},
          {"lock", places},
          {"is_in", places},
          {"has_role", {"role", roles}},
          {"assign_role", {"role", roles, 1}},
          {"revoke_role", {"role", roles, 1}},
          {"count", {"item", items}},
          {"give", {"item", items, 1}},
          {"take", {"item", items, 1}}};
}

// A command's verbs are the player's own, and so name nobody first.
std::map<std::string_view, Named> names_by_players_verb(const World& world) {
  const Named items{"item", world.items.names()};
  Named fields{"field", std::vector<std::string>(world.players.fields.size())};
  std::ranges::transform(world.players.fields, fields.names.begin(), &FieldDef::name);
  return {{"count", items}, {"give", items}, {"take", items},
          {"get", fields},  {"set", fields}, {"is_in", {"place", world.atlas.places.names()}}};
}

// Nothing unless that argument is one plain string, and those before it have no brackets.
std::optional<std::string_view> literal_in(std::string_view arguments, int skipped) {
  for (; skipped > 0; --skipped) {
    const std::size_t comma = arguments.find_first_of(",(){}");
    if (comma == std::string_view::npos || arguments[comma] != ',') return std::nullopt;
    arguments.remove_prefix(comma + 1);
  }
  const std::size_t open = arguments.find_first_not_of(' ');
  if (open == std::string_view::npos || (arguments[open] != '"' && arguments[open] != '\''))
    return std::nullopt;
  const std::size_t close = arguments.find(arguments[open], open + 1);
  if (close == std::string_view::npos || arguments.find_first_of(",)", close) != close + 1)
    return std::nullopt;
  return arguments.substr(open + 1, close - open - 1);
}

void check_line(Loading& loading, const Origin& origin, std::string_view text,
                const std::map<std::string_view, Named>& verbs) {
  text = text.substr(0, text.find("--"));
  for (std::size_t colon = 0; (colon = text.find(':')) != std::string_view::npos;) {
    text.remove_prefix(colon + 1);
    const std::size_t bracket = text.find('(');
    const auto verb = verbs.find(text.substr(0, bracket));
    if (bracket == std::string_view::npos || verb == verbs.end()) continue;
    const auto& [sort, names, argument] = verb->second;
    const std::optional<std::string_view> name = literal_in(text.substr(bracket + 1), argument);
    if (name && std::ranges::find(names, *name) == names.end())
      loading.diagnostics.warning(origin, unknown_name(sort, *name, names));
  }
}

void check_settings(Loading& loading, const ScenarioDef& scenario) {
  const std::string& source = scenario.source;
  const auto& [rate, cooldown, concurrent] = scenario.limits;
  if ((rate.every.ms > 0 || cooldown.ms > 0 || concurrent > 0) &&
      source.find("take_turn") == std::string::npos) {
    loading.diagnostics.warning(
        {scenario.file, 1},
        quote(scenario.name) +
            " has a 'limit', which does nothing, since this script never calls take_turn");
  }
  if (const std::size_t pay = source.find(":pay("); pay != std::string::npos && !scenario.money) {
    const auto line = std::ranges::count(std::string_view(source).substr(0, pay), '\n') + 1;
    loading.diagnostics.warning(
        {scenario.file, static_cast<int>(line)},
        quote(scenario.name) + " has no 'money' in scenarios.yaml to pay with");
  }
}

void check_lines(Loading& loading, const std::string& file, std::string_view source,
                 const std::map<std::string_view, Named>& verbs) {
  for (int line = 1; !source.empty(); ++line) {
    const std::size_t end = std::min(source.find('\n'), source.size() - 1);
    check_line(loading, {file, line}, source.substr(0, end + 1), verbs);
    source.remove_prefix(end + 1);
  }
}

}  // namespace

void warn_of_unknown_names_in_scripts(Loading& loading) {
  const std::map<std::string_view, Named> verbs = names_by_verb(loading.world);
  for (const ScenarioDef& scenario : loading.world.scenarios) {
    check_settings(loading, scenario);
    warn_of_unknown_verbs(scenario, loading.diagnostics);
    check_lines(loading, scenario.file, scenario.source, verbs);
  }
  const std::map<std::string_view, Named> players_verbs = names_by_players_verb(loading.world);
  for (const CommandDef& command : loading.world.commands)
    check_lines(loading, command.file, command.source, players_verbs);
}

}  // namespace yonder::formats
