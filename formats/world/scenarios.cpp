// Scenarios, and the scripts that they and commands run.
#include <algorithm>

#include "formats/text_file.h"
#include "formats/world/parts.h"
#include "formats/world/scripts.h"
#include "sim/scenario/check.h"
#include "sim/scenario/notes.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_script_bytes = 256 << 10;
constexpr std::int64_t max_burst = 10'000;
constexpr double default_longest_s = 600;

Datum read_parameter(Value value) {
  std::string text = value.text().value_or("");
  if (value.node().quoted) return text;
  if (const std::optional<bool> on = parse_boolean(text)) return *on;
  if (const std::optional<double> number = parse_number(text)) return *number;
  if (const std::optional<double> fraction = parse_percentage(text)) return *fraction;
  return text;
}

GameSpan read_period(const Loading& loading, Value period, GameSpan fallback = {}) {
  if (!period) return fallback;
  const GameSpan span = loading.span_of(period, {1});
  if (span.ms == 0) period.refuse("above zero");
  return span;
}

ScenarioLimits read_limits(const Loading& loading, Value section) {
  Fields fields(section);
  const Value every = fields.optional("every");
  const Value burst = fields.optional("burst");
  if (!every) burst.error("a burst needs 'every', the time in which one turn comes back");
  return {.rate = {read_period(loading, every), burst.integer_or(1, max_burst, 1)},
          .cooldown = read_period(loading, fields.optional("cooldown")),
          .concurrent = fields.optional("concurrent").integer_or(1, max_burst, 0)};
}

void read_durable(Value section, ScenarioDef& scenario) {
  for (const Value field : section.entries()) {
    const std::string& key = field.node().key;
    if (!scenario::is_note_key(key))
      field.error(quote(key) + " must be a word of letters, digits and '_', as a Lua name is");
    else if (field.is(Shape::scalar))
      scenario.durable[key] = read_parameter(field);
    else if (field.node().children.empty())
      scenario.durable[key + "."] = true;
    else
      field.refuse("a number, a boolean, a text, or {} for a table");
  }
}

void read_settings(Loading& loading, Fields& fields, ScenarioDef& scenario) {
  const World& world = loading.world;
  for (const Value parameter : fields.optional("parameters").entries())
    scenario.parameters[parameter.node().key] = read_parameter(parameter);
  read_durable(fields.optional("durable"), scenario);
  scenario.limits = read_limits(loading, fields.optional("limit"));
  const std::vector<std::string> choices{"end", "pause", "stay_awake"};
  scenario.on_sleep =
      static_cast<OnSleep>(fields.optional("on_sleep").one_of("choice", choices).value_or(0));
  scenario.longest =
      read_period(loading, fields.optional("longest"), world.calendar.span_of(default_longest_s));
  scenario.ledger = "scenario:" + fields.optional("source").name().value_or(scenario.name);
  scenario.money = loading.find(fields.optional("money"), world.items, "item");
}

void check_script(Loading& loading, const ScenarioDef& scenario) {
  Diagnostics found;
  for (const auto& [line, message] : scenario::check(loading.world, scenario))
    found.error({scenario.file, line}, message);
  loading.adopt(found, {"event"});
}

}  // namespace

std::optional<ScriptFile> read_script(Loading& loading, Value definition, Value script,
                                      const std::string& folder) {
  const std::optional<std::string> file =
      script ? script.text() : folder + "/" + definition.node().key + ".lua";
  if (!file) return std::nullopt;
  const std::filesystem::path path = std::filesystem::path(*file).lexically_normal();
  if (path.empty() || path.is_absolute() || *path.begin() == ".." || !loading.has_file(*file)) {
    (script ? script : definition)
        .error("there is no script " + quote(*file) + " in the world's folder");
    return std::nullopt;
  }
  std::optional<std::string> source =
      read_text_file(loading.folder, *file, max_script_bytes, loading.diagnostics);
  if (!source) return std::nullopt;
  return ScriptFile{*file, std::move(*source)};
}

void load_scenarios(Loading& loading) {
  for (const Value definition : loading.yaml_definitions("scenarios.yaml", "scenario")) {
    ScenarioDef scenario{.name = definition.node().key};
    Fields fields(definition);
    read_settings(loading, fields, scenario);
    if (auto script = read_script(loading, definition, fields.optional("script"), "scenarios")) {
      scenario.file = std::move(script->file);
      scenario.source = std::move(script->source);
      check_script(loading, scenario);
    }
    loading.world.scenarios.add(std::move(scenario));
  }
}

}  // namespace yonder::formats
