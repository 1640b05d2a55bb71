#include "server/edge/edge.h"

#include <grpcpp/impl/service_type.h>
#include <spdlog/spdlog.h>

#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "server/edge/bindable.h"
#include "server/edge/character_service.h"
#include "server/edge/game_service.h"
#include "server/edge/grpc_listener.h"
#include "server/edge/http/listener.h"
#include "server/edge/request_limit.h"
#include "server/edge/site/console_files.h"
#include "server/edge/site/routes.h"

namespace yonder {
namespace {

using security::Port;

constexpr http::Limits operators_limits{
    .waiting = 256, .engaged = 512, .body_bytes = max_request_bytes};
// It engages a few more than a gateway takes streams, which leaves room for calls about characters.
constexpr http::Limits players_limits{.waiting = 1024, .engaged = 10'240, .body_bytes = 16'384};

http::CertificateSource certificate_of(const security::Guard& guard, Port port) {
  if (!guard.settings().tls.contains(port)) return {};
  return [&guard, port] { return guard.keys()->certificates.at(port); };
}

std::string url_of(std::string_view scheme, Address address, bool tls) {
  if (is_wildcard(address)) address.host = "localhost";
  return fmt::format("{}{}://{}/", scheme, tls ? "s" : "", to_string(address));
}

void log_urls(const EdgeAddresses& bound, const WebSettings& web,
              const security::Settings& settings) {
  if (site::has_console(web.console_folder))
    spdlog::info("console at {}", url_of("http", bound.http, settings.tls.contains(Port::http)));
  else if (!web.console_folder.empty())
    spdlog::info(
        "no console: {} has no index.html; check --console, or in a checkout run "
        "tools/build-console",
        web.console_folder);
  if (bound.web) {
    spdlog::info("players' WebSocket at {}yonder.v1.GameService/Play",
                 url_of("ws", *bound.web, settings.tls.contains(Port::web)));
  }
}

}  // namespace

struct Edge::Listeners {
  EdgeAddresses addresses;
  std::mutex mutex;
  bool closed = false;
  std::optional<std::string> obstacle = "the server is starting";
  std::optional<http::Listener> http;
  std::optional<http::Listener> web;
  std::optional<GrpcListener> admin;
  std::optional<GrpcListener> game;

  void set_obstacle(std::optional<std::string> why) {
    const std::scoped_lock lock(mutex);
    if (closed) return;
    obstacle = std::move(why);
    admin->set_ready(!obstacle);
    if (game) game->set_ready(!obstacle);
  }

  std::optional<std::string> current_obstacle() {
    const std::scoped_lock lock(mutex);
    return obstacle;
  }
};

Edge::Edge(const EdgeAddresses& addresses, const WebSettings& web, Backstage backstage,
           const security::Guard& guard)
    : listeners_(new Listeners{addresses}) {
  Listeners& all = *listeners_;
  EdgeAddresses& bound = all.addresses;
  site::Relays relays;
  if (backstage.gateway) {
    std::vector<rpc::NamedService> for_players{
        {"yonder.v1.GameService", make_game_service(*backstage.gateway, guard)},
        {"yonder.v1.CharacterService",
         make_character_service(backstage.world, backstage.database, backstage.runtime, guard)}};
    relays.push_back(
        all.game.emplace(bound.game, Port::game, guard, std::move(for_players)).relay());
  } else {
    bound.web.reset();
  }
  if (bound.web) {
    all.web.emplace(bindable(*bound.web, "WebSockets"), players_limits,
                    site::players_routes(web, relays), certificate_of(guard, Port::web));
    bound.web->port = all.web->port();
  }
  all.admin.emplace(bound.admin, Port::admin, guard, std::move(backstage.admin_services));
  relays.push_back(all.admin->relay());
  const site::Vitals vitals{[&all] { return all.current_obstacle(); }, backstage.metrics};
  all.http.emplace(bindable(bound.http, "HTTP"), operators_limits,
                   site::operators_routes(web, vitals, relays), certificate_of(guard, Port::http));
  bound.http.port = all.http->port();
  log_urls(bound, web, guard.settings());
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
  listeners_->web.reset();
  listeners_->http.reset();
}

}  // namespace yonder
