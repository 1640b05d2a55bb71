// What operators mail. Each order has the id of the Act that is to answer it. Content is named by
// text, so that an order which content has outrun is refused, and not parked.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/geometry.h"
#include "sim/state/belongings.h"
#include "sim/state/posts.h"
#include "sim/state/scenario_records.h"

namespace yonder {

constexpr std::int32_t max_spawned_at_once = 100;
constexpr std::int32_t max_spawned_in_sector = 1000;  // alive
constexpr std::int32_t max_newcomers_at_once = 100;
constexpr std::int32_t max_pinned_cells = 256;  // in a sector

// To anyone.
struct KillOrder {
  static constexpr std::string_view kind = "kill_order";
  RecordId act;
  std::string cause;
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("cause", self.cause);
  }
};

struct GraphArgument {
  std::string name;
  std::string value;  // as content writes it
  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("value", self.value);
  }
};

// To someone whose brain is running.
struct InterruptOrder {
  static constexpr std::string_view kind = "interrupt_order";
  RecordId act;
  std::string graph;
  std::vector<GraphArgument> arguments;
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("graph", self.graph);
    field("arguments", self.arguments);
  }
};

struct SignalOrder {
  static constexpr std::string_view kind = "signal_order";
  RecordId act;
  std::string signal;
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("signal", self.signal);
  }
};

// To an event.
struct StartOrder {
  static constexpr std::string_view kind = "start_order";
  RecordId act;
  static void fields(auto& self, auto& field) { field("act", self.act); }
};

// To a person or a monster.
struct AttachOrder {
  static constexpr std::string_view kind = "attach_order";
  RecordId act;
  std::string scenario;
  bool attach = true;
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("scenario", self.scenario);
    field("attach", self.attach);
  }
};

// A place, or else the ground within a radius of a point on a map.
struct Site {
  std::string place;
  std::string map;
  Vec3 position{};
  float radius_m = 0;
  static void fields(auto& self, auto& field) {
    field("place", self.place);
    field("map", self.map);
    field("position", self.position);
    field("radius_m", self.radius_m);
  }
};

// To the site's sector.
struct SpawnOrder {
  static constexpr std::string_view kind = "spawn_order";
  RecordId act;
  std::string monster_kind;
  std::int32_t count = 1;
  Site site;
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("monster_kind", self.monster_kind);
    field("count", self.count);
    field("site", self.site);
  }
};

// To a player or a monster.
struct ReviveOrder {
  static constexpr std::string_view kind = "revive_order";
  RecordId act;
  static void fields(auto& self, auto& field) { field("act", self.act); }
};

// To a player or a person.
struct TeleportOrder {
  static constexpr std::string_view kind = "teleport_order";
  RecordId act;
  Site site;
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("site", self.site);
  }
};

// To a player.
struct KickOrder {
  static constexpr std::string_view kind = "kick_order";
  RecordId act;
  std::string reason;
  bool banned = false;
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("reason", self.reason);
    field("banned", self.banned);
  }
};

// To a player.
struct MuteOrder {
  static constexpr std::string_view kind = "mute_order";
  RecordId act;
  std::int64_t real_ms = 0;  // zero ends it
  std::string reason;
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("real_ms", self.real_ms);
    field("reason", self.reason);
  }
};

// To a player.
struct GrantOrder {
  static constexpr std::string_view kind = "grant_order";
  RecordId act;
  std::vector<Stack> stacks;  // of different items
  std::string source;
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("stacks", self.stacks);
    field("source", self.source);
  }
};

// To a sector.
struct AnnounceOrder {
  static constexpr std::string_view kind = "announce_order";
  RecordId act;
  RecordId announcement;  // the same in each sector that is told
  std::string text;
  bool everywhere = false;
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("announcement", self.announcement);
    field("text", self.text);
    field("everywhere", self.everywhere);
  }
};

// To a person: to take up a membership, or to give up any role.
struct RoleOrder {
  static constexpr std::string_view kind = "role_order";
  RecordId act;
  std::string role;
  bool assign = true;
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("role", self.role);
    field("assign", self.assign);
  }
};

// To the role's home sector, which passes it on to the person as a Nomination.
struct AppointOrder {
  static constexpr std::string_view kind = "appoint_order";
  RecordId act;
  std::string role;
  RecordId person;
  RecordId post;  // none for whichever suits
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("role", self.role);
    field("person", self.person);
    field("post", self.post);
  }
};

// From a post to the person whom an operator has chosen. It is no order, since a post waits on it
// too, and so it must never be turned away.
struct Nomination {
  static constexpr std::string_view kind = "nomination";
  RecordId answer;  // the Act
  Appointment appointment;
  static void fields(auto& self, auto& field) {
    field("answer", self.answer);
    field("appointment", self.appointment);
  }
};

// To a pool.
struct RefillOrder {
  static constexpr std::string_view kind = "refill_order";
  RecordId act;
  static void fields(auto& self, auto& field) { field("act", self.act); }
};

// To a sector.
struct LimitOrder {
  static constexpr std::string_view kind = "limit_order";
  RecordId act;
  std::string scenario;
  bool reset = false;  // first
  ChangedLimits limits;
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("scenario", self.scenario);
    field("reset", self.reset);
    field("limits", self.limits);
  }
};

// To the site's sector.
struct PinOrder {
  static constexpr std::string_view kind = "pin_order";
  RecordId act;
  Site site;
  std::int64_t real_ms = 0;  // zero frees them
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("site", self.site);
    field("real_ms", self.real_ms);
  }
};

// To any one sector, which tells the rest.
struct FlagOrder {
  static constexpr std::string_view kind = "flag_order";
  RecordId act;
  std::string flag;
  std::string value;  // as content writes it; empty resets it
  static void fields(auto& self, auto& field) {
    field("act", self.act);
    field("flag", self.flag);
    field("value", self.value);
  }
};

}  // namespace yonder
