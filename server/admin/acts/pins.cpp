// Keeping cells near.

#include "server/admin/acts/acts.h"
#include "server/admin/acts/orders.h"
#include "server/admin/acts/sites.h"
#include "server/admin/admin_service.h"
#include "server/admin/live/live_sectors.h"
#include "server/admin/live/questions.h"
#include "server/shard/visit.h"
#include "sim/state/sector_state.h"
#include "sim/state/world.h"

namespace yonder::admin {
namespace {

constexpr std::int64_t usual_pin_s = 600;
constexpr double longest_pin_s = 86'400;

Site all_of_map(const World& world, const std::string& map) {
  const Box bounds = world.atlas.maps[required_ref("map", map, world.atlas.maps)].terrain->bounds();
  return {
      .map = map, .position = bounds.centre(), .radius_m = glm::distance(bounds.min, bounds.max)};
}

template <class Response>
Pending<Response> order_pins(const Office& office, const World& world, const PinOrder& order) {
  post(office, world, {.to_sector = sector_of(world, order.site), .message = order});
  return awaiting<Response>(office, {order.act}, [](const auto& acts, auto& response) {
    response.set_cells(static_cast<std::int32_t>(acts.front().count));
  });
}

v1::ListPinnedCellsResponse pins_of_sector(Visit& visit, const v1::ListPinnedCellsRequest&) {
  const SectorState& state = visit.sector().state();
  const Atlas& atlas = state.now.world.atlas;
  v1::ListPinnedCellsResponse response;
  for (const auto& [cell, until] : state.pinned) {
    const MapRef map = atlas.maps.find(cell.map);
    if (!map) continue;
    v1::PinnedCell& out = *response.add_cells();
    out.set_sector(visit.lease().sector);
    out.set_map(cell.map);
    out.set_x(cell.x);
    out.set_z(cell.z);
    out.mutable_centre()->set_x((static_cast<float>(cell.x) + 0.5F) * atlas.maps[map].cell_m);
    out.mutable_centre()->set_z((static_cast<float>(cell.z) + 0.5F) * atlas.maps[map].cell_m);
    out.set_until_ms(until.ms);
  }
  return response;
}

}  // namespace

Pending<v1::PinCellsResponse> pin_cells(const Office& office, const v1::PinCellsRequest& request) {
  const auto world = office.world.get();
  check_range("duration in seconds", request.duration_s(), 0, longest_pin_s);
  const std::int64_t seconds = request.duration_s() == 0 ? usual_pin_s : request.duration_s();
  const PinOrder order{fresh_act_id(), read_site(*world, request, request.radius_m()),
                       seconds * 1000};
  return order_pins<v1::PinCellsResponse>(office, *world, order);
}

Pending<v1::FreeCellsResponse> free_cells(const Office& office,
                                          const v1::FreeCellsRequest& request) {
  const auto world = office.world.get();
  const bool is_whole_map =
      request.place().empty() && !request.has_position() && !request.map().empty();
  const PinOrder order{fresh_act_id(), is_whole_map
                                           ? all_of_map(*world, request.map())
                                           : read_site(*world, request, request.radius_m())};
  return order_pins<v1::FreeCellsResponse>(office, *world, order);
}

v1::ListPinnedCellsResponse list_pinned_cells(const Office& office,
                                              const v1::ListPinnedCellsRequest& request) {
  const auto all = office.sectors.ask_all<v1::ListPinnedCellsResponse>(request);
  v1::ListPinnedCellsResponse response;
  for (const auto& answer : all.answers) response.MergeFrom(answer.response);
  response.mutable_absent_sectors()->Assign(all.absent.begin(), all.absent.end());
  return response;
}

void add_pin_questions(Questions& questions) {
  questions.add(pins_of_sector);
}

}  // namespace yonder::admin
