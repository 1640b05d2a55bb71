#include "sim/verbs/shopping.h"

namespace yonder::verbs {

// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::Buy&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::Sell&) {
  return Refusal::malformed;
}

}  // namespace yonder::verbs
