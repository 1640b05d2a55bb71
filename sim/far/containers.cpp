#include "sim/far/containers.h"

namespace yonder::far {

// PLACEHOLDER
void found_containers(const Moment&, std::vector<Record>&) {}
void place_container(SectorState&, RecordId) {}
void attend_to_container(SectorState&, RecordId) {}
void outfit(SectorState&, RecordId) {}

}  // namespace yonder::far
