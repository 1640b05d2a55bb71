#include "sim/space/level/level.h"

#include <algorithm>
#include <cmath>

namespace yonder {

AreaMask AgentSize::given_to(AreaMask areas) const {
  const auto in_cm = [](float metres) {
    return static_cast<std::uint16_t>(std::min(std::round(metres * 100), 65'535.0F));
  };
  return {areas.bits, in_cm(radius_m), in_cm(height_m)};
}

bool AgentSize::holds(AreaMask mover) const {
  const AreaMask own = given_to({});
  return mover.radius_cm <= own.radius_cm && mover.height_cm <= own.height_cm;
}

}  // namespace yonder
