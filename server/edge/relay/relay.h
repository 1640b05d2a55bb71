// A way into one of this process's gRPC servers, for calls that came by HTTP. So every service
// works from a browser with no code of its own. It is no port, and gRPC checks nothing on it.
#pragma once

#include <grpcpp/support/status.h>

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/edge/http/http.h"

namespace google::protobuf {
class MethodDescriptor;
}
namespace grpc {
class Channel;
}

namespace yonder::relay {

using Method = google::protobuf::MethodDescriptor;

// Whoever made a call, told on the peer's thread.
class Hearer {
 public:
  virtual ~Hearer() = default;
  virtual void received(std::string message) = 0;
  virtual void sent() = 0;
  virtual void ended(const grpc::Status& status) = 0;
};

// It holds one message each way at most. Destroying it cancels it, and nothing more is heard.
class Call {
 public:
  virtual ~Call() = default;
  // For the next message; the first needs no asking. The end is heard only while one is asked for.
  virtual void read() = 0;
  // These two wait for the `sent` of the one before.
  virtual void send(const std::string& message) = 0;
  virtual void send_no_more() = 0;
};

struct Opening {
  const Method& method;
  std::string token;  // empty for none
  std::optional<std::chrono::milliseconds> timeout;
};

struct Opened {
  std::unique_ptr<Call> call;
  grpc::Status refusal;  // when there is no call
};

// Takes "/package.Service/Method" and a token.
using Check = std::function<grpc::Status(std::string_view, std::string_view)>;

class Relay {
 public:
  // Throws std::logic_error if the program lacks a service's descriptor.
  Relay(std::shared_ptr<grpc::Channel> channel, const std::vector<std::string>& services,
        Check check);

  // Null unless the path names a method of its services.
  const Method* find(std::string_view path) const;
  // Checks the token, engages the peer and starts the call.
  Opened open(const Opening& opening, http::Peer& peer, std::weak_ptr<Hearer> hearer);
  // Call it before the server shuts down: gRPC does not survive a later call on this channel.
  void close();

 private:
  std::map<std::string, const Method*, std::less<>> methods_;  // by path
  const Check check_;
  std::mutex mutex_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace yonder::relay
