#pragma once

#include <string_view>

#include "server/edge/address.h"

namespace yonder {

// The address with its host as one number, once a trial has shown that it can be bound. gRPC
// neither says why it cannot bind, nor minds when it gets only some of a name's numbers.
// Throws std::runtime_error, naming the purpose, the address and the cause.
Address bindable(const Address& address, std::string_view purpose);

}  // namespace yonder
