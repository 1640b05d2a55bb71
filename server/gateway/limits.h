// Every bound of a gateway. docs/protocol.md says what happens at each.
#pragma once

#include <chrono>
#include <cstddef>

namespace yonder {

struct GatewayLimits {
  std::size_t streams = 10'000;
  std::size_t message_bytes = 4096;
  int commands_per_second = 60;
  int command_burst = 120;
  std::size_t answers_owed = 64;    // at this many, the stream is not read
  std::size_t entity_bytes = 1200;  // in one update
  std::size_t strikes_waiting = 128;
  std::size_t lines_waiting = 32;
  std::size_t chat_waiting = 128;

  std::chrono::seconds time_to_join{10};    // from opening to the Join
  std::chrono::seconds time_to_log_in{30};  // from the Join to its commit
  std::chrono::seconds time_to_arrive{60};  // in no sector
  std::chrono::seconds time_to_read{30};    // for one write to go through
  std::chrono::seconds time_to_hold{2};     // commands, while a gate or a move takes its course
  std::chrono::seconds time_to_answer{2};   // for what is owed, once the gateway ends all streams
};

}  // namespace yonder
