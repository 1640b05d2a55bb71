// One stream of a map. It remembers what its reader was last sent, and sends what differs in each
// new picture.
#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <utility>

#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/wire.h"
#include "server/admin/live/live_sectors.h"

namespace yonder::admin::inspection {
namespace {

using link::v1::MapAnswer;
using link::v1::NamesAnswer;
using MapResponse = v1::WatchMapResponse;

constexpr std::chrono::milliseconds map_period{100};

struct Row {
  std::array<std::int32_t, 3> cm{};
  std::array<std::int32_t, 3> cm_per_s{};
  char heading = 0;
  char health = 0;
  char flags = 0;

  bool operator==(const Row&) const = default;
};

Row row_at(const v1::MapRows& rows, int at) {
  const bool flies = !rows.y_cm().empty();
  return {
      {rows.x_cm().at(at), flies ? rows.y_cm().at(at) : 0, rows.z_cm().at(at)},
      {rows.x_cm_per_s().at(at), flies ? rows.y_cm_per_s().at(at) : 0, rows.z_cm_per_s().at(at)},
      rows.headings().at(at),
      rows.health().at(at),
      rows.flags().at(at)};
}

void add_row(v1::MapRows& rows, std::uint32_t handle, const Row& row, bool flies) {
  rows.add_handles(handle);
  rows.add_x_cm(row.cm[0]);
  rows.add_z_cm(row.cm[2]);
  rows.add_x_cm_per_s(row.cm_per_s[0]);
  rows.add_z_cm_per_s(row.cm_per_s[2]);
  if (flies) {
    rows.add_y_cm(row.cm[1]);
    rows.add_y_cm_per_s(row.cm_per_s[1]);
  }
  *rows.mutable_headings() += row.heading;
  *rows.mutable_health() += row.health;
  *rows.mutable_flags() += row.flags;
}

void keep_if(auto& list, const auto& is_wanted) {
  list.erase(std::remove_if(list.begin(), list.end(), std::not_fn(is_wanted)), list.end());
}

// `handles` is by position in the sector's rows. Zero is one who has gone since.
void give_handles(MapResponse& out, const std::vector<std::uint32_t>& handles) {
  const auto translate = [&](auto& list) {
    for (auto& item : list) item.set_handle(handles.at(item.handle()));
  };
  translate(*out.mutable_speech());
  translate(*out.mutable_paths());
  translate(*out.mutable_threat());
  translate(*out.mutable_leashes());
  translate(*out.mutable_vision());
  translate(*out.mutable_reservations());
  for (v1::MapThreat& line : *out.mutable_threat())
    line.set_enemy_handle(handles.at(line.enemy_handle()));
  const auto is_shown = [](const auto& item) { return item.handle() != 0; };
  keep_if(*out.mutable_paths(), is_shown);
  keep_if(*out.mutable_leashes(), is_shown);
  keep_if(*out.mutable_vision(), is_shown);
  keep_if(*out.mutable_reservations(), is_shown);
  keep_if(*out.mutable_threat(),
          [](const v1::MapThreat& line) { return line.handle() != 0 && line.enemy_handle() != 0; });
}

void check(const World& world, const v1::WatchMapRequest& request) {
  required_ref("map", request.map(), world.atlas.maps);
  ref_if_given("faction", request.side(), world.factions);
  const v1::Vec3& low = request.within().min();
  const v1::Vec3& high = request.within().max();
  // So written that what is not a number fails too.
  const bool is_sound = low.x() <= high.x() && low.z() <= high.z();
  if (!is_sound) throw invalid("the rectangle's min must not lie beyond its max in x or z");
}

class MapFeed {
 public:
  MapFeed(const Office& office, const v1::WatchMapRequest& request) : office_(office) {
    *question_.mutable_request() = request;
  }

