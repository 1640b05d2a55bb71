// A player's mind, good enough to put load on a world that it has never seen. It knows only the
// picture. It hunts for a while on each map, and then leaves by a portal; whatever it cannot reach
// or hurt, it shuns.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "sim/core/random.h"
#include "tools/client/picture.h"

namespace yonder::bots {

// Since the bot began.
using Elapsed = std::chrono::milliseconds;

class Bot {
 public:
  explicit Bot(std::uint64_t seed) : random_{seed} {}

  // At most one command at a time: ask again once it is answered, with the reason if it was
  // refused.
  std::optional<v1::Command> decide(const client::Picture& picture, Elapsed now,
                                    v1::RefusalReason last_refusal);

 private:
  using Decision = std::optional<v1::Command>;

  // One thing to reach: a target, a portal, or else just a point.
  struct Errand {
    std::uint64_t target = 0;
    std::uint32_t portal = 0;
    Vec3 point{};
    bool must_close_in = false;  // something was in the way
    std::optional<Vec3> ordered;
    Elapsed ordered_at{};
    Elapsed give_up_at{};
    Vec3 last_position{};
    Elapsed stirred_at{};
  };

  void arrive(const client::Picture& picture, Elapsed now);
  void learn(v1::RefusalReason refusal);
  void give_up();
  Decision rise(const client::Picture& picture, Elapsed now);

  Errand choose(const client::Picture& picture, Elapsed now);
  const v1::Entity* choose_target(const client::Picture& picture) const;
  const v1::Portal* choose_portal(const client::Picture& picture);
  Vec3 choose_point(const client::Picture& picture);

  Decision fight(const client::Picture& picture, Elapsed now);
  Decision travel(const client::Picture& picture, Elapsed now);
  Decision explore(const client::Picture& picture, Elapsed now);
  Decision approach(const client::Picture& picture, Vec3 goal, Elapsed now);

  Random random_;
  std::string map_;
  Elapsed leave_at_{};
  std::set<std::uint64_t> shunned_targets_;
  std::set<std::uint32_t> shunned_portals_;
  std::optional<Errand> errand_;
  std::map<std::uint32_t, Elapsed> skill_ready_at_;
  std::optional<std::int64_t> died_at_ms_;  // on the calendar
  Elapsed idle_until_{};
};

}  // namespace yonder::bots
