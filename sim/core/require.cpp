#include "sim/core/require.h"

#include <fmt/core.h>

#include <stdexcept>

namespace yonder {

void fail_requirement(const char* rule, const char* file, int line) {
  throw std::logic_error(fmt::format("{}:{}: it must hold that {}", file, line, rule));
}

}  // namespace yonder
