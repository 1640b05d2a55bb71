// Moves the bodies whose kinds are vehicles. They take the same intents as any other body, and
// carry them out as well as their limits allow.
#pragma once

#include <vector>

#include "sim/state/body.h"
#include "sim/state/events.h"
#include "sim/state/spaces.h"
#include "sim/state/world.h"

namespace yonder::movement {

// By one tick.
void drive_vehicles(const World& world, Spaces& spaces, std::vector<Body*> vehicles,
                    Events& events);

}  // namespace yonder::movement
