#include "sim/verbs/speaking.h"

#include <fmt/core.h>

#include <stdexcept>

#include "sim/far/presence.h"

namespace yonder::verbs {

std::string fill_in(const LineDef& line, const LineParameters& parameters) {
  std::string text;
  std::string_view rest = line.text;
  for (;;) {
    const std::size_t open = rest.find('{');
    const std::size_t close = rest.find('}', open);
    if (close == std::string_view::npos) return text.append(rest);
    const std::string_view name = rest.substr(open + 1, close - open - 1);
    const auto value = parameters.find(name);
    if (value == parameters.end())
      throw std::invalid_argument(fmt::format("line '{}' needs a value for '{}'", line.name, name));
    text.append(rest.substr(0, open)).append(value->second);
    rest.remove_prefix(close + 1);
  }
}

void say(SectorState& state, const Body& speaker, LineRef line, const std::string& text,
         float radius_m) {
  const std::string name(far::name_of(state, speaker.id));
  state.neighbours.for_each_within(
      state.now.world.atlas, state.bodies, speaker.location, radius_m, [&](const Body& listener) {
        if (listener.is_player())
          state.frame.lines.push_back({listener.id, speaker.id, name, line, text});
      });
}

}  // namespace yonder::verbs
