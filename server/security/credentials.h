// The guard, as gRPC's listeners and channels take it. The guard must outlive them.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/security/guard.h"

namespace grpc {
class ChannelArguments;
class ChannelCredentials;
class ClientContext;
class ServerContextBase;
class ServerCredentials;
class Status;
}  // namespace grpc

namespace yonder::security {

// With TLS if the settings ask for it. On the admin and link ports they also refuse every call that
// lacks the right token or secret, before any service sees it. A viewer may call only the RPCs that
// declare `option idempotency_level = NO_SIDE_EFFECTS`.
std::shared_ptr<grpc::ServerCredentials> listening_credentials(const Guard& guard, Port port);

// The checks of the game or the admin port, for calls that reach its services by another way. It
// takes "/package.Service/Method" and the token, and logs refusals as the port does.
std::function<grpc::Status(std::string_view, std::string_view)> call_check(const Guard& guard,
                                                                           Port port);

// From the call's `authorization` metadata; empty when it has none. Throws BadToken.
std::string token_of(const grpc::ServerContextBase& call);

// For a channel to a shard, which must be made with `arguments`. Ask again for each new channel.
std::shared_ptr<grpc::ChannelCredentials> link_credentials(const Guard& guard,
                                                           grpc::ChannelArguments& arguments);
void present_link_secret(const Guard& guard, grpc::ClientContext& context);

}  // namespace yonder::security
