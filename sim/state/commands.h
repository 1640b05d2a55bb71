// What a player can ask for. A command says what the player means to do, and never what happened.
#pragma once

#include <cstdint>
#include <variant>

#include "sim/state/definitions.h"

namespace yonder {

// A player whose gateway sends nothing for this long is logged out.
constexpr Tick player_grace_ticks = 15 * ticks_per_second;
// With this many receipts unacknowledged, a player may do nothing else until they are.
constexpr std::size_t max_unacknowledged_receipts = 256;

namespace command {

// Runs there by the shortest path.
struct MoveTo {
  Vec3 goal{};
};
// Runs that way until told otherwise, sliding along walls. Only the direction counts.
struct Steer {
  Vec3 direction{};
};
struct Stop {};
struct UseSkill {
  SkillRef skill;
  RecordId target;
};
struct UsePortal {
  PortalRef portal;
};
struct Respawn {};
struct Acknowledge {
  std::int64_t receipt = 0;  // and all before it
};
// These two come from the gateway itself.
struct KeepAlive {};
struct Logout {};

using Action =
    std::variant<MoveTo, Steer, Stop, UseSkill, UsePortal, Respawn, Acknowledge, KeepAlive, Logout>;

}  // namespace command

struct Command {
  RecordId player;
  std::int64_t login = 0;
  std::uint64_t sequence = 0;  // the client's; zero on the gateway's own, which get no answer
  command::Action action;
};

// How close to a portal's region or entry a body must stand to pass through.
constexpr float portal_reach_m = 1.5F;

}  // namespace yonder
