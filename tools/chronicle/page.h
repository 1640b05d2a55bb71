#pragma once

#include <string>

#include "tools/chronicle/chronicle.h"

namespace yonder::chronicle {

// A whole HTML document, which runs no script and fetches nothing.
std::string page_of(const World& world, const Chronicle& chronicle);

}  // namespace yonder::chronicle
