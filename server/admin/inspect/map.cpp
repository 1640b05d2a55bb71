// A sector's part of WatchMap: one whole picture for each question. Working out what has changed is
// left to the process that holds the stream.
#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/chronicle.h"
#include "server/admin/inspect/map_tactics.h"
#include "server/admin/inspect/wire.h"
#include "sim/far/incidents.h"
#include "sim/far/presence.h"
#include "sim/inspect/cells.h"
#include "sim/inspect/overview.h"
#include "sim/society/secrets.h"

namespace yonder::admin::inspection {
namespace {

using inspect::Marker;
using link::v1::MapAnswer;
using Numbers = google::protobuf::RepeatedField<std::int32_t>;

constexpr int max_cells = 4096;
constexpr int max_speech = 100;
constexpr int max_paths = 500;
constexpr std::size_t max_path_corners = 32;
constexpr int max_threat_rows = 2000;
constexpr int max_leashes = 200;

std::int32_t in_cm(float metres) {
  constexpr double farthest_cm = 2e9;
  return static_cast<std::int32_t>(
      std::lround(std::clamp(double{metres} * 100, -farthest_cm, farthest_cm)));
}

char heading_of(Vec3 facing) {
  const float turns = std::atan2(facing.x, facing.z) / (2 * std::numbers::pi_v<float>);
  return static_cast<char>(std::lround(turns * 256));
}

char flags_of(const Marker& marker) {
  const int state = marker.id.type() == RecordType::container ? 0 : to_wire(marker.state);
  return static_cast<char>(state + (marker.near ? 8 : 0) + (marker.in_combat ? 16 : 0) +
                           (marker.hidden ? 32 : 0) + (marker.wanted ? 64 : 0));
}

void add_row(MapAnswer& answer, const Marker& marker, bool has_height, bool held) {
  v1::MapRows& rows = *answer.mutable_view()->mutable_rows();
  const Vec3 m_per_s = held ? Vec3{} : marker.m_per_s;
  answer.add_ids(marker.id.value);
  answer.add_guises(marker.guise);
  rows.add_x_cm(in_cm(marker.position.x));
  rows.add_z_cm(in_cm(marker.position.z));
  rows.add_x_cm_per_s(in_cm(m_per_s.x));
  rows.add_z_cm_per_s(in_cm(m_per_s.z));
  if (has_height) {
    rows.add_y_cm(in_cm(marker.position.y));
    rows.add_y_cm_per_s(in_cm(m_per_s.y));
  }
  *rows.mutable_headings() += heading_of(marker.facing);
  *rows.mutable_health() +=
      static_cast<char>(std::ceil(std::clamp(marker.health, 0.0F, 1.0F) * 100));
  *rows.mutable_flags() += flags_of(marker);
}

void add_cell(Numbers& cells, MapRef map, CellKey cell) {
  if (cell.map != map || cells.size() == 2 * max_cells) return;
  cells.Add(cell.x);
  cells.Add(cell.z);
}

// What refers to rows, by their positions from 1.
class Overlays {
 public:
  Overlays(const SectorState& state, const std::vector<Marker>& markers, GameTime time,
           v1::WatchMapResponse& view)
      : state_(state), markers_(markers), time_(time), view_(view) {}

  // The focus comes first, so that no limit leaves it out.
  void add(const v1::WatchMapRequest& request) {
    const RecordId focus{request.focus_id()};
    if (const std::uint32_t row = row_of(focus)) {
      add_path(row);
      add_threat(row);
      add_leash(row);
    }
    for (std::uint32_t row = 1; row <= markers_.size(); ++row) {
      const Marker& marker = markers_[row - 1];
      if (marker.id == focus) continue;
      const bool evades = marker.state == BodyState::evading;
      if (request.paths() && (evades || marker.state == BodyState::moving)) add_path(row);
      if (request.threat() && marker.in_combat) add_threat(row);
      if (request.leashes() && (evades || marker.in_combat)) add_leash(row);
    }
  }

  void add_speech(const inspect::Entries& entries, std::int64_t from, MapRef map,
                  const Box& within) {
    for (std::int64_t number = std::max(from, entries.first()); number < entries.end(); ++number) {
      const Incident& said = entries[number].incident;
      const bool is_speech = said.type == IncidentType::line || said.type == IncidentType::chat;
      if (!is_speech || said.where.map != map || !within.covers(said.where.position)) continue;
      if (view_.speech_size() == max_speech) return;
      v1::MapSpeech& speech = *view_.add_speech();
      speech.set_handle(row_of(said.subject));
      speech.set_speaker_name(said.subject_name);
      speech.set_text(fit_to_send(said.detail));
    }
  }

 private:
  // Zero for one who is not shown.
  std::uint32_t row_of(RecordId id) {
    if (!id) return 0;
    if (rows_.empty()) {
      rows_.reserve(markers_.size());
      for (std::uint32_t row = 1; row <= markers_.size(); ++row)
        rows_.emplace(markers_[row - 1].id, row);
    }
    const auto found = rows_.find(id);
    return found == rows_.end() ? 0 : found->second;
  }

