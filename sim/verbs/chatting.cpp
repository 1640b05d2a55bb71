#include "sim/verbs/chatting.h"

namespace yonder::verbs {

// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::Chat&) {
  return Refusal::malformed;
}

}  // namespace yonder::verbs
