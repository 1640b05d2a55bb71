#include "sim/far/spoils.h"

namespace yonder::far {

// PLACEHOLDER
void share_spoils(SectorState&, const Death&, std::span<const Contribution>) {}

}  // namespace yonder::far
