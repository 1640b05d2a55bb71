// What reaches a body by ear: its enemies' noises, and its friends' reports. Either tells where an
// enemy was, and starts no fight by itself.
#pragma once

#include <cstddef>
#include <vector>

#include "sim/state/events.h"
#include "sim/state/moment.h"
#include "sim/state/teamwork.h"

namespace yonder::senses {

constexpr std::size_t max_noises_per_tick = 256;

// Whether word of the other is of any concern to it.
bool is_enemy_of(const World& world, const Body& body, const Body& other);
// From how far off the body would hear a noise at that point. A wall between them halves it.
float earshot_m(const World& world, Space& space, const Body& body, Vec3 point, float loudness_m);
// Zero unless it is running.
float footsteps_of(const World& world, const Body& body);

// Spreads the tick's noises and footsteps, and the reports that are due. Returns those who have a
// new lead.
std::vector<BodyHandle> listen(const Moment& now, Spaces& spaces, const Neighbours& neighbours,
                               Bodies& bodies, std::vector<Noise>& noises, SenseWork& work);

}  // namespace yonder::senses
