// Finds a mover's nearest neighbours. Movers are sorted into a grid of columns that wraps round at
// its edges, so its size follows their number and not the map's, and a row of it is one run of
// memory.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/movement/crowd/mover.h"

namespace yonder::movement {

constexpr std::size_t max_neighbours = 10;

class Proximity {
 public:
  // The movers must stay where they are in memory until the next call.
  void rebuild(std::span<const Mover> movers, bool flies);

  // Those that it could soon meet, the smallest gap first. They last until the next call.
  std::span<const Neighbour> around(const Mover& self);

 private:
  struct Pin {
    Vec3 position{};
    float radius_m = 0;
  };
  struct Candidate {
    float gap_m = 0;
    std::uint32_t mover = 0;
  };

  float lookout_m(const Mover& self) const;
  std::int32_t line_of(float metres) const;
  std::uint32_t cell_of(Vec3 position) const;
  void sift(const Mover& self, float lookout_m, std::uint32_t first_cell, std::uint32_t cells);
  void shortlist(Candidate candidate);

  std::span<const Mover> movers_;
  bool flies_ = false;
  float widest_m_ = 0;
  float fastest_m_per_s_ = 0;
  float cells_per_m_ = 0;
  std::uint32_t side_ = 0;             // a power of two
  std::vector<std::uint32_t> starts_;  // by cell, and one more: where its pins begin
  std::vector<Pin> pins_;
  std::vector<std::uint32_t> owners_;  // by pin
  std::size_t found_ = 0;
  std::array<Candidate, max_neighbours> nearest_;
  std::array<Neighbour, max_neighbours> neighbours_;
};

}  // namespace yonder::movement
