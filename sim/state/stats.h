// The numbers that describe a fighter. The rules read a few of them; content adds its own, and
// gives those a meaning in its formulas.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "sim/state/refs.h"

namespace yonder {

struct World;

constexpr std::size_t max_stats = 24;

struct StatDef {
  std::string name;
  float fallback = 0;  // for a kind that does not give it
};

// Every world's first stats.
namespace stat {
constexpr StatRef health{0};
constexpr StatRef damage{1};
constexpr StatRef energy{2};  // pays for skills
constexpr StatRef shield{3};
constexpr StatRef speed{4};  // times the kind's walk and run
constexpr StatRef haste{5};  // divides cast times and cooldowns
}  // namespace stat

struct Stats {
  std::array<float, max_stats> values{100, 5, 0, 0, 1, 1};

  float operator[](StatRef stat) const { return values.at(stat.index); }
  float& operator[](StatRef stat) { return values.at(stat.index); }
  bool operator==(const Stats&) const = default;
};

// All additions count first, and then the sum of the fractions.
struct Modifier {
  StatRef stat;
  float add = 0;
  float fraction = 0;  // 0.1 is a tenth more
};

// Of a kind at a level, under the modifiers of what it wears and of its statuses.
Stats stats_of(const World& world, KindRef kind, std::int32_t level,
               std::span<const Modifier> modifiers = {});

}  // namespace yonder
