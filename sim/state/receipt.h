// What a player is told of a durable change, once it is committed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/state/belongings.h"
#include "sim/state/posts.h"
#include "sim/state/quest_records.h"

namespace yonder {
namespace receipt {

struct Killed {
  static constexpr std::string_view kind = "killed";
  RecordId death;  // the ledger's row
  RecordId victim;
  std::string victim_name;
  static void fields(auto& self, auto& field) {
    field("death", self.death);
    field("victim", self.victim);
    field("victim_name", self.victim_name);
  }
};

struct Died {
  static constexpr std::string_view kind = "died";
  RecordId death;
  RecordId killer;  // may be none
  std::string cause;
  static void fields(auto& self, auto& field) {
    field("death", self.death);
    field("killer", self.killer);
    field("cause", self.cause);
  }
};

struct Crossed {
  static constexpr std::string_view kind = "crossed";
  std::string map;
  static void fields(auto& self, auto& field) { field("map", self.map); }
};

struct ItemsMoved {
  static constexpr std::string_view kind = "items_moved";
  std::string reason;  // as in the item ledger
  RecordId other;      // the container or the player on the other side; may be none
  std::vector<Stack> gained;
  std::vector<Stack> lost;
  static void fields(auto& self, auto& field) {
    field("reason", self.reason);
    field("other", self.other);
    field("gained", self.gained);
    field("lost", self.lost);
  }
};

struct Experience {
  static constexpr std::string_view kind = "experience";
  std::string reason;
  std::int64_t change = 0;  // below zero for a loss
  std::int64_t total = 0;
  std::int32_t level = 1;
  static void fields(auto& self, auto& field) {
    field("reason", self.reason);
    field("change", self.change);
    field("total", self.total);
    field("level", self.level);
  }
};

// A command of content's own has had its effect.
struct Performed {
  static constexpr std::string_view kind = "performed";
  std::string command;
  std::string reply;  // may be empty
  static void fields(auto& self, auto& field) {
    field("command", self.command);
    field("reply", self.reply);
  }
};

struct Uncovered {
  static constexpr std::string_view kind = "uncovered";
  Secret secret;
  static void fields(auto& self, auto& field) { field("secret", self.secret); }
};

struct QuestChanged {
  static constexpr std::string_view kind = "quest_changed";
  std::string quest;
  QuestChange change = QuestChange::began;
  std::string name;  // of the stage, the objective, the clue or the ending
  static void fields(auto& self, auto& field) {
    field("quest", self.quest);
    field("change", self.change);
    field("name", self.name);
  }
};

using Event =
    std::variant<Killed, Died, Crossed, ItemsMoved, Experience, Performed, Uncovered, QuestChanged>;

}  // namespace receipt

struct Receipt {
  std::int64_t number = 0;  // 1, 2, 3 and so on for each player
  GameTime at;
  std::int64_t command = 0;  // the id of the player's command that caused it, if it had one
  receipt::Event event;

  static void fields(auto& self, auto& field) {
    field("number", self.number);
    field("at", self.at);
    field("command", self.command);
    field("event", self.event);
  }
};

}  // namespace yonder
