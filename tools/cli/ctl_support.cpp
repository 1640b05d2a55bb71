#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "server/security/tokens.h"
#include "sim/core/text.h"
#include "sim/core/time.h"
#include "tools/cli/address_flag.h"
#include "tools/cli/ctl.h"

namespace yonder::cli::ctl {
namespace {

constexpr std::chrono::minutes life_of_own_token{5};

// Empty with no token and no keys, which will do for a server under --dev.
std::string token_of(const Access& access) {
  using namespace security;
  if (!access.token_file.empty()) return read_secret_file(access.token_file);
  if (access.client.keys.empty()) {
    if (std::string token = given_or_variable({}, "YONDER_TOKEN"); !token.empty()) return token;
  }
  const std::string folder = keys_folder_of(access.client);
  if (folder.empty()) return {};
  return sign_token(read_signing_key(folder, Purpose::admin),
                    {.subject = "ctl", .audience = admin_audience, .role = "operator"},
                    std::chrono::system_clock::now() + life_of_own_token);
}

}  // namespace

void add_access_flags(CommandLine command, Access& access) {
  command
      .text("--admin", access.admin,
            "The server's admin address [$YONDER_ADMIN, or 127.0.0.1:7401]")
      .text("--token-file", access.token_file,
            "A file with an admin token [$YONDER_TOKEN, the token itself]");
  add_client_flags(command, access.client);
}

std::string address_of(const Options& options) {
  return server_address("--admin", options.access.admin, "YONDER_ADMIN", EdgeAddresses{}.admin);
}

std::shared_ptr<grpc::ChannelInterface> channel_to(const Options& options) {
  return client::open_channel(address_of(options),
                              tls_of(options.access.client, security::Port::admin));
}

void prepare(const Options& options, grpc::ClientContext& context) {
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(options.timeout_s));
  const std::string token = token_of(options.access);
  // gRPC would abort on it.
  if (!std::ranges::all_of(token, absl::ascii_isgraph))
    throw UsageError("the token must be one line of printable ASCII, with no blanks");
  client::present_token(token, context);
}

void throw_unless_ok(const grpc::Status& status, const std::string& address) {
  switch (status.error_code()) {
    case grpc::StatusCode::OK: return;
    case grpc::StatusCode::INVALID_ARGUMENT: throw UsageError(status.error_message());
    case grpc::StatusCode::UNAUTHENTICATED:
      throw std::runtime_error(fmt::format("{}; ctl takes --token-file, YONDER_TOKEN or --keys",
                                           status.error_message()));
    case grpc::StatusCode::UNIMPLEMENTED:
      throw std::runtime_error(fmt::format("{} has no such call; is it the admin port?", address));
    case grpc::StatusCode::UNAVAILABLE:
      throw std::runtime_error(fmt::format(
          "{} is unavailable: {}{}", address, status.error_message(),
          status.error_message().ends_with("Socket closed") ? "; does it need --tls?" : ""));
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
