#include "sim/inspect/publisher.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <iterator>
#include <type_traits>

#include "sim/core/lookahead.h"
#include "sim/far/presence.h"
#include "sim/far/wardrobe.h"
#include "sim/items/gear.h"
#include "sim/items/stocking.h"
#include "sim/movement/movement.h"
#include "sim/society/secrets.h"

namespace yonder::inspect {
namespace {

std::int32_t rounded_up(float amount) {
  constexpr float most = 2e9F;
  const float bounded = std::clamp(amount, 0.0F, most);
  const auto whole = static_cast<std::int32_t>(bounded);
  return static_cast<float>(whole) < bounded ? whole + 1 : whole;
}

// Notes whether anything that it sets was different.
struct Amender {
  bool has_changed = false;

  template <class T>
  void operator()(T& seen, const std::type_identity_t<T>& latest) {
    has_changed |= seen != latest;
    seen = latest;
  }
};

void amend_statuses(const Body& body, std::vector<SeenStatus>& seen, Amender& amend) {
  const std::vector<HeldStatus>& held = body.vitals.statuses;
  amend.has_changed |= seen.size() != held.size();
  seen.resize(held.size());
  for (std::size_t nth = 0; nth < held.size(); ++nth)
    amend(seen[nth], {held[nth].status, held[nth].stacks, held[nth].ends});
}

void amend_from_body(const SectorState& state, const Body& body, Appearance& seen, Amender& amend) {
  const Body* target = state.bodies.find(body.target);
  std::uint32_t intention = graph::intention_of(body.brain);
  if (intention == 0 && body.alive() && body.id.type() == RecordType::person)
    intention = body.routine.intention;
  amend(seen.id, body.id);
  amend(seen.kind, body.kind);
  amend(seen.position, body.location.position);
  amend(seen.facing, body.facing);
  amend(seen.health, rounded_up(body.health.points));
  amend(seen.state, body.state);
  amend(seen.target, target ? target->id : RecordId{});
  amend(seen.casting, body.cast.skill);
  amend(seen.activity,
        body.activity ? society::shown_activity(state.now.world, body.activity) : ActivityRef{});
  amend(seen.intention, intention);
  amend(seen.level, body.vitals.level);
  amend(seen.full_health, rounded_up(body.full_health()));
  amend(seen.shield, rounded_up(body.vitals.shield));
  amend(seen.full_shield, rounded_up(body.vitals.stats[stat::shield]));
  amend(seen.wanted_until, body.engagement.wanted_until);
  amend(seen.hidden, body.has(Trait::stealthed));
  amend_statuses(body, seen.statuses, amend);
}

void amend_from_record(const SectorState& state, Appearance& seen, Amender& amend) {
  const Belongings* belongings = far::belongings_of(state, seen.id);
  if (!belongings) return;
  std::vector<ItemRef> worn = items::worn_items(state.now.world, *belongings);
  if (const auto* person = state.records.find<PersonRecord>(seen.id)) {
    worn = society::shown_attire(state.now.world, *person, std::move(worn));
    amend(seen.patron, person->patron());
  }
  amend(seen.worn, worn);
}

Entrant entrant_of(const SectorState& state, const Appearance& appearance) {
  const auto* player = state.records.find<PlayerRecord>(appearance.id);
  const auto* person = state.records.find<PersonRecord>(appearance.id);
  return {.appearance = appearance,
          .name = std::string(far::name_of(state, appearance.id)),
          .looks = player ? player->looks : "",
          .title = person ? society::title_of(state.now.world, *person) : ""};
}

Entrant entrant_of(const SectorState& state, const ContainerRecord& container) {
  return {.appearance = {.id = container.id, .position = container.location.position},
          .name = far::is_private_chest(state.now.world, container.id) ? "chest" : container.name,
          .sort = container.sort};
}

PlayerStatus status_of(const SectorState& state, const PlayerRecord& player, const Body& body) {
  const Moment& now = state.now;
  const KindDef& kind = now.world.kinds[body.kind];
  PlayerStatus status{.player = body.id,
                      .login = player.login,
                      .last_sequence = body.attendance.last_sequence,
                      .location = body.location,
                      .in_combat = body.in_combat,
                      .energy = static_cast<std::int32_t>(body.vitals.energy),
                      .stats = body.vitals.stats,
                      .run_m_per_s = kind.run_m_per_s * movement::speed_of(body),
                      .lead_ticks = body.lead_ticks};
  std::copy_n(body.motion.path.rbegin(), std::min(body.motion.path.size(), max_corners_told),
              std::back_inserter(status.path));
  for (const SkillUse& use : body.vitals.uses)
    if (use.ready_at > now.tick) status.cooldowns.push_back({use.skill, use.ready_at});
  const std::vector<BarrierDef>& barriers = now.world.atlas.maps[body.location.map].barriers;
  for (std::uint32_t nth = 0; nth < barriers.size(); ++nth)
    if (barriers[nth].is_closed(state.flags)) status.closed_barriers.push_back(nth);
  return status;
}

}  // namespace

// One frame's changes, as they are gathered.
class Publisher::Cells {
 public:
  CellChanges& operator[](CellKey key) { return all_[number_of(key)]; }

