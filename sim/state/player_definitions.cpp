#include "sim/state/player_definitions.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/core/text.h"

namespace yonder {
namespace {

bool convert(DatumType type, Datum& value) {
  const auto* whole = std::get_if<std::int64_t>(&value);
  switch (type) {
    case DatumType::boolean: return std::holds_alternative<bool>(value);
    case DatumType::integer:
    case DatumType::entity: return whole != nullptr;
    case DatumType::number:
      if (whole) value = static_cast<double>(*whole);
      return std::holds_alternative<double>(value);
    case DatumType::text:
    case DatumType::item: return std::holds_alternative<std::string>(value);
  }
  return false;
}

bool is_within_limits(const ParameterDef& parameter, const Datum& value) {
  const auto allows = [&](auto amount) {
    return static_cast<double>(amount) >= parameter.least &&
           static_cast<double>(amount) <= parameter.most;
  };
  if (parameter.type == DatumType::integer) return allows(std::get<std::int64_t>(value));
  if (parameter.type == DatumType::number) return allows(std::get<double>(value));
  const auto* text = std::get_if<std::string>(&value);
  if (!text) return true;
  if (!parameter.choices.empty()) return std::ranges::count(parameter.choices, *text) > 0;
  return text->size() <= max_datum_bytes && is_plain_text(*text) && allows(characters_in(*text));
}

std::string description_of(const ParameterDef& parameter) {
  if (!parameter.choices.empty())
    return fmt::format("one of '{}'", fmt::join(parameter.choices, "', '"));
  switch (parameter.type) {
    case DatumType::boolean: return "true or false";
    case DatumType::integer:
      return fmt::format("a whole number from {} to {}", parameter.least, parameter.most);
    case DatumType::number:
      return fmt::format("a number from {} to {}", parameter.least, parameter.most);
    case DatumType::text:
      return fmt::format("plain text of {} to {} characters, in {} bytes at most",
                         std::max<double>(parameter.least, 0),
                         std::min<double>(parameter.most, max_datum_bytes), max_datum_bytes);
    case DatumType::entity: return "an entity's id";
    case DatumType::item: return "an item's name";
  }
  return {};
}

}  // namespace

Datum value_of(const FieldDef& field, std::span<const NamedDatum> stored) {
  const auto found = std::ranges::find(stored, field.name, &NamedDatum::name);
  if (found == stored.end()) return field.initial;
  Datum value = found->value;
  return convert(field.type, value) ? value : field.initial;
}

std::optional<std::string> fit(const ParameterDef& parameter, Datum& value) {
  if (convert(parameter.type, value) && is_within_limits(parameter, value)) return std::nullopt;
  return description_of(parameter);
}

}  // namespace yonder
