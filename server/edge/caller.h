#pragma once

#include <optional>
#include <string>

#include "server/accounts/authenticator.h"

namespace grpc {
class CallbackServerContext;
}

namespace yonder {

constexpr const char* no_account =
    "the metadata must have one 'authorization: Bearer TOKEN', with a token that names an account";

// By the call's `authorization` metadata.
std::optional<std::string> account_of(const grpc::CallbackServerContext& context,
                                      const accounts::Authenticator& authenticator);

}  // namespace yonder
