#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/state/records.h"

namespace yonder::inspect {

// Of people, posts and pools, once no mail is on its way.
std::vector<std::string> society_violations(std::span<const Record> records);

}  // namespace yonder::inspect
