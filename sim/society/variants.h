// Which variant of a line a listener gets. Conditions are asked once for each listener, and see
// only what that listener may know.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/state/body.h"
#include "sim/state/outlook.h"

namespace yonder::society {

// Its `person` is the speaker's record, when the speaker is one. It always has `records`.
struct Occasion : Outlook {
  const Body* speaker = nullptr;  // null for a line that nobody says, such as a notice on a door
  const Body* listener = nullptr;
};

// Sets the variant's condition and specificity. Throws a graph::Mistake.
void set_condition(const World& world, std::string_view text, LineVariant& variant);

// One of the most specific that hold, and not `latest` unless it is alone among those.
std::uint32_t choose_variant(const LineDef& line, const Occasion& occasion,
                             std::optional<std::uint32_t> latest);

}  // namespace yonder::society