  // They are copied last, when each cell's count is known.
  void add_changed(CellKey key, const Appearance& appearance) {
    const std::uint32_t cell = number_of(key);
    ++counts_[cell];
    changed_.emplace_back(cell, &appearance);
  }

  std::vector<CellChanges> in_order() && {
    for (std::size_t cell = 0; cell < all_.size(); ++cell)
      all_[cell].changed.reserve(counts_[cell]);
    visit_with_lookahead(
        changed_, [&](const auto& it) { all_[it.first].changed.push_back(*it.second); },
        [](const auto& it) { prefetch(*it.second); });
    std::ranges::sort(all_, {}, &CellChanges::cell);
    return std::move(all_);
  }

 private:
  std::uint32_t number_of(CellKey key) {
    const auto [entry, is_new] = numbers_.try_emplace(key, all_.size());
    if (is_new) {
      all_.push_back({.cell = key});
      counts_.push_back(0);
    }
    return entry->second;
  }

  absl::flat_hash_map<CellKey, std::uint32_t> numbers_;
  std::vector<CellChanges> all_;
  std::vector<std::uint32_t> counts_;
  std::vector<std::pair<std::uint32_t, const Appearance*>> changed_;
};

void Publisher::describe(const SectorState& state, Frame& frame) {
  Cells cells;
  describe_bodies(state, cells);
  describe_containers(state, cells);
  for (const Struck& struck : state.events.struck)
    cells[cell_at(state.now.world.atlas, struck.where)].strikes.push_back(struck.strike);
  frame.cells = std::move(cells).in_order();
  for (const Body& body : state.bodies.players())
    if (const auto* player = state.records.find<PlayerRecord>(body.id); player && player->online)
      frame.players.push_back(status_of(state, *player, body));
}

std::vector<CellChanges> Publisher::portray(const SectorState& state,
                                            std::span<const CellKey> wanted) const {
  const absl::flat_hash_set<CellKey> keys(wanted.begin(), wanted.end());
  Cells cells;
  for (std::size_t slot = 0; slot < handles_.size(); ++slot) {
    const Published& published = published_[slot];
    if (handles_[slot] && keys.contains(published.cell))
      cells[published.cell].entered.push_back(entrant_of(state, published.appearance));
  }
  for (const auto& [id, cell] : containers_)
    if (keys.contains(cell))
      cells[cell].entered.push_back(entrant_of(state, state.records.get<ContainerRecord>(id)));
  return std::move(cells).in_order();
}

void Publisher::describe_bodies(const SectorState& state, Cells& cells) {
  const auto see_off = [&](std::size_t slot) {
    cells[published_[slot].cell].left.push_back(published_[slot].appearance.id);
    published_[slot] = {};
    handles_[slot] = {};
  };
  for (std::size_t slot = 0; slot < handles_.size(); ++slot)
    if (handles_[slot] && !state.bodies.has(handles_[slot])) see_off(slot);
  handles_.resize(state.bodies.slots());
  published_.resize(state.bodies.slots());

  const auto describe = [&](const Body& body) {
    const std::uint32_t slot = body.handle.slot;
    Published& published = published_[slot];
    const CellKey cell = cell_at(state.now.world.atlas, body.location);
    if (handles_[slot] && cell != published.cell) see_off(slot);
    const bool enters = !std::exchange(handles_[slot], body.handle);
    const std::uint32_t revision = state.records.revision_of(body.id);
    Amender amend;
    published.cell = cell;
    amend_from_body(state, body, published.appearance, amend);
    if (std::exchange(published.revision, revision) != revision || enters)
      amend_from_record(state, published.appearance, amend);
    if (enters)
      cells[cell].entered.push_back(entrant_of(state, published.appearance));
    else if (amend.has_changed)
      cells.add_changed(cell, published.appearance);
  };
  visit_with_lookahead(
      state.bodies, describe,
      [](const Body& body) {
        prefetch_heads(body, body.health, body.engagement, body.vitals, body.vitals.stats,
                       body.cast, body.brain);
      },
      [&](const Body& body) {
        prefetch(published_[body.handle.slot]);
        prefetch_all(body.vitals.statuses);
        if (const Body* target = state.bodies.find(body.target)) prefetch_heads(*target);
      });
}

// A container never moves, and shows nothing of what it holds.
void Publisher::describe_containers(const SectorState& state, Cells& cells) {
  std::erase_if(containers_, [&](const auto& published) {
    const auto& [id, cell] = published;
    if (state.records.has(id) && state.near_cells.contains(cell)) return false;
    cells[cell].left.push_back(id);
    return true;
  });
  if (state.near_cells.empty()) return;
  for (const ContainerRecord& container : state.records.all<ContainerRecord>()) {
    const CellKey cell = cell_at(state.now.world.atlas, container.location);
    if (!state.near_cells.contains(cell) || !items::is_in_use(state.now.world, container) ||
        !containers_.emplace(container.id, cell).second)
      continue;
    cells[cell].entered.push_back(entrant_of(state, container));
  }
}

}  // namespace yonder::inspect
