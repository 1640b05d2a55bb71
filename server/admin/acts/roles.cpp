// Roles and pools.
#include <fmt/core.h>

#include "server/admin/acts/acts.h"
#include "server/admin/acts/orders.h"
#include "sim/state/world.h"

namespace yonder::admin {
namespace {

// A post's offer would wait for ever on one who does not exist.
RecordId living_person(const Office& office, std::uint64_t number) {
  const RecordId id{number};
  const auto owner =
      id.type() == RecordType::person ? office.database.archive->sector_of(id) : std::nullopt;
  if (!owner) throw not_found(fmt::format("no person has the id {}", number));
  if (owner->buried) throw cannot("they are dead");
  return id;
}

}  // namespace

Pending<v1::AssignRoleResponse> assign_role(const Office& office,
                                            const v1::AssignRoleRequest& request) {
  const auto world = office.world.get();
  const RoleRef role = required_ref("role", request.role(), world->roles);
  const RecordId person = living_person(office, request.person_id());
  const RecordId act = fresh_act_id();
  if (const SectorRef home = world->roles[role].home) {
    const AppointOrder order{act, request.role(), person, read_id(request.post_id())};
    post(office, *world, {.to_sector = home, .message = order});
  } else {
    if (request.post_id() != 0) throw invalid("that role is a membership, and has no posts");
    post_to_creature(office, *world, person, RoleOrder{act, request.role()});
  }
  return awaiting<v1::AssignRoleResponse>(office, {act}, [](const auto& acts, auto& response) {
    response.set_post_id(acts.front().result.value);
  });
}

Pending<v1::RemoveRoleResponse> remove_role(const Office& office,
                                            const v1::RemoveRoleRequest& request) {
  const auto world = office.world.get();
  check_name("role", request.role(), world->roles.names());
  const RoleOrder order{.act = fresh_act_id(), .role = request.role(), .assign = false};
  post_to_creature(office, *world, living_person(office, request.person_id()), order);
  return awaiting<v1::RemoveRoleResponse>(office, {order.act});
}

Pending<v1::RefillPoolResponse> refill_pool(const Office& office,
                                            const v1::RefillPoolRequest& request) {
  const auto world = office.world.get();
  const PoolRef pool = required_ref("pool", request.pool(), world->pools);
  const RefillOrder order{fresh_act_id()};
  post_to_founded(office, *world, pool_id(world->pools[pool]), order);
  return awaiting<v1::RefillPoolResponse>(
      office, {order.act}, [](const auto& acts, auto& response) {
        response.set_newcomers(static_cast<std::int32_t>(acts.front().count));
      });
}

}  // namespace yonder::admin
