// A best-first walk over the squares of an influence map, from each to those of its eight
// neighbours that a body could step to. It spreads marks, and finds ways round them.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

#include "sim/state/influence.h"

namespace yonder::tactics {

class SquareWalk {
 public:
  struct Step {
    Square square;
    Vec3 point{};  // the ground nearest its middle, or the start
    float cost = 0;
    std::size_t from = 0;  // the start's is itself
  };
  // Of a straight step; it may be infinite.
  using Cost = std::function<float(Vec3 from, Vec3 to)>;

  // With a goal it heads that way, and then no step may cost less than its length.
  SquareWalk(Space& space, const InfluenceMap& map, AreaMask areas, Vec3 start, Cost cost,
             std::optional<Vec3> goal = {});

  // The cheapest square that it has not yet been to. Nothing when there is none.
  std::optional<Step> next();
  // From the start.
  std::vector<Vec3> way_to(const Step& step) const;

 private:
  void reach(std::size_t from, Square square);
  // Zero until it is set.
  std::uint32_t& best_to(Square square);

  Space& space_;
  const InfluenceMap& map_;
  AreaMask areas_;
  Cost cost_;
  std::optional<Vec3> goal_;
  std::vector<Step> steps_;
  // The best step to each square, from one. Few walks are wider than the window, which wraps round
  // and is far quicker than the map.
  static constexpr std::uint32_t window_side = 32;
  std::array<std::uint32_t, std::size_t{window_side} * window_side> window_{};
  absl::flat_hash_map<Square, std::uint32_t> overflow_;
  using Open = std::pair<float, std::size_t>;
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open_;
};

bool can_step(Space& space, Vec3 from, Vec3 to, AreaMask areas);

}  // namespace yonder::tactics
