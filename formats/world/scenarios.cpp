#include <algorithm>

#include "formats/text_file.h"
#include "formats/world/parts.h"
#include "formats/world/scripts.h"
#include "sim/scenario/check.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_script_bytes = 1 << 20;
constexpr std::int64_t max_burst = 10'000;

Datum read_parameter(Value value) {
  std::string text = value.text().value_or("");
  if (value.node().quoted) return text;
  if (const std::optional<bool> on = parse_boolean(text)) return *on;
  if (const std::optional<double> number = parse_number(text)) return *number;
  return text;
}

void read_limit(Loading& loading, Value limit, ScenarioDef& scenario) {
  Fields fields(limit);
  const Value every = fields.required("every");
  scenario.limits.rate.every = loading.span_of(every, {every ? 1 : 0});
  if (scenario.limits.rate.every.ms == 0) every.refuse("above zero");
  scenario.limits.rate.burst =
      static_cast<std::int32_t>(fields.optional("burst").integer(1, max_burst).value_or(1));
}

void check_script(Loading& loading, const ScenarioDef& scenario) {
  Diagnostics found;
  for (const auto& [line, message] : scenario::check(loading.world, scenario))
    found.error({scenario.file, line}, message);
  loading.adopt(found, "line");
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
    for (const Value parameter : fields.optional("parameters").entries())
      scenario.parameters[parameter.node().key] = read_parameter(parameter);
    read_limit(loading, fields.optional("limit"), scenario);
    if (auto script = read_script(loading, definition, fields.optional("script"), "scenarios")) {
      scenario.file = std::move(script->file);
      scenario.source = std::move(script->source);
      check_script(loading, scenario);
    }
    loading.world.scenarios.add(std::move(scenario));
  }
}

}  // namespace yonder::formats
