#include "server/edge/site/routes.h"

#include <fmt/core.h>

#include <utility>

#include "server/edge/relay/connect_call.h"
#include "server/edge/relay/socket_call.h"
#include "server/edge/site/console_files.h"
#include "server/edge/site/origins.h"

namespace yonder::site {
namespace {

using http::Reply;
using http::Request;
using Exchange = std::shared_ptr<http::Exchange>;

bool only_fetches(const Request& request) {
  return request.method == "GET" || request.method == "HEAD";
}

Reply only(const std::string& methods) {
  return {.status = 405,
          .body = fmt::format("this path takes only {}\n", methods),
          .headers = {{"Allow", methods}}};
}

bool is_vital(const Request& request) {
  return request.path == "/healthz" || request.path == "/readyz" || request.path == "/metrics";
}

Reply vital_reply(const Vitals& vitals, const Request& request) {
  if (!only_fetches(request)) return only("GET, HEAD");
  if (request.path == "/healthz") return {200, "alive\n"};
  if (request.path == "/metrics") {
    return {200, vitals.metrics ? vitals.metrics() : "",
            "text/plain; version=0.0.4; charset=utf-8"};
  }
  const std::optional<std::string> obstacle = vitals.obstacle();
  return obstacle ? Reply{503, fmt::format("not ready: {}\n", *obstacle)} : Reply{200, "ready\n"};
}

bool comes_from_a_page(const Request& request) {
  return !request.values_of("origin").empty();
}

bool comes_from_our_page(const WebSettings& settings, const Request& request) {
  return is_our_page(settings, request.header("origin"), request.header("host"));
}

void call(const Relays& relays, const Request& request, const Exchange& exchange) {
  for (const std::shared_ptr<relay::Relay>& each : relays) {
    const relay::Method* method = each->find(request.path);
    if (!method) continue;
    if (request.asks_for_web_socket) {
      exchange->upgrade(request, [each, method](std::shared_ptr<http::WebSocket> socket) {
        relay::call_over_socket(*each, *method, std::move(socket));
      });
    } else {
      relay::call_over_post(*each, *method, request, exchange);
    }
    return;
  }
  const grpc::Status absent{grpc::StatusCode::UNIMPLEMENTED, "this port has no such method"};
  // A page learns nothing from a handshake that fails.
  if (request.asks_for_web_socket)
    exchange->upgrade(request,
                      [absent](const auto& socket) { relay::end_socket(*socket, absent); });
  else
    exchange->reply(relay::reply_of(absent));
}

bool is_call(const Request& request) {
  return request.asks_for_web_socket || request.method == "POST";
}

Reply leave_to_call() {
  return {.status = 204,
          .headers = {{"Access-Control-Allow-Methods", "POST"},
                      {"Access-Control-Allow-Headers",
                       "Authorization, Content-Type, Connect-Protocol-Version, Connect-Timeout-Ms"},
                      {"Access-Control-Max-Age", "7200"}},
          .keep_alive = true};
}

}  // namespace

http::Handler operators_routes(WebSettings settings, Vitals vitals, Relays relays) {
  return [web = std::move(settings), own = std::move(vitals), all = std::move(relays)](
             const Request& request, const Exchange& exchange) {
    if (is_vital(request))
      exchange->reply(vital_reply(own, request));
    else if (!is_our_host(web, request.header("host")))
      exchange->reply({403, "the Host is not localhost, a number or a name in --allow-hosts\n"});
    else if (comes_from_a_page(request) && !comes_from_our_page(web, request))
      exchange->reply({403, "pages of other sites may not use this port\n"});
    else if (is_call(request))
      call(all, request, exchange);
    else if (only_fetches(request))
      exchange->reply(console_file(web.console_folder, request));
    else
      exchange->reply(only("GET, HEAD, POST"));
  };
}

http::Handler players_routes(WebSettings settings, Relays relays) {
  return [web = std::move(settings), all = std::move(relays)](const Request& request,
                                                              const Exchange& exchange) {
    exchange->add_header("Vary", "Origin");
    if (comes_from_a_page(request)) {
      const std::string origin(request.header("origin"));
      if (!is_listed_origin(web, origin) && !comes_from_our_page(web, request)) {
        exchange->reply({403, "the page's origin is not in --allow-origins\n"});
        return;
      }
      exchange->add_header("Access-Control-Allow-Origin", origin);
    }
    if (is_call(request))
      call(all, request, exchange);
    else if (request.method == "OPTIONS")
      exchange->reply(leave_to_call());
    else
      exchange->reply(
          {404, "this port has only the game's WebSocket and calls about characters\n"});
  };
}

}  // namespace yonder::site
