// The server's log. A message may quote anything that a user sent, so it is made safe here, once:
// whatever its bytes, it comes out as one line with no control characters.
#pragma once

#include <spdlog/common.h>
#include <spdlog/formatter.h>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace yonder {

enum class LogFormat : std::uint8_t { text, json };

constexpr std::size_t max_logged_bytes = 8192;  // of one message; the rest is cut

std::unique_ptr<spdlog::formatter> make_log_formatter(LogFormat format);

// Sends the program's lines to standard error, with those of gRPC and protobuf. Call it once,
// before starting any other thread.
void start_logging(LogFormat format, spdlog::level::level_enum level);

}  // namespace yonder
