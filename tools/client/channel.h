#pragma once

#include <map>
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

using Channel = std::shared_ptr<grpc::ChannelInterface>;

// To "host:port", directly and on a connection that no other channel shares.
Channel open_channel(const std::string& address, const Tls& tls = {});

// One connection to each address, for many clients. A gateway takes 512 calls on one, and more
// wait.
class SharedChannels {
 public:
  static constexpr int most_clients = 500;

  const Channel& to(const std::string& address, const Tls& tls);

 private:
  std::map<std::string, Channel> channels_;
};

// Says whose the call is. An empty token sends nothing.
void present_token(const std::string& token, grpc::ClientContext& context);

}  // namespace yonder::client