  void add_path(std::uint32_t row) {
    if (view_.paths_size() == max_paths) return;
    const std::vector<Vec3> corners =
        inspect::path_ahead(state_, markers_[row - 1].id, time_, max_path_corners);
    if (corners.empty()) return;
    v1::MapPath& path = *view_.add_paths();
    path.set_handle(row);
    for (const Vec3 corner : corners) {
      path.add_corners(corner.x);
      path.add_corners(corner.z);
    }
  }

  void add_threat(std::uint32_t row) {
    const Body* body = state_.bodies.find(markers_[row - 1].id);
    if (!body) return;
    for (const Threat& threat : body->threat) {
      if (view_.threat_size() == max_threat_rows) return;
      const Body* enemy = state_.bodies.find(threat.who);
      const std::uint32_t enemy_row = enemy ? row_of(enemy->id) : 0;
      if (enemy_row == 0) continue;
      v1::MapThreat& line = *view_.add_threat();
      line.set_handle(row);
      line.set_enemy_handle(enemy_row);
      line.set_amount(threat.amount);
      line.set_target(threat.who == body->target);
    }
  }

  void add_leash(std::uint32_t row) {
    const Body* body = state_.bodies.find(markers_[row - 1].id);
    if (!body || body->is_player() || view_.leashes_size() == max_leashes) return;
    v1::MapLeash& leash = *view_.add_leashes();
    leash.set_handle(row);
    fill(*leash.mutable_leash(), inspect::leash_of(state_.now.world, *body));
  }

  const SectorState& state_;
  const std::vector<Marker>& markers_;
  GameTime time_;
  v1::WatchMapResponse& view_;
  absl::flat_hash_map<RecordId, std::uint32_t> rows_;  // filled when it is first needed
};

Box rectangle_of(const v1::WatchMapRequest& request) {
  if (!request.has_within()) return {Vec3{-INFINITY}, Vec3{INFINITY}};
  const v1::Box& box = request.within();
  return {{box.min().x(), 0, box.min().z()}, {box.max().x(), 0, box.max().z()}};
}

void draw(MapAnswer& answer, Visit& visit, const link::v1::MapQuestion& question, MapRef map) {
  const SectorState& state = visit.sector().state();
  const GameTime time = time_of(visit);
  const Box within = rectangle_of(question.request());
  const inspect::Overview overview = inspect::overview_of(state, map, within, time);
  v1::WatchMapResponse& view = *answer.mutable_view();
  view.set_time_ms(time.ms);
  view.set_tick(state.now.tick);
  view.set_held(visit.debugging().hold().has_value());
  view.set_truncated(overview.truncated);
  const MapDef& drawn = state.now.world.atlas.maps[map];
  const bool has_height = drawn.open_space || drawn.has_floors;
  for (const Marker& marker : overview.markers) add_row(answer, marker, has_height, view.held());
  for (const auto& [cell, until] : state.near_cells)
    add_cell(*view.mutable_near_cells(), map, cell);
  for (const CellKey cell : inspect::pinned_cells(state))
    add_cell(*view.mutable_pinned_cells(), map, cell);

  Overlays overlays(state, overview.markers, time, view);
  overlays.add(question.request());
  add_tactics(view, visit, question.request(), overview.markers, map, within);
  const inspect::Entries& entries = visit.lookout<Chronicle>().journal.incidents();
  if (question.cursor().epoch() == visit.lease().epoch)
    overlays.add_speech(entries, question.cursor().incidents(), map, within);
  answer.mutable_cursor()->set_epoch(visit.lease().epoch);
  answer.mutable_cursor()->set_incidents(entries.end());
}

}  // namespace

MapAnswer view_map(Visit& visit, const link::v1::MapQuestion& question) {
  const Moment& now = visit.sector().state().now;
  const MapRef map = now.world.atlas.maps.find(question.request().map());
  if (!map || now.world.atlas.sector_of(map) != now.sector)
    throw Rejection(grpc::StatusCode::UNAVAILABLE, "the map's sector runs other content just now");
  auto& chronicle = visit.lookout<Chronicle>();
  const Instant began = visit.now();
  MapAnswer answer;
  answer.set_busy(!chronicle.has_time_for_maps(began));
  if (answer.busy()) return answer;
  draw(answer, visit, question, map);
  chronicle.charge_for_map(began, visit.now());
  return answer;
}

link::v1::NamesAnswer name_entities(Visit& visit, const link::v1::NamesQuestion& question) {
  const SectorState& state = visit.sector().state();
  const Instant began = visit.now();
  link::v1::NamesAnswer answer;
  for (const std::uint64_t number : question.ids()) {
    const RecordId id{number};
    if (!inspect::is_entity(state, id)) continue;
    v1::MapEntity& entity = *answer.add_entities();
    entity.set_id(number);
    entity.set_type(type_of(id));
    entity.set_name(std::string(far::name_if_here(state, id)));
    if (const auto* container = state.records.find<ContainerRecord>(id))
      entity.set_container_sort(to_wire(container->sort));
    else
      entity.set_kind(state.now.world.kinds[far::kind_of(state, id)].name);
    if (const auto* person = state.records.find<PersonRecord>(id))
      entity.set_title(society::title_of(state.now.world, *person));
  }
  visit.lookout<Chronicle>().charge_for_map(began, visit.now());
  return answer;
}

}  // namespace yonder::admin::inspection
