#include "server/edge/edge.h"

#include <fmt/core.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/service_type.h>

#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "server/edge/bindable.h"
#include "server/edge/character_service.h"
#include "server/edge/game_service.h"
#include "server/edge/http_listener.h"
#include "server/security/credentials.h"

namespace yonder {
namespace {

using rpc::NamedService;
using security::Port;

// Far above the gateway's own limit, so that a merely oversized command gets a refusal.
constexpr int max_request_bytes = 256 * 1024;
constexpr int max_metadata_bytes = 16 * 1024;
constexpr int max_calls_per_connection = 512;
constexpr int time_to_shake_hands_ms = 10'000;
constexpr int time_without_a_call_ms = 60'000;
constexpr int ping_every_ms = 20'000;
constexpr int ping_timeout_ms = 20'000;
constexpr int least_between_clients_pings_ms = 1000;
constexpr std::chrono::seconds time_for_calls_to_end{2};

class GrpcListener {
 public:
  // Puts the port that it got into `address`.
  GrpcListener(Address& address, std::shared_ptr<grpc::ServerCredentials> credentials,
               std::vector<NamedService> services)
      : services_(std::move(services)) {
    const std::string& purpose = services_.front().name;
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort(to_string(bindable(address, purpose)), std::move(credentials), &port);
    for (const NamedService& named : services_) builder.RegisterService(named.service.get());
    builder.SetMaxReceiveMessageSize(max_request_bytes);
    builder.AddChannelArgument(GRPC_ARG_MAX_METADATA_SIZE, max_metadata_bytes);
    builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, max_calls_per_connection);
    builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, time_to_shake_hands_ms);
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, time_without_a_call_ms);
    // Otherwise a second server would silently take half of the clients.
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, ping_every_ms);
    builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, ping_timeout_ms);
    builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
    builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                               least_between_clients_pings_ms);
    server_ = builder.BuildAndStart();
    if (!server_)
      throw std::runtime_error(
          fmt::format("cannot listen for {} on {}", purpose, to_string(address)));
    address.port = static_cast<std::uint16_t>(port);
    set_ready(false);
  }
  ~GrpcListener() { server_->Shutdown(std::chrono::system_clock::now() + time_for_calls_to_end); }

  void set_ready(bool ready) {
    server_->GetHealthCheckService()->SetServingStatus("", ready);
    for (const NamedService& named : services_)
      server_->GetHealthCheckService()->SetServingStatus(named.name, ready);
  }

 private:
  std::vector<NamedService> services_;
  std::unique_ptr<grpc::Server> server_;
};

CertificateSource http_certificate(const security::Guard& guard) {
  if (!guard.settings().tls.contains(Port::http)) return {};
  return [&guard] { return guard.keys()->certificates.at(Port::http); };
}

}  // namespace

struct Edge::Listeners {
  EdgeAddresses addresses;
  std::function<std::string()> metrics;
  std::mutex mutex;
  bool closed = false;
  std::optional<std::string> obstacle = "the server is starting";
  std::optional<HttpListener> http;
  std::optional<GrpcListener> admin;
  std::optional<GrpcListener> game;

  void set_obstacle(std::optional<std::string> why) {
    const std::scoped_lock lock(mutex);
    if (closed) return;
    obstacle = std::move(why);
    admin->set_ready(!obstacle);
    if (game) game->set_ready(!obstacle);
  }

  HttpReply answer_probe(std::string_view path) {
    if (path == "/healthz") return {200, "alive\n"};
    if (path == "/metrics" && metrics) return {200, metrics()};
    if (path != "/readyz") return {404, "this server has /healthz and /readyz\n"};
    const std::scoped_lock lock(mutex);
    return obstacle ? HttpReply{503, fmt::format("not ready: {}\n", *obstacle)}
                    : HttpReply{200, "ready\n"};
  }
};

Edge::Edge(const EdgeAddresses& addresses, const WebSettings&, Backstage backstage,
           const security::Guard& guard)
    : listeners_(new Listeners{addresses, std::move(backstage.metrics)}) {
  EdgeAddresses& bound = listeners_->addresses;
  if (backstage.gateway) {
    std::vector<NamedService> for_players{
        {"yonder.v1.GameService", make_game_service(*backstage.gateway, guard)},
        {"yonder.v1.CharacterService",
         make_character_service(backstage.world, backstage.database, backstage.runtime, guard)}};
    listeners_->game.emplace(bound.game, listening_credentials(guard, Port::game),
                             std::move(for_players));
  }
  listeners_->admin.emplace(bound.admin, listening_credentials(guard, Port::admin),
                            std::move(backstage.admin_services));
  listeners_->http.emplace(
      bindable(bound.http, "HTTP"),
      [this](std::string_view path) { return listeners_->answer_probe(path); },
      http_certificate(guard));
  bound.http.port = listeners_->http->port();
}

Edge::~Edge() {
  close();
}

const EdgeAddresses& Edge::addresses() const {
  return listeners_->addresses;
}

void Edge::turn_ready() {
  listeners_->set_obstacle(std::nullopt);
}

void Edge::turn_unready(const std::string& why) {
  listeners_->set_obstacle(why);
}

void Edge::close() {
  turn_unready("the server is stopping");
  {
    const std::scoped_lock lock(listeners_->mutex);
    if (std::exchange(listeners_->closed, true)) return;
  }
  listeners_->game.reset();
  listeners_->admin.reset();
  listeners_->http.reset();
}

}  // namespace yonder
