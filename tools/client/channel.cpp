#include "tools/client/channel.h"

#include <grpcpp/client_context.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

namespace yonder::client {

Channel open_channel(const std::string& address, const Tls& tls) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  // A channel that is shared outlives its gateway's restart.
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  arguments.SetMaxReceiveMessageSize(64 * 1024 * 1024);
  if (!tls.name.empty()) arguments.SetSslTargetNameOverride(tls.name);
  const auto credentials = tls.on ? grpc::SslCredentials({.pem_root_certs = tls.authority_pem})
                                  : grpc::InsecureChannelCredentials();
  return grpc::CreateCustomChannel(address, credentials, arguments);
}

const Channel& SharedChannels::to(const std::string& address, const Tls& tls) {
  Channel& channel = channels_[address];
  if (!channel) channel = open_channel(address, tls);
  return channel;
}

void present_token(const std::string& token, grpc::ClientContext& context) {
  if (!token.empty()) context.AddMetadata("authorization", "Bearer " + token);
}

}  // namespace yonder::client
