#include "server/edge/edge.h"

#include <fmt/core.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/service_type.h>

#include <atomic>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "server/admin/admin_service.h"
#include "server/edge/bindable.h"
#include "server/edge/character_service.h"
#include "server/edge/game_service.h"
#include "server/edge/http_listener.h"

namespace yonder {
namespace {

// Far above the gateway's own limit, so that a merely oversized command gets a refusal.
constexpr int max_request_bytes = 256 * 1024;
constexpr int ping_every_ms = 20'000;
constexpr int ping_timeout_ms = 20'000;
constexpr int least_between_clients_pings_ms = 1000;
constexpr std::chrono::seconds time_for_calls_to_end{2};

struct NamedService {
  std::string name;
  std::shared_ptr<grpc::Service> service;
};

class GrpcListener {
 public:
  // Puts the port that it got into `address`.
  GrpcListener(Address& address, std::vector<NamedService> services)
      : services_(std::move(services)) {
    const std::string& purpose = services_.front().name;
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort(to_string(bindable(address, purpose)),
                             grpc::InsecureServerCredentials(), &port);
    for (const NamedService& named : services_) builder.RegisterService(named.service.get());
    builder.SetMaxReceiveMessageSize(max_request_bytes);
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

HttpReply answer_probe(std::string_view path, bool ready) {
  if (path == "/healthz") return {200, "alive\n"};
  if (path == "/readyz") return ready ? HttpReply{200, "ready\n"} : HttpReply{503, "not ready\n"};
  return {404, "this server has /healthz and /readyz\n"};
}

}  // namespace

struct Edge::Listeners {
  Gateway& gateway;
  EdgeAddresses addresses;
  std::mutex mutex;
  bool stopped = false;
  std::atomic<bool> ready = false;
  std::optional<HttpListener> http;
  std::optional<GrpcListener> admin;
  std::optional<GrpcListener> game;
};

Edge::Edge(const EdgeAddresses& addresses, std::shared_ptr<const World> world, Gateway& gateway,
           const Database& database, ShardLink& shards, Runtime& runtime,
           const accounts::Authenticator& authenticator)
    : listeners_(new Listeners{gateway, addresses}) {
  EdgeAddresses& bound = listeners_->addresses;
  std::vector<NamedService> for_players{
      {"yonder.v1.GameService", make_game_service(gateway, authenticator)},
      {"yonder.v1.CharacterService",
       make_character_service(world, database, shards, runtime, authenticator)}};
  std::vector<NamedService> for_operators{
      {"yonder.v1.AdminService",
       make_admin_service(std::move(world), *database.store, *database.archive, shards, runtime)}};
  listeners_->game.emplace(bound.game, std::move(for_players));
  listeners_->admin.emplace(bound.admin, std::move(for_operators));
  listeners_->http.emplace(bindable(bound.http, "HTTP"), [this](std::string_view path) {
    return answer_probe(path, listeners_->ready);
  });
  bound.http.port = listeners_->http->port();
}

Edge::~Edge() {
  stop();
}

const EdgeAddresses& Edge::addresses() const {
  return listeners_->addresses;
}

void Edge::set_ready(bool ready) {
  const std::scoped_lock lock(listeners_->mutex);
  if (listeners_->stopped) return;
  listeners_->ready = ready;
  listeners_->game->set_ready(ready);
  listeners_->admin->set_ready(ready);
}

void Edge::stop() {
  set_ready(false);
  {
    const std::scoped_lock lock(listeners_->mutex);
    if (std::exchange(listeners_->stopped, true)) return;
  }
  listeners_->gateway.stop();
  listeners_->game.reset();
  listeners_->admin.reset();
  listeners_->http.reset();
}

}  // namespace yonder
