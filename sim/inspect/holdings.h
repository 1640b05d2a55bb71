#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/state/records.h"

namespace yonder::inspect {

// Checks that each holder has what the ledger gave it less what the ledger took. So one that no
// longer exists must have ended with nothing.
std::vector<std::string> unaccounted_items(std::span<const Record> records,
                                           std::span<const Transfer> transfers);

}  // namespace yonder::inspect
