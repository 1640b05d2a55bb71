// How `yonder ctl` reaches a server.
#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "server/security/tokens.h"
#include "tools/cli/address_flag.h"
#include "tools/cli/ctl.h"
#include "yonder/v1/admin_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

constexpr std::chrono::minutes life_of_own_token{5};
constexpr std::chrono::seconds usual_timeout{120};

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

std::string address_of(const Options& options) {
  return server_address("--admin", options.access.admin, "YONDER_ADMIN", EdgeAddresses{}.admin);
}

}  // namespace

std::shared_ptr<grpc::ChannelInterface> channel_to(const Options& options) {
  return client::open_channel(address_of(options),
                              tls_of(options.access.client, security::Port::admin));
}

void prepare(const Options& options, grpc::ClientContext& context, CallSort sort) {
  const auto now = std::chrono::system_clock::now();
  if (options.timeout_s != 0)
    context.set_deadline(now + std::chrono::seconds(options.timeout_s));
  else if (sort == CallSort::unary)
    context.set_deadline(now + usual_timeout);
  const std::string token = token_of(options.access);
  // gRPC would abort on it.
  if (!std::ranges::all_of(token, absl::ascii_isgraph))
    throw UsageError("the token must be one line of printable ASCII, with no blanks");
  client::present_token(token, context);
}

void throw_unless_ok(const Options& options, const grpc::Status& status) {
  const std::string address = address_of(options);
  const std::string why = printable(status.error_message());
  switch (status.error_code()) {
    case grpc::StatusCode::OK: return;
    case grpc::StatusCode::INVALID_ARGUMENT: throw UsageError(why);
    case grpc::StatusCode::UNAUTHENTICATED:
      throw std::runtime_error(why + "; ctl takes --token-file, YONDER_TOKEN or --keys");
    case grpc::StatusCode::UNIMPLEMENTED:
      throw std::runtime_error(fmt::format("{} has no such call; is it the admin port?", address));
    case grpc::StatusCode::UNAVAILABLE:
      throw std::runtime_error(
          fmt::format("{} is unavailable: {}{}", address, why,
                      why.ends_with("Socket closed") ? "; does it need --tls?" : ""));
    default: throw std::runtime_error(why);
  }
}

std::uint64_t id_of(const Options& options, const Subject& subject) {
  if ((subject.id == 0) == subject.player.empty())
    throw UsageError("give either an id or --player NAME");
  if (subject.id != 0) return subject.id;
  v1::GetBelongingsRequest request;
  request.mutable_holder()->set_player_name(plain("--player", subject.player));
  return call(options, &v1::AdminService::Stub::GetBelongings, request).holder_id();
}

}  // namespace yonder::cli::ctl
