#include "sim/verbs/belongings.h"

namespace yonder::verbs {

// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::Open&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::Take&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::Put&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::Drop&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::UseItem&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::Equip&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::Unequip&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal give_and_take(SectorState&, RecordId, std::span<const Stack>, std::span<const Stack>,
                      const std::string&) {
  return Refusal::none;
}
void look_after_dealings(SectorState&) {}

}  // namespace yonder::verbs
