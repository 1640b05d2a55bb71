#include "tools/bench/serving/parade.h"

#include <cmath>
#include <map>
#include <numbers>

#include "sim/core/random.h"
#include "tools/bench/content_folder.h"

namespace yonder::bench::serving {
namespace {

constexpr float circle_m = 3;
constexpr int lap_ticks = 75;         // at 5 m/s
constexpr float group_spread_m = 10;  // so that all of a group are within each other's 40 m
constexpr int groups_in_a_row = 10;
constexpr float between_groups_m = 128;
constexpr Vec3 middle_of_a_cell{16, 0, 16};
constexpr std::int32_t full_health = 100'000;

}  // namespace

// A group of 100 players and a monster stands where four cells meet, and so keeps crossing them.
Parade::Parade(int players, bool melee) : players_(players), melee_(melee) {
  Random random{1};
  const auto add_around = [&](Vec3 middle) {
    centres_.push_back(middle + Vec3{random.between(-group_spread_m, group_spread_m), 0,
                                     random.between(-group_spread_m, group_spread_m)});
  };
  const auto add_to = [&](int group) {
    const int row = group / groups_in_a_row;
    add_around(Vec3(group % groups_in_a_row, 0, row) * between_groups_m);
  };
  if (melee) {
    while (members() < 2 * players) add_around(middle_of_a_cell);
  } else {
    for (int player = 0; player < players; ++player) add_to(player / movers_in_view);
    for (int group = 0; group * movers_in_view < players; ++group)
      for (int has = std::min(players - group * movers_in_view, movers_in_view);
           has <= movers_in_view; ++has)
        add_to(group);
  }
  for (int step = 0; step < lap_ticks; ++step) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / lap_ticks;
    spokes_.emplace_back(std::sin(angle), 0, std::cos(angle));
  }
}

std::shared_ptr<const World> Parade::load_world() {
  const ContentFolder folder;
  folder.append("world.yaml",
                "format: 1\nname: parade\n"
                "players: {kind: marcher, start: {map: plain, x: 0, z: 0}}\n");
  folder.append("kinds.yaml", "marcher: {health: 100, skills: [strike], wears: [sword]}\n");
  folder.append("skills.yaml", "strike: {range: 2, cooldown: 1s}\n");
  folder.append("items.yaml", "sword: {slot: hand}\n");
  folder.append("space/plain.yaml", "size: [4000, 10, 4000]\nscale: 1\n");
  return folder.load();
}

Tick Parade::warm_up_ticks() const {
  return melee_ ? ticks_per_second + players_ / 4 : ticks_per_second;
}

RecordId Parade::id_of(int member) const {
  return RecordId::from_hash(member < players_ ? RecordType::player : RecordType::monster,
                             scramble(member + 1));
}

Vec3 Parade::position_of(int member, Tick tick) const {
  return centres_[member] + circle_m * spoke_of(member, tick);
}

Frame Parade::frame(const World& world, Tick tick) const {
  Frame frame{.sector = SectorRef{0}, .tick = tick, .time = world.calendar.start};
  frame.time = frame.time + world.calendar.span_of_ticks(tick);
  std::map<CellKey, CellChanges> cells;
  const auto cell_of = [&](int member, Tick at) {
    return cell_at(world.atlas, {MapRef{0}, position_of(member, at)});
  };
  for (int member = 0; member < members(); ++member) {
    const Appearance appearance = appearance_of(member, tick);
    const CellKey cell = cell_of(member, tick);
    if (tick > 1 && cell == cell_of(member, tick - 1)) {
      cells[cell].changed.push_back(appearance);
    } else {
      if (tick > 1) cells[cell_of(member, tick - 1)].left.push_back(appearance.id);
      cells[cell].entered.push_back({appearance, name_of(member)});
    }
    if (melee_ && (tick + member) % ticks_per_second == 0)
      cells[cell].strikes.push_back({appearance.target, appearance.id, SkillRef{0}, 1});
    if (member >= players_) continue;
    frame.players.push_back({.player = appearance.id,
                             .login = 1,
                             .location = {MapRef{0}, appearance.position},
                             .in_combat = melee_,
                             .run_m_per_s = 5,
                             .path = {position_of(member, tick + ticks_per_second)}});
  }
  for (auto& [cell, changes] : cells) {
    changes.cell = cell;
    frame.cells.push_back(std::move(changes));
  }
  return frame;
}

Vec3 Parade::spoke_of(int member, Tick tick) const {
  return spokes_[(member + tick) % lap_ticks];
}

// In a melee, each is struck once a second.
Appearance Parade::appearance_of(int member, Tick tick) const {
  const Vec3 spoke = spoke_of(member, tick);
  const auto wounds = static_cast<std::int32_t>(melee_ ? (tick + member) / ticks_per_second : 0);
  return {.id = id_of(member),
          .kind = KindRef{0},
          .position = position_of(member, tick),
          .facing = {spoke.z, 0, -spoke.x},
          .health = full_health - wounds,
          .state = BodyState::moving,
          .target = melee_ ? id_of(foe_of(member)) : RecordId{},
          .level = 1,
          .full_health = full_health,
          .worn = {ItemRef{0}}};
}

}  // namespace yonder::bench::serving
