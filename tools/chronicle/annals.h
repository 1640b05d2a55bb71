#pragma once

#include <string>

#include "tools/chronicle/chronicle.h"

namespace yonder::chronicle {

// A sentence for each event, death, succession and lasting vacancy, by month and day, as HTML.
std::string annals_of(const World& world, const Chronicle& chronicle);

}  // namespace yonder::chronicle
