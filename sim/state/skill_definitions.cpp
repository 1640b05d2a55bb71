#include "sim/state/skill_definitions.h"

namespace yonder {

std::vector<std::string> trait_names() {
  return {"stunned",  "rooted", "silenced", "feared",  "stealthed",
          "feigning", "immune", "taunted",  "fixated", "redirecting"};
}

std::vector<std::string> selector_names() {
  return {"top",      "second",  "random",         "not_top", "nearest",
          "farthest", "weakest", "most_hurt_ally", "self"};
}

}  // namespace yonder
