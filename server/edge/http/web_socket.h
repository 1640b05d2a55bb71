#pragma once

#include <functional>
#include <memory>

#include "server/edge/http/http.h"

namespace yonder::http {

class Wire;

// Answers the request. If that is no proper handshake, it says so and closes.
void accept_web_socket(std::shared_ptr<Wire> wire, const Request& request,
                       std::function<void(std::shared_ptr<WebSocket>)> then);

}  // namespace yonder::http
