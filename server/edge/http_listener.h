// Plain HTTP on a thread of its own, so that probes are answered however busy the rest is. Each
// connection carries one GET or HEAD.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/edge/address.h"

namespace yonder {

struct HttpReply {
  unsigned status = 200;
  std::string text;
};

// Runs on the listener's thread, and must not block. The path has no query.
using HttpHandler = std::function<HttpReply(std::string_view path)>;

class HttpListener {
 public:
  // The host must be a number.
  HttpListener(const Address& address, HttpHandler handler);
  ~HttpListener();

  std::uint16_t port() const;

 private:
  class Server;
  std::unique_ptr<Server> server_;
};

}  // namespace yonder