  std::optional<MapResponse> next() {
    try {
      std::optional<MapResponse> out = look();
      if (out) absent_ = false;
      return out;
    } catch (const Rejection& rejection) {
      if (rejection.code != grpc::StatusCode::UNAVAILABLE) throw;
    }
    if (std::exchange(absent_, true)) return std::nullopt;
    MapResponse out;
    out.set_absent(true);
    return out;
  }

 private:
  struct Shown {
    std::uint32_t handle = 0;
    std::uint32_t guise = 0;
    std::optional<Row> row;  // as it was last sent
  };
  using Everybody = absl::flat_hash_map<std::uint64_t, Shown>;

  // Nothing is remembered until both questions have been answered.
  std::optional<MapResponse> look() {
    const std::shared_ptr<const World> world = office_.world.get();
    const Atlas& atlas = world->atlas;
    const MapRef map = required_ref("map", question_.request().map(), atlas.maps);
    const std::string& sector = atlas.sectors[atlas.sector_of(map)].name;
    auto answer = office_.sectors.ask<MapAnswer>(sector, question_);
    if (answer.busy()) return std::nullopt;
    const bool reset = sector != sector_ || answer.cursor().epoch() != question_.cursor().epoch();
    const NamesAnswer names = names_of_strangers(sector, answer, reset);

    sector_ = sector;
    *question_.mutable_cursor() = answer.cursor();
    if (reset) {
      shown_.clear();
      last_handle_ = 0;
    }
    MapResponse out = std::move(*answer.mutable_view());
    out.set_reset(reset);
    compare(out, answer, names);
    return out;
  }

  const Shown* find(const MapAnswer& answer, int at) const {
    const auto found = shown_.find(answer.ids(at));
    return found != shown_.end() && found->second.guise == answer.guises().at(at) ? &found->second
                                                                                  : nullptr;
  }

  NamesAnswer names_of_strangers(const std::string& sector, const MapAnswer& answer,
                                 bool reset) const {
    link::v1::NamesQuestion question;
    for (int at = 0; at < answer.ids_size(); ++at)
      if (reset || !find(answer, at)) question.add_ids(answer.ids(at));
    return question.ids().empty() ? NamesAnswer()
                                  : office_.sectors.ask<NamesAnswer>(sector, question);
  }

  // Names come in the order in which they were asked for.
  void compare(MapResponse& out, const MapAnswer& answer, const NamesAnswer& names) {
    const v1::MapRows all = std::exchange(*out.mutable_rows(), {});
    std::vector<std::uint32_t> handles(answer.ids_size() + 1);
    Everybody now_shown(answer.ids_size());
    auto name = names.entities().begin();
    for (int at = 0; at < answer.ids_size(); ++at) {
      const std::uint64_t id = answer.ids(at);
      Shown one{.guise = answer.guises().at(at)};
      if (const Shown* known = find(answer, at)) {
        one = *known;
        shown_.erase(id);
      } else if (name != names.entities().end() && name->id() == id) {
        one.handle = ++last_handle_;
        (*out.add_entered() = *name++).set_handle(one.handle);
      } else {
        continue;
      }
      const Row row = row_at(all, at);
      if (std::exchange(one.row, row) != row)
        add_row(*out.mutable_rows(), one.handle, row, !all.y_cm().empty());
      handles[at + 1] = one.handle;
      now_shown.emplace(id, one);
    }
    for (const auto& [id, one] : shown_) out.add_gone(one.handle);
    shown_ = std::move(now_shown);
    give_handles(out, handles);
  }

  const Office& office_;
  link::v1::MapQuestion question_;
  std::string sector_;  // that last answered
  Everybody shown_;
  std::uint32_t last_handle_ = 0;
  bool absent_ = false;
};

}  // namespace

Feed<MapResponse> watch_map(const Office& office, const v1::WatchMapRequest& request) {
  check(*office.world.get(), request);
  return {[feed = std::make_shared<MapFeed>(office, request)] { return feed->next(); }, map_period};
}

}  // namespace yonder::admin::inspection
