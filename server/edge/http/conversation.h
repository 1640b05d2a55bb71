#pragma once

#include <memory>

#include "server/edge/http/http.h"

namespace yonder::http {

class Wire;

// Reads requests from a new wire, and gives them to the handler one at a time.
void converse(const std::shared_ptr<Wire>& wire, const Handler& handler);

}  // namespace yonder::http
