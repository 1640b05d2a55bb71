// Every bound of a gateway. docs/protocol.md says what happens at each.
#pragma once

#include <chrono>
#include <cstddef>

namespace yonder {

struct GatewayLimits {
  std::size_t streams = 10'000;
  std::size_t spare_streams = 8;  // for an account, beyond one for each character that it may have
  int joins_per_second = 2;       // by an account; beyond that, its Joins wait to be read
  std::size_t message_bytes = 4096;
  int commands_per_second = 60;
  int command_burst = 120;
  int reads_per_command = 2;        // beyond this many times those two, the stream is not read
  std::size_t answers_owed = 64;    // at this many, the stream is not read
  std::size_t entity_bytes = 1200;  // in one update
  std::size_t strikes_waiting = 128;
  std::size_t lines_waiting = 32;
  std::size_t chat_waiting = 128;
  std::size_t announcements_waiting = 16;
  std::size_t retired_ids = 100'000;  // beyond this, a reload ends every stream and numbers afresh

  std::chrono::seconds time_to_join{10};    // from opening to the Join
  std::chrono::seconds time_to_log_in{30};  // from the Join to its commit
  std::chrono::seconds time_to_arrive{60};  // in no sector
  std::chrono::seconds time_to_read{30};    // for one write to go through
  std::chrono::seconds time_to_hold{2};     // commands, while a gate or a move takes its course
  std::chrono::seconds time_to_answer{2};   // for what is owed, once the gateway ends all streams
  std::chrono::seconds time_to_agree{10};   // for its content and a shard's, about a character
};

}  // namespace yonder
