// What a gateway has counted since it started.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace yonder {

struct GatewayFigures {
  // These two are of the moment. The second counts each login until its logout is seen through.
  std::uint64_t open_streams = 0;
  std::uint64_t logged_in = 0;

  std::uint64_t streams_opened = 0;
  std::uint64_t messages_received = 0;
  std::uint64_t bytes_received = 0;
  std::uint64_t messages_sent = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t reads_delayed = 0;  // because the client sent too much, or joined too often

  // By names in lower case, each of which is always there. A stream that was not ended is `broken`.
  std::map<std::string, std::uint64_t> refusals;
  std::map<std::string, std::uint64_t> endings;
};

}  // namespace yonder
