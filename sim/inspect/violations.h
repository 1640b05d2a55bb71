#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/state/history.h"

namespace yonder::inspect {

// Checks a whole world's records against each other and against the ledgers. No mail may be on its
// way, since mail is what settles them.
std::vector<std::string> violations(std::span<const Record> records, std::span<const Death> ledger,
                                    std::span<const Transfer> transfers);

}  // namespace yonder::inspect
