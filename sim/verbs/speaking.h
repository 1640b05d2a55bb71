#pragma once

#include <map>
#include <string>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

using LineParameters = std::map<std::string, std::string, std::less<>>;

// Fills in each {parameter}. A value is never read for braces of its own, so a player's name stays
// text. Throws std::invalid_argument when one is missing.
std::string fill_in(const LineDef& line, const LineParameters& parameters);

// To every player within the radius.
void say(SectorState& state, const Body& speaker, LineRef line, const std::string& text,
         float radius_m);

}  // namespace yonder::verbs
