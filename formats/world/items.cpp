#include "formats/world/parts.h"

namespace yonder::formats {

// PLACEHOLDER
void load_items(Loading&, Value) {}
void read_spoils(Loading&, Fields&, KindDef&) {}
void load_containers(Loading&, const std::vector<MapSource>&) {}

}  // namespace yonder::formats
