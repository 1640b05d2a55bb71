#include <fmt/core.h>

#include "server/admin/acts/acts.h"
#include "server/admin/acts/orders.h"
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
  check_name("event", request.event(), world->events.names());
  const StartOrder order{fresh_act_id()};
  const RecordId event = event_id(world->events[world->events.find(request.event())]);
  if (!post(office, *world, {.to_record = event, .message = order}))
    throw Rejection(grpc::StatusCode::FAILED_PRECONDITION, "its sector has not been loaded yet");
  return awaiting<v1::StartEventResponse>(office, {order.act});
}

}  // namespace yonder::admin
