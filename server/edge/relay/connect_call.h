// One call in the Connect protocol: a POST, answered by one message or by a stream of them.
#pragma once

#include <memory>

#include "server/edge/relay/relay.h"

namespace yonder::relay {

void call_over_post(Relay& relay, const Method& method, const http::Request& request,
                    const std::shared_ptr<http::Exchange>& exchange);
http::Reply reply_of(const grpc::Status& failure);

}  // namespace yonder::relay
