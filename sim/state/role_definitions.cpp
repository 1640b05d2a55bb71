#include "sim/state/role_definitions.h"

namespace yonder {

std::vector<std::string> step_names() {
  return {"heirs", "kin", "role", "lodgers", "pool"};
}

}  // namespace yonder
