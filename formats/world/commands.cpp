// What a studio adds for players: commands, and fields.
#include <fmt/core.h>

#include "formats/datum.h"
#include "formats/world/parts.h"
#include "formats/world/scripts.h"
#include "sim/scenario/check.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_command_parameters = 16;
constexpr std::size_t max_fields = 256;

// Types up to `last` are allowed.
std::optional<DatumType> read_type(Value written, DatumType last) {
  std::vector<std::string> names{"boolean", "integer", "number", "text", "entity", "item"};
  names.resize(static_cast<std::size_t>(last) + 1);
  const std::optional<std::size_t> index = written.one_of("type", names);
  return index ? std::optional(static_cast<DatumType>(*index)) : std::nullopt;
}

std::optional<Datum> read_fitting(Value written, const ParameterDef& parameter) {
  std::optional<Datum> value = read_datum(written, parameter.type);
  if (!value) return std::nullopt;
  if (const std::optional<std::string> wanted = fit(parameter, *value)) written.refuse(*wanted);
  return value;
}

void read_range(Value least, Value most, ParameterDef& parameter) {
  const auto read = [&](Value written, double fallback) {
    if (parameter.type == DatumType::text) {
      const std::optional<std::int64_t> length = written.integer(0, max_datum_bytes);
      return length ? static_cast<double>(*length) : fallback;
    }
    Datum bound = read_datum(written, parameter.type).value_or(fallback);
    fit({.type = DatumType::number}, bound);
    return std::get<double>(bound);
  };
  parameter.least = read(least, parameter.least);
  parameter.most = read(most, parameter.most);
  if (parameter.most < parameter.least) most.refuse(fmt::format("{} or more", parameter.least));
}

void read_choices(Loading& loading, Value written, ParameterDef& parameter) {
  for (const Value choice : written.items()) {
    if (parameter.type == DatumType::item) loading.find(choice, loading.world.items, "item");
    if (const std::optional<Datum> text = read_fitting(choice, {.type = DatumType::text}))
      parameter.choices.push_back(std::get<std::string>(*text));
  }
  if (written.is(Shape::list) && written.node().children.empty())
    written.error("there must be at least one choice");
}

void read_limits(Loading& loading, Fields& fields, ParameterDef& parameter) {
  switch (parameter.type) {
    case DatumType::boolean: break;
    case DatumType::integer:
    case DatumType::number:
      read_range(fields.optional("min"), fields.optional("max"), parameter);
      break;
    case DatumType::text:
      read_choices(loading, fields.optional("choices"), parameter);
      if (parameter.choices.empty())
        read_range(fields.optional("min_length"), fields.optional("max_length"), parameter);
      break;
    case DatumType::entity:
      parameter.reach_m =
          fields.optional("reach").number(0, max_distance_m).value_or(parameter.reach_m);
      break;
    case DatumType::item: read_choices(loading, fields.optional("choices"), parameter); break;
  }
}

// What the other keys mean depends on the type, so without one they cannot be judged.
void pass_over(Fields& fields, Value mapping) {
  for (const Node& entry : mapping.node().children) fields.optional(entry.key);
}

ParameterDef read_parameter(Loading& loading, Value written) {
  ParameterDef parameter{.name = written.node().key};
  Fields fields(written);
  const Value type_written = fields.required("type");
  const std::optional<DatumType> type = read_type(type_written, DatumType::item);
  if (!type) {
    if (type_written) pass_over(fields, written);
    return parameter;
  }
  parameter.type = *type;
  read_limits(loading, fields, parameter);
  const Value fallback = type == DatumType::entity ? Value() : fields.optional("default");
  parameter.fallback = read_fitting(fallback, parameter);
  if (type == DatumType::item && parameter.choices.empty())
    loading.find(fallback, loading.world.items, "item");
  parameter.required = !fields.optional("optional").boolean().value_or(false) && !fallback;
  return parameter;
}

CommandDef read_command(Loading& loading, Value definition) {
  CommandDef command{.name = definition.node().key};
  Fields fields(definition);
  command.cooldown = loading.span_of(fields.optional("cooldown"));
  command.while_dead = fields.optional("while_dead").boolean().value_or(false);
  const Value arguments = fields.optional("arguments");
  for (const Value argument : arguments.entries())
    command.parameters.push_back(read_parameter(loading, argument));
  if (command.parameters.size() > max_command_parameters)
    arguments.error(fmt::format("a command has {} arguments at most", max_command_parameters));

  if (auto script = read_script(loading, definition, fields.optional("script"), "commands")) {
    command.file = std::move(script->file);
    command.source = std::move(script->source);
    for (const auto& [line, message] : scenario::check(command))
      loading.diagnostics.error({command.file, line}, message);
  }
  return command;
}

Datum blank_of(DatumType type) {
  if (type == DatumType::boolean) return false;
  if (type == DatumType::integer) return std::int64_t{0};
  return type == DatumType::number ? Datum(0.0) : Datum(std::string());
}

FieldDef read_field(Loading& loading, Value written) {
  FieldDef field{.name = written.node().key};
  Fields fields(written);
  field.type = read_type(fields.required("type"), DatumType::text).value_or(DatumType::text);
  field.limits.type = field.type;
  read_limits(loading, fields, field.limits);
  const Value initial = fields.optional("initial");
  field.initial = read_fitting(initial, field.limits).value_or(blank_of(field.type));
  if (const std::optional<std::string> wanted = fit(field.limits, field.initial);
      wanted && !initial)
    written.error(fmt::format("field '{}' needs an 'initial' that is {}", field.name, *wanted));
  field.secret = fields.optional("secret").boolean().value_or(false);
  return field;
}

}  // namespace

std::vector<FieldDef> read_player_fields(Loading& loading, Value written) {
  std::vector<FieldDef> fields;
  for (const Value field : written.entries()) fields.push_back(read_field(loading, field));
  if (fields.size() > max_fields)
    written.error(fmt::format("a world has {} fields at most", max_fields));
  return fields;
}

void load_commands(Loading& loading) {
  for (const Value definition : loading.yaml_definitions("commands.yaml", "command"))
    loading.world.commands.add(read_command(loading, definition));
}

}  // namespace yonder::formats
