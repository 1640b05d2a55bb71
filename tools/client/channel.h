#pragma once

#include <memory>
#include <string>

namespace grpc {
class ChannelInterface;
class ClientContext;
}  // namespace grpc

namespace yonder::client {

struct Tls {
  bool on = false;
  std::string authority_pem;  // when empty, the system's authorities
  std::string name;           // that the certificate must have; when empty, the address's host
};

// To "host:port", directly and on a connection that no other channel shares.
std::shared_ptr<grpc::ChannelInterface> open_channel(const std::string& address,
                                                     const Tls& tls = {});

// Says whose the call is. An empty token sends nothing.
void present_token(const std::string& token, grpc::ClientContext& context);

}  // namespace yonder::client
