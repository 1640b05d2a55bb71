#include "sim/verbs/parties.h"

namespace yonder::verbs {

// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::Invite&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::AnswerInvitation&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::LeaveParty&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::Expel&) {
  return Refusal::malformed;
}
// PLACEHOLDER
Refusal perform(SectorState&, Body&, const command::Promote&) {
  return Refusal::malformed;
}
bool deliver(SectorState&, RecordId, const PartyRequest&) {
  return false;
}
bool deliver(SectorState&, RecordId, const PartyNews&) {
  return false;
}

}  // namespace yonder::verbs
