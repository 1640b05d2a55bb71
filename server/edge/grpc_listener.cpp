#include "server/edge/grpc_listener.h"

#include <fmt/core.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/service_type.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "server/edge/bindable.h"
#include "server/edge/relay/relay.h"
#include "server/edge/request_limit.h"
#include "server/security/credentials.h"
#include "server/security/stream_watch.h"

namespace yonder {
namespace {

using rpc::NamedService;
using security::Port;

constexpr int max_metadata_bytes = 16 * 1024;
constexpr int max_calls_per_connection = 512;
constexpr int max_unread_bytes_per_stream = 64 * 1024;
constexpr int time_to_shake_hands_ms = 10'000;
constexpr int time_without_a_call_ms = 60'000;
constexpr int ping_every_ms = 20'000;
constexpr int ping_timeout_ms = 20'000;
constexpr int least_between_clients_pings_ms = 1000;
constexpr std::chrono::seconds time_for_calls_to_end{2};

void set_limits(grpc::ServerBuilder& builder) {
  builder.SetMaxReceiveMessageSize(max_request_bytes);
  builder.AddChannelArgument(GRPC_ARG_MAX_METADATA_SIZE, max_metadata_bytes);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, max_calls_per_connection);
  // Otherwise the window of a stream that is not being read grows to megabytes.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, max_unread_bytes_per_stream);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, time_to_shake_hands_ms);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, time_without_a_call_ms);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, ping_every_ms);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, ping_timeout_ms);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                             least_between_clients_pings_ms);
}

}  // namespace

GrpcListener::GrpcListener(Address& address, Port port, const security::Guard& guard,
                           std::vector<NamedService> services)
    : services_(std::move(services)) {
  const std::string& purpose = services_.front().name;
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  int number = 0;
  builder.AddListeningPort(to_string(bindable(address, purpose)),
                           listening_credentials(guard, port), &number);
  // Otherwise a second server would silently take half of the clients.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  set_limits(builder);
  for (const NamedService& named : services_) builder.RegisterService(named.service.get());
  if (port == Port::admin) watch_admin_streams(guard, builder);
  server_ = builder.BuildAndStart();
  if (!server_)
    throw std::runtime_error(
        fmt::format("cannot listen for {} on {}", purpose, to_string(address)));
  address.port = static_cast<std::uint16_t>(number);
  set_ready(false);

  std::vector<std::string> names(services_.size());
  std::ranges::transform(services_, names.begin(), &NamedService::name);
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);  // the services bound their own answers
  relay_ = std::make_shared<relay::Relay>(server_->InProcessChannel(arguments), names,
                                          call_check(guard, port));
}

GrpcListener::~GrpcListener() {
  relay_->close();
  server_->Shutdown(std::chrono::system_clock::now() + time_for_calls_to_end);
}

void GrpcListener::set_ready(bool ready) {
  server_->GetHealthCheckService()->SetServingStatus("", ready);
  for (const NamedService& named : services_)
    server_->GetHealthCheckService()->SetServingStatus(named.name, ready);
}

}  // namespace yonder
