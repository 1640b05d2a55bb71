#include "tools/client/commands.h"

namespace yonder::client {
namespace {

void write(Vec3 point, v1::Vec3& out) {
  out.set_x(point.x);
  out.set_y(point.y);
  out.set_z(point.z);
}

}  // namespace

v1::Command move_to(Vec3 goal) {
  v1::Command command;
  write(goal, *command.mutable_move_to()->mutable_goal());
  return command;
}

v1::Command steer(Vec3 direction) {
  v1::Command command;
  write(direction, *command.mutable_steer()->mutable_direction());
  return command;
}

v1::Command stop() {
  v1::Command command;
  command.mutable_stop();
  return command;
}

v1::Command use_skill(std::uint32_t skill_id, std::uint64_t target_id) {
  v1::Command command;
  command.mutable_use_skill()->set_skill_id(skill_id);
  command.mutable_use_skill()->set_target_id(target_id);
  return command;
}

v1::Command use_portal(std::uint32_t portal_id) {
  v1::Command command;
  command.mutable_use_portal()->set_portal_id(portal_id);
  return command;
}

v1::Command respawn() {
  v1::Command command;
  command.mutable_respawn();
  return command;
}

v1::Command acknowledge(std::int64_t receipt_number) {
  v1::Command command;
  command.mutable_acknowledge()->set_receipt_number(receipt_number);
  return command;
}

}  // namespace yonder::client
