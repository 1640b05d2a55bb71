#pragma once

#include <yonder/server.h>

namespace yonder::api {

// Makes them part of every vocabulary from now on, in place of any before. Throws
// std::invalid_argument, and installs none, when one is malformed or its name is taken.
void install_additions(const Additions& additions);

}  // namespace yonder::api
