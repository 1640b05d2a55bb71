// Tasks, and what roles say of them.
#pragma once

#include <string>
#include <vector>

#include "formats/world/loading.h"
#include "formats/world/walks.h"
#include "sim/society/task_definitions.h"

namespace yonder::formats {

// A place or a list of them, my.home, my.workplace or my.base. It is `here` when absent or wrong.
Destination read_destination(Loading& loading, Value written);

// Adds the places that they name to `stops`.
std::vector<Action> read_actions(Loading& loading, Value list, std::vector<Stop>& stops);

// After the people and the temperaments, and before the schedules. `roles` is where each was
// defined.
void load_tasks(Loading& loading, Walks& walks, const std::vector<Value>& roles);

}  // namespace yonder::formats
