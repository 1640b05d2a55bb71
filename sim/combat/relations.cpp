#include "sim/combat/relations.h"

namespace yonder::combat {

// PLACEHOLDER

bool may_harm(const World&, Spaces&, const Body& user, const Body& target) {
  return &user != &target && target.state != BodyState::evading &&
         !(user.is_player() && target.is_player());
}
bool is_foe(const World& world, Spaces& spaces, const Body& user, const Body& target) {
  return may_harm(world, spaces, user, target) && !may_help(world, user, target);
}
bool may_help(const World& world, const Body& user, const Body& target) {
  return world.kinds[user.kind].faction == world.kinds[target.kind].faction;
}

}  // namespace yonder::combat
