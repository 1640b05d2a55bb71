// HTTP/1.1 or HTTPS on a thread of its own, so that probes are answered however busy the rest is.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "server/edge/address.h"
#include "server/edge/http/http.h"
#include "server/edge/http/limits.h"
#include "server/security/keys.h"

namespace yonder::http {

// Asked for each connection.
using CertificateSource = std::function<security::Certificate()>;

class Listener {
 public:
  // The host must be a number. With a source of certificates it speaks only TLS.
  Listener(const Address& address, const Limits& limits, Handler handler,
           CertificateSource certificates);
  // Gives answers that are under way a second to end.
  ~Listener();

  std::uint16_t port() const;

 private:
  class Server;
  std::unique_ptr<Server> server_;
};

}  // namespace yonder::http
