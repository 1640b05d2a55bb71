#include <fmt/core.h>

#include "server/admin/acts/acts.h"
#include "server/admin/acts/orders.h"
#include "server/admin/acts/sites.h"
#include "sim/state/world.h"

namespace yonder::admin {
namespace {

constexpr int max_arguments = 16;

}  // namespace

Pending<v1::KillResponse> kill_creature(const Office& office, const v1::KillRequest& request) {
  check_text("cause", request.cause());
  const KillOrder order{fresh_act_id(), request.cause()};
  post_to_creature(office, *office.world.get(), {request.victim_id()}, order);
  return awaiting<v1::KillResponse>(office, {order.act}, [](const auto& acts, auto& response) {
    response.set_death_id(acts.front().result.value);
  });
}

Pending<v1::InterruptResponse> interrupt(const Office& office,
                                         const v1::InterruptRequest& request) {
  const auto world = office.world.get();
  check_name("graph", request.graph(), world->graphs.names());
  if (request.arguments_size() > max_arguments)
    throw invalid(fmt::format("a graph may be given {} arguments at most", max_arguments));
  InterruptOrder order{fresh_act_id(), request.graph()};
  for (const v1::Argument& argument : request.arguments()) {
    check_text("argument's name", argument.name());
    check_text("argument's value", argument.value());
    order.arguments.push_back({argument.name(), argument.value()});
  }
  post_to_creature(office, *world, {request.subject_id()}, order);
  return awaiting<v1::InterruptResponse>(office, {order.act});
}

Pending<v1::SignalResponse> send_signal(const Office& office, const v1::SignalRequest& request) {
  const auto world = office.world.get();
  check_name("signal", request.signal(), world->commons().events.names());
  const SignalOrder order{fresh_act_id(), request.signal()};
  post_to_creature(office, *world, {request.subject_id()}, order);
  return awaiting<v1::SignalResponse>(office, {order.act});
}

Pending<v1::AttachScenarioResponse> attach_scenario(const Office& office,
                                                    const v1::AttachScenarioRequest& request) {
  const auto world = office.world.get();
  check_name("scenario", request.scenario(), world->scenarios.names());
  const AttachOrder order{fresh_act_id(), request.scenario(), !request.detach()};
  post_to_creature(office, *world, {request.subject_id()}, order);
  return awaiting<v1::AttachScenarioResponse>(office, {order.act});
}

Pending<v1::StartEventResponse> start_event(const Office& office,
                                            const v1::StartEventRequest& request) {
  const auto world = office.world.get();
  const auto& event = world->events[required_ref("event", request.event(), world->events)];
  const StartOrder order{fresh_act_id()};
  post_to_founded(office, *world, event_id(event), order);
  return awaiting<v1::StartEventResponse>(office, {order.act});
}

Pending<v1::SpawnResponse> spawn(const Office& office, const v1::SpawnRequest& request) {
  const auto world = office.world.get();
  check_name("kind", request.kind(), world->kinds.names());
  const SpawnOrder order{fresh_act_id(), request.kind(), request.count() == 0 ? 1 : request.count(),
                         read_site(*world, request, request.radius_m())};
  check_range("count", order.count, 1, max_spawned_at_once);
  post(office, *world, {.to_sector = sector_of(*world, order.site), .message = order});
  return awaiting<v1::SpawnResponse>(office, {order.act}, [order](const auto&, auto& response) {
    for (std::int32_t index = 0; index < order.count; ++index)
      response.add_monster_ids(spawned_id(order.act, index).value);
  });
}

Pending<v1::ReviveResponse> revive(const Office& office, const v1::ReviveRequest& request) {
  const auto world = office.world.get();
  const ReviveOrder order{fresh_act_id()};
  post_to_creature(office, *world, {request.subject_id()}, order);
  return awaiting<v1::ReviveResponse>(office, {order.act});
}

Pending<v1::TeleportResponse> teleport(const Office& office, const v1::TeleportRequest& request) {
  const auto world = office.world.get();
  const TeleportOrder order{fresh_act_id(), read_site(*world, request, 0)};
  post_to_creature(office, *world, {request.subject_id()}, order);
  return awaiting<v1::TeleportResponse>(office, {order.act});
}

}  // namespace yonder::admin
