// What a bot's activities have to go on. None of them knows any content by name.
#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <vector>

#include "sim/core/random.h"
#include "tools/client/commands.h"
#include "tools/client/picture.h"

namespace yonder::bots {

// Since the bot began.
using Elapsed = std::chrono::milliseconds;
using Decision = std::optional<v1::Command>;

// The picture is a little old, so a bot goes a little closer than it must.
constexpr float range_used = 0.85F;

struct Mind {
  Random random;
  std::int64_t arrivals = 0;        // on a map
  Elapsed leave_at{};               // the present map
  std::set<std::uint64_t> shunned;  // entities that it is done with, until it comes here again
};

struct Turn {
  const client::Picture& picture;
  Elapsed now;
  Mind& mind;

  float distance_to(const v1::Entity& entity) const;
  // Of full health.
  float health_share() const;
  // Items that it holds and does not wear, money left out.
  std::vector<std::uint32_t> spare_items() const;
  std::vector<const v1::Entity*> players_within(float range_m) const;

  Elapsed any_time(Elapsed shortest, Elapsed longest) const {
    return Elapsed(mind.random.between(shortest.count(), longest.count()));
  }
  bool one_in(std::uint64_t odds) const { return mind.random.below(odds) == 0; }
  // The list must not be empty.
  auto any_of(const auto& list) const {
    return *std::next(list.begin(), static_cast<int>(mind.random.below(list.size())));
  }
};

// Lets something happen now and then. The first time comes after a wait too.
class Pace {
 public:
  Pace(Elapsed shortest, Elapsed longest) : shortest_(shortest), longest_(longest) {}
  bool due(const Turn& turn);

 private:
  Elapsed shortest_;
  Elapsed longest_;
  std::optional<Elapsed> next_;
};

}  // namespace yonder::bots
