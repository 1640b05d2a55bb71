#include "sim/scene/overhearing.h"

#include <array>

namespace yonder::scene {

Details details_of(const Set& set, const HeardLine& line) {
  constexpr std::array importances{"chatter", "ordinary", "important"};
  const LineDef& definition = set.world.lines[line.line];
  const LineVariant& variant = definition.variants[line.variant];
  Language wanted = 0;
  for (const ActorRef actor : set.scene.actors.refs())
    if (set.ids[actor.index] == line.player) wanted = set.scene.actors[actor].language;

  Details details{{"line", definition.name},
                  {"text", variant.wording.fill_in(wanted, line.parameters)},
                  {"language", set.world.languages[variant.wording.nearest(wanted)]},
                  {"importance", importances.at(static_cast<std::size_t>(line.importance))},
                  {"cuts_in", line.cuts_in ? "true" : "false"}};
  if (!variant.cue.empty()) details.push_back({"cue", variant.cue});
  for (const auto& [name, value] : line.parameters) details.push_back({"{" + name + "}", value});
  return details;
}

}  // namespace yonder::scene
