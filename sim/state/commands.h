// What a player can ask for. A command says what the player means to do, and never what happened.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "sim/state/companion_commands.h"
#include "sim/state/company_commands.h"
#include "sim/state/definitions.h"
#include "sim/state/item_commands.h"
#include "sim/state/knowledge.h"

namespace yonder {

// A player whose gateway sends nothing for this long is logged out.
constexpr Tick player_grace_ticks = 15 * ticks_per_second;
// With this many receipts unacknowledged, a player may do nothing else until they are.
constexpr std::size_t max_unacknowledged_receipts = 256;

// How far ahead of the sector a command's tick may be.
constexpr Tick max_lead_ticks = ticks_per_second / 2;

namespace command {

// Runs there by the shortest path.
struct MoveTo {
  static constexpr std::string_view kind = "move_to";
  Vec3 goal{};
  bool walk = false;
  static void fields(auto& self, auto& field) {
    field("goal", self.goal);
    field("walk", self.walk);
  }
};

// Runs that way until told otherwise, sliding along walls. Only the direction counts.
struct Steer {
  static constexpr std::string_view kind = "steer";
  Vec3 direction{};
  bool walk = false;
  static void fields(auto& self, auto& field) {
    field("direction", self.direction);
    field("walk", self.walk);
  }
};

struct Stop {
  static constexpr std::string_view kind = "stop";
};

struct UseSkill {
  static constexpr std::string_view kind = "use_skill";
  SkillRef skill;
  RecordId target;
  static void fields(auto& self, auto& field) {
    field("skill", self.skill);
    field("target", self.target);
  }
};

struct UsePortal {
  static constexpr std::string_view kind = "use_portal";
  PortalRef portal;
  static void fields(auto& self, auto& field) { field("portal", self.portal); }
};

struct Respawn {
  static constexpr std::string_view kind = "respawn";
};

struct Acknowledge {
  static constexpr std::string_view kind = "acknowledge";
  std::int64_t receipt = 0;  // and all before it
  static void fields(auto& self, auto& field) { field("receipt", self.receipt); }
};

// To an NPC or the keeper of a shop, or else to whoever holds a role hereabouts.
struct Talk {
  static constexpr std::string_view kind = "talk";
  RecordId target;
  std::string role;
  static void fields(auto& self, auto& field) {
    field("target", self.target);
    field("role", self.role);
  }
};

struct Reply {
  static constexpr std::string_view kind = "reply";
  std::int64_t question = 0;
  std::string answer;
  static void fields(auto& self, auto& field) {
    field("question", self.question);
    field("answer", self.answer);
  }
};

// Asks a person what they know.
struct Inquire {
  static constexpr std::string_view kind = "inquire";
  RecordId target;
  Inquiry about = Inquiry::news;
  GameTime time;
  static void fields(auto& self, auto& field) {
    field("target", self.target);
    field("about", self.about);
    field("time", self.time);
  }
};

struct AbandonQuest {
  static constexpr std::string_view kind = "abandon_quest";
  std::string quest;
  static void fields(auto& self, auto& field) { field("quest", self.quest); }
};

// One that content defines.
struct Custom {
  static constexpr std::string_view kind = "custom";
  CommandRef command;
  std::vector<NamedDatum> arguments;
  static void fields(auto& self, auto& field) {
    field("command", self.command);
    field("arguments", self.arguments);
  }
};

// These two come from the gateway itself.
struct KeepAlive {
  static constexpr std::string_view kind = "keep_alive";
};

struct Logout {
  static constexpr std::string_view kind = "logout";
};

using Action = std::variant<MoveTo, Steer, Stop, UseSkill, UsePortal, Respawn, Acknowledge,
                            KeepAlive, Logout, Open, Take, Put, Drop, UseItem, Equip, Unequip, Buy,
                            Sell, ProposeTrade, OfferInTrade, AcceptTrade, CancelTrade, Chat,
                            Invite, AnswerInvitation, LeaveParty, Expel, Promote, Custom, Talk,
                            Reply, Inquire, AbandonQuest, Recruit, Dismiss, Instruct>;

}  // namespace command

struct Command {
  RecordId player;
  std::int64_t login = 0;
  std::uint64_t sequence = 0;  // the client's; zero on the gateway's own, which get no answer
  command::Action action;
  std::int64_t id = 0;  // refused unless above that of the last one accepted; zero is none
  Tick at_tick = 0;     // it waits for this tick, within a bound; zero is at once

  static void fields(auto& self, auto& field) {
    field("player", self.player);
    field("login", self.login);
    field("sequence", self.sequence);
    field("action", self.action);
    field("id", self.id);
    field("at_tick", self.at_tick);
  }
};

}  // namespace yonder
