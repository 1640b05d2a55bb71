// HTTP or HTTPS on a thread of its own, so that probes are answered however busy the rest is. Each
// connection carries one GET or HEAD.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/edge/address.h"
#include "server/security/keys.h"

namespace yonder {

struct HttpReply {
  unsigned status = 200;
  std::string text;
};

// Runs on the listener's thread, and must not block. The path has no query.
using HttpHandler = std::function<HttpReply(std::string_view path)>;

// Asked for each connection.
using CertificateSource = std::function<security::Certificate()>;

class HttpListener {
 public:
  // The host must be a number. With a source of certificates it speaks only TLS.
  HttpListener(const Address& address, HttpHandler handler, CertificateSource certificates);
  ~HttpListener();

  std::uint16_t port() const;

 private:
  class Server;
  std::unique_ptr<Server> server_;
};

}  // namespace yonder
