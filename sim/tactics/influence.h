// Each side has an influence map for each map. Its members write what they feel and see on it, that
// spreads over the ground as far as one could walk, and it fades.
#pragma once

#include <cstddef>

#include "sim/state/events.h"
#include "sim/state/mind.h"

namespace yonder::tactics {

constexpr std::size_t max_marks_per_tick = 32;
constexpr std::size_t max_strengths_per_second = 256;

// By the map of the mind's own side.
Influence influence_at(const Mind& mind, Vec3 point);

// A victim marks where its attacker stands and, if that is not at arm's length, where it was hit.
void mark_dangers(const Moment& now, Spaces& spaces, const Bodies& bodies, const Events& events,
                  InfluenceMaps& maps);

// Once a second: fades everything, and adds the strength of those who fight and of whom they see.
void survey_strengths(const Moment& now, Spaces& spaces, const Bodies& bodies, InfluenceMaps& maps);

}  // namespace yonder::tactics
