#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/state/records.h"

namespace yonder::inspect {

// Where parties and players disagree, among all of a world's records with no mail on its way.
std::vector<std::string> party_violations(std::span<const Record> records);

}  // namespace yonder::inspect
