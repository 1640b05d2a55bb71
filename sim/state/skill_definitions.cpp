#include "sim/state/skill_definitions.h"

#include "sim/state/world.h"

namespace yonder {

std::vector<std::string> trait_names() {
  return {"stunned",  "rooted", "silenced", "feared",  "stealthed",
          "feigning", "immune", "taunted",  "fixated", "redirecting"};
}

std::vector<std::string> selector_names(const World& world) {
  std::vector<std::string> names{"top",      "second",  "random",         "not_top", "nearest",
                                 "farthest", "weakest", "most_hurt_ally", "self"};
  for (const SelectorDef& own : world.tactics.selectors) names.push_back(own.name);
  return names;
}

const SelectorDef* definition_of(const World& world, Selector selector) {
  constexpr auto built_in = static_cast<std::uint32_t>(Selector::self) + 1;
  const auto number = static_cast<std::uint32_t>(selector);
  return number < built_in ? nullptr : &world.tactics.selectors[SelectorRef{number - built_in}];
}

bool picks_enemies(const World& world, Selector selector) {
  const SelectorDef* own = definition_of(world, selector);
  return own ? !own->among_allies
             : selector != Selector::self && selector != Selector::most_hurt_ally;
}

}  // namespace yonder
