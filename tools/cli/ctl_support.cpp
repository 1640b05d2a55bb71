#include <fmt/core.h>

#include <algorithm>

#include "sim/core/text.h"
#include "sim/core/time.h"
#include "tools/cli/address_flag.h"
#include "tools/cli/ctl.h"

namespace yonder::cli::ctl {

std::string address_of(const Options& options) {
  return to_string(address_flag("--admin", options.admin));
}

void throw_unless_ok(const grpc::Status& status, const std::string& address) {
  switch (status.error_code()) {
    case grpc::StatusCode::OK: return;
    case grpc::StatusCode::INVALID_ARGUMENT: throw UsageError(status.error_message());
    case grpc::StatusCode::UNIMPLEMENTED:
      throw std::runtime_error(fmt::format("{} has no such call; is it the admin port?", address));
    case grpc::StatusCode::UNAVAILABLE:
      throw std::runtime_error(
          fmt::format("{} is unavailable: {}", address, status.error_message()));
    default: throw std::runtime_error(status.error_message());
  }
}

// Protobuf cannot carry broken UTF-8 as far as the server's own check.
std::string plain(std::string_view flag, const std::string& text) {
  if (!is_plain_text(text))
    throw UsageError(fmt::format("{} must be UTF-8 with no control characters", flag));
  return text;
}

// Ids pass 2^53, which many readers of JSON would round.
Json id_json(std::uint64_t id) {
  return id == 0 ? Json() : Json(std::to_string(id));
}

std::string or_dash(const std::string& text) {
  return text.empty() ? "-" : text;
}

std::string calendar_text(std::int64_t time_ms) {
  return to_string(GameTime{time_ms});
}

std::string format_table(const Table& rows) {
  const auto width_of = [](const std::string& text) -> std::size_t {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
  };
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows)
    for (std::size_t at = 0; at < row.size(); ++at)
      widths[at] = std::max(widths[at], width_of(row[at]));
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t at = 0; at + 1 < row.size(); ++at)
      text += row[at] + std::string(widths[at] - width_of(row[at]) + 2, ' ');
    text += row.back() + '\n';
  }
  return text;
}

}  // namespace yonder::cli::ctl
