#pragma once

#include <memory>
#include <string>

namespace grpc {
class ChannelInterface;
}

namespace yonder::client {

// To "host:port", directly and on a connection that no other channel shares.
std::shared_ptr<grpc::ChannelInterface> open_channel(const std::string& address);

}  // namespace yonder::client
