// Any response as JSON. Protobuf's own mapping would quote every int64, and shout its enums.
#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <fmt/core.h>
#include <google/protobuf/message.h>

#include <map>

#include "tools/cli/ctl_report.h"

namespace yonder::cli::ctl {
namespace {

using google::protobuf::EnumValueDescriptor;
using google::protobuf::Message;
using Field = google::protobuf::FieldDescriptor;

// SHARD_STATE_SERVING gives "serving", and SHARD_STATE_UNSPECIFIED null.
Json enum_json(const EnumValueDescriptor& value) {
  const std::string name = absl::AsciiStrToLower(value.name());
  std::string prefix;
  for (const char letter : value.type()->name()) {
    if (!prefix.empty() && absl::ascii_isupper(letter)) prefix += '_';
    prefix += absl::ascii_tolower(letter);
  }
  const std::string own = name.starts_with(prefix + '_') ? name.substr(prefix.size() + 1) : name;
  return own == "unspecified" ? Json() : Json(own);
}

// As few digits as give the float back.
Json float_json(float value) {
  return std::stod(fmt::format("{}", value));
}

// `at` is for a repeated field.
Json value_json(const Message& message, const Field* field, int at) {
  using Reflection = google::protobuf::Reflection;
  const Reflection& of = *message.GetReflection();
  const auto get = [&](auto single, auto repeated) {
    return field->is_repeated() ? (of.*repeated)(message, field, at) : (of.*single)(message, field);
  };
  switch (field->cpp_type()) {
    case Field::CPPTYPE_INT32: return get(&Reflection::GetInt32, &Reflection::GetRepeatedInt32);
    case Field::CPPTYPE_INT64: return get(&Reflection::GetInt64, &Reflection::GetRepeatedInt64);
    case Field::CPPTYPE_UINT32: return get(&Reflection::GetUInt32, &Reflection::GetRepeatedUInt32);
    case Field::CPPTYPE_UINT64:
      return id_json(get(&Reflection::GetUInt64, &Reflection::GetRepeatedUInt64));
    case Field::CPPTYPE_DOUBLE: return get(&Reflection::GetDouble, &Reflection::GetRepeatedDouble);
    case Field::CPPTYPE_FLOAT:
      return float_json(get(&Reflection::GetFloat, &Reflection::GetRepeatedFloat));
    case Field::CPPTYPE_BOOL: return get(&Reflection::GetBool, &Reflection::GetRepeatedBool);
    case Field::CPPTYPE_ENUM:
      return enum_json(*get(&Reflection::GetEnum, &Reflection::GetRepeatedEnum));
    case Field::CPPTYPE_STRING: {
      const std::string text = get(&Reflection::GetString, &Reflection::GetRepeatedString);
      return field->type() == Field::TYPE_BYTES ? absl::Base64Escape(text) : text;
    }
    case Field::CPPTYPE_MESSAGE: break;
  }
  return json_of(field->is_repeated() ? of.GetRepeatedMessage(message, field, at)
                                      : of.GetMessage(message, field));
}

Json field_json(const Message& message, const Field* field) {
  if (!field->is_repeated()) {
    if (field->has_presence() && !message.GetReflection()->HasField(message, field)) return {};
    return value_json(message, field, 0);
  }
  Json list = Json::array();
  for (int at = 0; at < message.GetReflection()->FieldSize(message, field); ++at)
    list.push_back(value_json(message, field, at));
  if (!field->is_map()) return list;
  std::map<std::string, Json> sorted;
  for (const Json& entry : list) {
    const Json& key = entry["key"];
    sorted[key.is_string() ? key.get<std::string>() : key.dump()] = entry["value"];
  }
  return sorted;
}

}  // namespace

Json json_of(const Message& message) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  Json json = Json::object();
  for (int at = 0; at < type.field_count(); ++at)
    json[type.field(at)->name()] = field_json(message, type.field(at));
  if (type.full_name() == "yonder.v1.Vec3") return Json::array({json["x"], json["y"], json["z"]});
  return json;
}

Json id_json(std::uint64_t id) {
  return id == 0 ? Json() : Json(std::to_string(id));
}

}  // namespace yonder::cli::ctl
