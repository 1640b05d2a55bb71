// Every bound of an HTTP listener. docs/web.md says what happens at each.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace yonder::http {

struct Limits {
  std::size_t waiting = 0;  // connections that are not engaged
  std::size_t engaged = 0;
  std::size_t body_bytes = 0;
};

constexpr std::uint32_t max_header_bytes = 16 * 1024;
constexpr std::chrono::seconds time_for_first_request{10};
constexpr std::chrono::seconds time_for_next_request{60};
// Longer than the gateway's own, which tells a player why.
constexpr std::chrono::seconds time_to_take_a_write{35};
constexpr std::chrono::seconds time_to_part{5};
constexpr std::chrono::seconds time_of_silence{40};  // on a WebSocket, with a ping half way
constexpr int max_control_frames_per_second = 10;

}  // namespace yonder::http
