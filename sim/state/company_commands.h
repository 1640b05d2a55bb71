#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/core/ids.h"

namespace yonder {

enum class Channel : std::uint8_t { say, whisper, party, sector };

namespace command {

constexpr std::size_t max_chat_bytes = 512;

struct Chat {
  static constexpr std::string_view kind = "chat";
  Channel channel = Channel::say;
  RecordId to;  // of a whisper
  std::string text;
  static void fields(auto& self, auto& field) {
    field("channel", self.channel);
    field("to", self.to);
    field("text", self.text);
  }
};

// The gateway has seen that the player exists.
struct Invite {
  static constexpr std::string_view kind = "invite";
  RecordId player;
  static void fields(auto& self, auto& field) { field("player", self.player); }
};

struct AnswerInvitation {
  static constexpr std::string_view kind = "answer_invitation";
  bool accept = false;
  static void fields(auto& self, auto& field) { field("accept", self.accept); }
};

struct LeaveParty {
  static constexpr std::string_view kind = "leave_party";
};

struct Expel {
  static constexpr std::string_view kind = "expel";
  RecordId player;
  static void fields(auto& self, auto& field) { field("player", self.player); }
};

struct Promote {
  static constexpr std::string_view kind = "promote";
  RecordId player;
  static void fields(auto& self, auto& field) { field("player", self.player); }
};

}  // namespace command
}  // namespace yonder
