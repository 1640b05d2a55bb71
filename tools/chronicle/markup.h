// Whatever content or a player has named reaches a page only through `escaped`.
#pragma once

#include <string>
#include <string_view>

#include "sim/core/time.h"

namespace yonder::chronicle {

// Fit for an element's text or a quoted attribute.
std::string escaped(std::string_view text);

// "5 minutes", "3 hours", "2.5 days".
std::string in_words(GameSpan span);

}  // namespace yonder::chronicle
