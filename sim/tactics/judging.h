// The pipeline behind selectors and point queries. Cheap filters come first, then the scores, and a
// filter that needs a search is tried only on those who would otherwise win.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim/state/mind.h"

namespace yonder::tactics {

constexpr std::size_t max_searches_per_choice = 8;
constexpr std::int64_t sight_line_steps = 4;  // a candidate is one step, like a node of a search

enum class Verdict : std::uint8_t {
  chosen,
  outscored,  // or not drawn
  filtered,
  untried,  // the searches ran out before its turn
  wrong_sense,
  no_ground,
  out_of_bounds,
  reserved,
  no_cover,
};

// Somebody in memory, or a point.
struct Prospect {
  const Percept* other = nullptr;
  Vec3 point{};
  Verdict verdict = Verdict::outscored;  // which it must be, to be judged
  std::size_t filter = 0;                // that it failed
  float score = 0;
};

// What the facts `other.*` and `point.*` read.
struct Judge : Mind {
  const Prospect* prospect = nullptr;
  std::span<const HeldPoint> reserved;
  mutable std::int64_t steps = 0;  // that its facts have cost
};

// Gives each its verdict. Returns the positions of the chosen, the best first.
std::vector<std::size_t> judge(Judge& mind, const Judging& judging,
                               std::vector<Prospect>& prospects, Random& random);

// One run of a selector or a point query, for operators. No rule reads it.
struct Ranking {
  struct Entry {
    BodyHandle who;  // nobody for a point
    Vec3 point{};
    Verdict verdict = Verdict::chosen;
    std::size_t filter = 0;
    float score = 0;
    std::vector<float> terms;  // in the order of the scores; empty if it got no score
  };

  Tick tick = 0;
  SelectorRef selector;  // it has one of these two
  PointQueryRef query;
  std::string problem;  // why there was nothing to judge; usually empty
  std::vector<Entry> entries;
};

std::vector<Ranking::Entry> explain(Judge mind, const Judging& judging,
                                    std::span<const Prospect> prospects);

}  // namespace yonder::tactics
