#include "tools/client/renumbering.h"

#include <cstdint>
#include <string>
#include <vector>

#include "tools/client/picture.h"

namespace yonder::client {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

struct Renumbering {
  const v1::Definitions& from;
  const v1::Definitions& to;

  // Zero when it has none. A field that is no small id keeps its value.
  std::uint32_t new_id(const std::string& field, std::uint32_t id) const {
    const auto by_name = [&](const auto& before, const auto& now) {
      return name_of(before, id).empty() ? 0 : id_of(now, name_of(before, id));
    };
    if (field == "skill_id") return by_name(from.skills(), to.skills());
    if (field == "item_id") return by_name(from.items(), to.items());
    if (field == "command_id") return by_name(from.commands(), to.commands());
    return field == "portal_id" ? 0 : id;
  }

  bool apply(Message& message) const {
    const google::protobuf::Reflection& access = *message.GetReflection();
    std::vector<const FieldDescriptor*> fields;
    access.ListFields(message, &fields);
    bool whole = true;
    for (const FieldDescriptor* field : fields) {
      if (field->message_type() != nullptr && field->is_repeated()) {
        for (int at = 0; at < access.FieldSize(message, field); ++at)
          whole &= apply(*access.MutableRepeatedMessage(&message, field, at));
      } else if (field->message_type() != nullptr) {
        whole &= apply(*access.MutableMessage(&message, field));
      } else if (field->type() == FieldDescriptor::TYPE_UINT32 && !field->is_repeated()) {
        const std::uint32_t id = new_id(field->name(), access.GetUInt32(message, field));
        access.SetUInt32(&message, field, id);
        whole &= id != 0;
      }
    }
    return whole;
  }
};

}  // namespace

bool renumber(v1::Command& command, const v1::Definitions& from, const v1::Definitions& to) {
  return from.SerializeAsString() == to.SerializeAsString() || Renumbering{from, to}.apply(command);
}

}  // namespace yonder::client
