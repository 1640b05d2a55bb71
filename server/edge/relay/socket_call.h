// One call over a WebSocket: a greeting with the token, then a message to a frame, and the status
// as the close code. docs/web.md gives the rules.
#pragma once

#include <memory>

#include "server/edge/relay/relay.h"

namespace yonder::relay {

void call_over_socket(Relay& relay, const Method& method, std::shared_ptr<http::WebSocket> socket);
void end_socket(http::WebSocket& socket, const grpc::Status& status);

}  // namespace yonder::relay
