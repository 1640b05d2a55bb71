// Why a gateway refuses a command, as its client is told.
#pragma once

#include <string>
#include <string_view>

#include "sim/space/atlas.h"
#include "sim/state/refs.h"
#include "yonder/v1/refusal.pb.h"

namespace yonder {

struct Objection {
  v1::RefusalReason reason = v1::REFUSAL_REASON_UNSPECIFIED;
  std::string explanation;
};

// A sort of definition that a command may name.
struct Nameable {
  std::string noun;
  v1::RefusalReason unknown = v1::REFUSAL_REASON_UNSPECIFIED;
};

inline Nameable sort_of(SkillRef /*any*/) {
  return {"skill", v1::REFUSAL_REASON_UNKNOWN_SKILL};
}
inline Nameable sort_of(PortalRef /*any*/) {
  return {"portal", v1::REFUSAL_REASON_UNKNOWN_PORTAL};
}
inline Nameable sort_of(ItemRef /*any*/) {
  return {"item", v1::REFUSAL_REASON_UNKNOWN_ITEM};
}
inline Nameable sort_of(CommandRef /*any*/) {
  return {"command", v1::REFUSAL_REASON_UNKNOWN_COMMAND};
}

template <class Definition>
Objection removed(Ref<Definition> any, std::string_view name) {
  const Nameable sort = sort_of(any);
  return {sort.unknown, "a reload has removed the " + sort.noun + " '" + std::string(name) + "'"};
}

}  // namespace yonder
