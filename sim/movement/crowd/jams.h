// Avoidance alone wedges a dense crowd solid, since nobody ever steps back. In a jam walkers take
// an order: those behind leave room for those ahead, and one stream sweeps back another that bars
// it.
#pragma once

#include <span>
#include <vector>

#include "sim/movement/crowd/limits.h"
#include "sim/movement/crowd/proximity.h"
#include "sim/state/bodies.h"

namespace yonder::movement {

// The limits of a walker who is in a jam, in place of its courtesies.
void add_queuing(const Mover& self, std::span<const Neighbour> neighbours,
                 std::vector<Limit>& limits);

struct Sweep {
  const Mover* by = nullptr;     // who is held up
  const Mover* front = nullptr;  // that one, or one whom it has turned round
};

// Turns round those who stand against a walker that goes first, and those behind them in turn.
// `sweeps` is memory to work in.
void sweep_back(std::span<Mover> movers, Bodies& bodies, Proximity& proximity,
                std::vector<Sweep>& sweeps);

}  // namespace yonder::movement
