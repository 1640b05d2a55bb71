// Chests and shops. Restocking is worked out from the calendar when one is used, so nothing is ever
// due for them.
#pragma once

#include "sim/items/transfers.h"

namespace yonder::items {

// Null for a corpse or a pile, and for one that content no longer has.
const ContainerDef* definition_of(const World& world, const ContainerRecord& container);
// False for one that content no longer has, which is kept unseen.
bool is_in_use(const World& world, const ContainerRecord& container);

void restock_if_due(const Books& books, RecordId id);

}  // namespace yonder::items
