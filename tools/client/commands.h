// Commands, ready for a sequence number.
#pragma once

#include <cstdint>

#include "sim/core/geometry.h"
#include "yonder/v1/command.pb.h"

namespace yonder::client {

v1::Command move_to(Vec3 goal);
v1::Command steer(Vec3 direction);
v1::Command stop();
v1::Command use_skill(std::uint32_t skill_id, std::uint64_t target_id);
v1::Command use_portal(std::uint32_t portal_id);
v1::Command respawn();
v1::Command acknowledge(std::int64_t receipt_number);

}  // namespace yonder::client
