#include "sim/far/levels.h"

namespace yonder::far {

// PLACEHOLDER
void gain_experience(SectorState&, RecordId, std::int64_t, const std::string&) {}
void pay_for_death(SectorState&, const Death&) {}

}  // namespace yonder::far
