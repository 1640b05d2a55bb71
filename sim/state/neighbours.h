// Bodies by cell, as they stood when it was last rebuilt. Each has a pin there, which is small
// enough that a search can pass over most bodies without reading them.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <vector>

#include "sim/state/bodies.h"
#include "sim/state/cell_key.h"

namespace yonder {

struct World;

// A rough idea of who a body is. Factions may share a bit, which costs a search only time.
using Marks = std::uint32_t;

namespace mark {
constexpr Marks any = ~Marks{0};
constexpr Marks wanted = Marks{1} << 31;
constexpr Marks banded = Marks{1} << 30;  // it has a summoner or a pack
constexpr Marks of(FactionRef faction) {
  return Marks{1} << faction.index % 30;
}
}  // namespace mark

class Neighbours {
 public:
  void rebuild(const World& world, const Bodies& bodies);

  // In a fixed order. Distances are today's, and bodies that have gone since are passed over.
  void for_each_within(const Atlas& atlas, auto& bodies, Location centre, float range_m,
                       auto&& visit) const {
    for_pins_around(atlas, centre, range_m, mark::any, [&](const Pin& pin) {
      auto* body = bodies.find(pin.who);
      if (body && body->location.map == centre.map &&
          within(body->location.position, centre.position, range_m))
        visit(*body);
    });
  }

  // The same but quicker, for those who have any of the marks. Nobody may have moved or gone.
  void for_each_pinned(const Atlas& atlas, auto& bodies, Location centre, float range_m,
                       Marks marks, auto&& visit) const {
    for_pins_around(atlas, centre, range_m, marks, [&](const Pin& pin) {
      if ((pin.marks & marks) != 0 && within(pin.position, centre.position, range_m))
        visit(*bodies.find(pin.who));
    });
  }

 private:
  struct Pin {
    Vec3 position{};
    Marks marks = 0;
    BodyHandle who;
  };
  struct Cell {
    CellKey key;
    Marks marks = 0;  // of all its pins
    std::vector<Pin> pins;
  };

  void for_pins_around(const Atlas& atlas, Location centre, float range_m, Marks marks,
                       auto&& visit) const {
    for_cells_around(atlas, centre, range_m, [&](CellKey key) {
      const auto found = numbers_.find(key);
      if (found == numbers_.end() || (cells_[found->second].marks & marks) == 0) return;
      for (const Pin& pin : cells_[found->second].pins) visit(pin);
    });
  }
  Cell& cell_for(std::size_t body, CellKey key);

  std::vector<Cell> cells_;
  absl::flat_hash_map<CellKey, std::uint32_t> numbers_;  // in cells_
  std::vector<std::uint32_t> last_cells_;                // by a body's index; only a guess
};

}  // namespace yonder
