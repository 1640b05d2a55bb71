#include "server/admin/inspect/map_tactics.h"

#include <algorithm>
#include <tuple>

#include "server/admin/inspect/tracing.h"
#include "server/admin/inspect/wire.h"
#include "sim/inspect/rankings.h"
#include "sim/inspect/vision_fans.h"

namespace yonder::admin::inspection {
namespace {

constexpr int max_fans = 100;
constexpr float fan_step_degrees = 7.5F;
constexpr float focus_fan_step_degrees = 2;
constexpr int max_reservations = 500;
constexpr std::size_t max_squares_shown = 4096;

void add_fan(v1::WatchMapResponse& view, const Moment& now, Space& space, std::uint32_t row,
             const Body& body, float step_degrees) {
  if (view.vision_size() == max_fans) return;
  const inspect::VisionFan fan = inspect::vision_fan(now, space, body, step_degrees);
  if (fan.rim.empty()) return;
  v1::MapVision& out = *view.add_vision();
  out.set_handle(row);
  out.set_range_m(fan.range_m);
  out.set_degrees(fan.degrees);
  for (const Vec3 end : fan.rim) {
    out.add_rim(end.x);
    out.add_rim(end.z);
  }
}

void add_reservation(v1::WatchMapResponse& view, Tick now, std::uint32_t row, const Body& body) {
  if (view.reservations_size() == max_reservations || !body.holds_reservation(now)) return;
  v1::MapReservation& out = *view.add_reservations();
  out.set_handle(row);
  fill(*out.mutable_point(), body.reservation.point);
  out.set_radius_m(body.reservation.radius_m);
}

void add_point_query(v1::WatchMapResponse& view, Visit& visit, const Body& body) {
  const SectorState& state = visit.sector().state();
  if (body.is_player() || !state.now.world.kinds[body.kind].graph) return;
  visit.lookout<Tracing>().keep(visit, body.id);
  const tactics::Ranking* ranking = inspect::latest_point_query(state, body.id);
  if (!ranking) return;
  v1::MapPointQuery& out = *view.mutable_point_query();
  out.set_name(inspect::name_of(state.now.world, *ranking));
  out.set_tick(ranking->tick);
  for (const tactics::Ranking::Entry& entry : ranking->entries) {
    out.add_points(entry.point.x);
    out.add_points(entry.point.z);
    out.add_verdicts(static_cast<v1::ChoiceVerdict>(static_cast<int>(entry.verdict) + 1));
    out.add_scores(entry.score);
  }
}

struct ShownSquare {
  FactionRef side;
  Square square;
  Influence influence;

  auto order() const { return std::tuple(side, square.x, square.z, square.storey); }
};

std::vector<ShownSquare> squares_within(const SectorState& state, const std::string& only_side,
                                        MapRef map, const Box& within) {
  std::vector<ShownSquare> shown;
  for (const auto& [key, influence] : state.teamwork.influence) {
    const auto [side, its_map] = key;
    if (its_map != map || (!only_side.empty() && state.now.world.factions[side].name != only_side))
      continue;
    for (const auto& [square, it] : influence.squares) {
      const Vec3 middle = (Vec3(square.x, 0, square.z) + 0.5F) * influence.square_m;
      if (within.covers(middle)) shown.push_back({side, square, it});
    }
  }
  return shown;
}

void add_influence(v1::WatchMapResponse& view, const SectorState& state, MapRef map,
                   std::vector<ShownSquare> shown) {
  if (shown.size() > max_squares_shown) {
    // The same ones each time, so that the picture does not flicker.
    std::ranges::nth_element(shown, shown.begin() + max_squares_shown, {}, [](const auto& it) {
      const auto [danger, friends, enemies] = it.influence;
      return std::pair(-(danger + friends + enemies), it.order());
    });
    shown.resize(max_squares_shown);
    view.set_influence_truncated(true);
  }
  std::ranges::sort(shown, {}, &ShownSquare::order);
  v1::MapInfluence* out = nullptr;
  FactionRef side;
  for (const ShownSquare& it : shown) {
    if (!out || side != it.side) {
      side = it.side;
      out = view.add_influence();
      out->set_side(state.now.world.factions[side].name);
      out->set_square_m(state.teamwork.influence.at({side, map}).square_m);
    }
    out->add_squares(it.square.x);
    out->add_squares(it.square.z);
    out->add_danger(it.influence.danger);
    out->add_friends(it.influence.friends);
    out->add_enemies(it.influence.enemies);
  }
}

}  // namespace

void add_tactics(v1::WatchMapResponse& view, Visit& visit, const v1::WatchMapRequest& request,
                 const std::vector<inspect::Marker>& markers, MapRef map, const Box& within) {
  const SectorState& state = visit.sector().state();
  if (request.influence())
    add_influence(view, state, map, squares_within(state, request.side(), map, within));

  Spaces spaces(state.now.world.atlas);
  // The focus comes first, so that no limit leaves it out.
  const Body* focus = state.bodies.find(RecordId{request.focus_id()});
  const auto marked =
      focus ? std::ranges::find(markers, focus->id, &inspect::Marker::id) : markers.end();
  if (marked != markers.end()) {
    const auto row = static_cast<std::uint32_t>(marked - markers.begin() + 1);
    add_fan(view, state.now, spaces[map], row, *focus, focus_fan_step_degrees);
    add_reservation(view, state.now.tick, row, *focus);
    if (request.point_query()) add_point_query(view, visit, *focus);
  }
  if (!request.vision() && !request.reservations()) return;
  for (std::uint32_t row = 1; row <= markers.size(); ++row) {
    const Body* body = markers[row - 1].near ? state.bodies.find(markers[row - 1].id) : nullptr;
    if (!body || body == focus) continue;
    if (request.vision()) add_fan(view, state.now, spaces[map], row, *body, fan_step_degrees);
    if (request.reservations()) add_reservation(view, state.now.tick, row, *body);
  }
}

}  // namespace yonder::admin::inspection
