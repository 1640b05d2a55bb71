#include <algorithm>
#include <limits>

#include "server/gateway/wire.h"
#include "server/rpc/common_types.h"
#include "sim/state/commands.h"

namespace yonder::wire {
namespace {

v1::StrikeResult result_of(StrikeResult result) {
  switch (result) {
    case StrikeResult::hit: return v1::STRIKE_RESULT_HIT;
    case StrikeResult::critical: return v1::STRIKE_RESULT_CRITICAL;
    case StrikeResult::missed: return v1::STRIKE_RESULT_MISSED;
    case StrikeResult::immune: return v1::STRIKE_RESULT_IMMUNE;
    case StrikeResult::launched: return v1::STRIKE_RESULT_LAUNCHED;
  }
  return v1::STRIKE_RESULT_UNSPECIFIED;
}

}  // namespace

void write(const Lexicon& lexicon, MapRef ref, v1::Map& out) {
  const Atlas& atlas = lexicon.world().atlas;
  const MapDef& map = atlas.maps[ref];
  out.set_name(map.name);
  fill(*out.mutable_bounds(), map.terrain->bounds());
  out.set_view_m(map.view_m);
  out.set_open_space(map.open_space);
  out.set_has_floors(map.has_floors);
  for (const BarrierDef& barrier : map.barriers) out.add_barriers(barrier.name);
  for (const PortalRef portal_ref : map.portals) {
    const PortalDef& portal = atlas.portals[portal_ref];
    v1::Portal& way = *out.add_portals();
    way.set_id(lexicon.id_of(portal_ref));
    way.set_label(portal.label);
    fill(*way.mutable_region(), portal.region);
    fill(*way.mutable_entry(), portal.entry);
    way.set_reach_m(portal.reach_m);
    way.set_to_map(atlas.maps[portal.arrival.map].name);
    way.set_type(atlas.is_gate(portal) ? v1::PORTAL_TYPE_GATE : v1::PORTAL_TYPE_DOOR);
  }
}

void write(const Lexicon& lexicon, const Appearance& appearance, const PlayerStatus& status,
           v1::Own& out) {
  fill(*out.mutable_position(), status.location.position);
  fill(*out.mutable_facing(), appearance.facing);
  out.clear_stats();
  out.clear_cooldowns();
  out.clear_closed_barriers();
  out.clear_path();
  out.set_hidden(appearance.hidden);
  out.set_in_combat(status.in_combat);
  out.set_energy(status.energy);
  for (StatRef stat{0}; stat.index < lexicon.world().stats.size(); ++stat.index) {
    const int id = static_cast<int>(lexicon.id_of(stat));
    if (id > out.stats_size()) out.mutable_stats()->Resize(id, 0);
    out.set_stats(id - 1, status.stats[stat]);
  }
  for (const SkillWait& wait : status.cooldowns) {
    v1::Cooldown& cooldown = *out.add_cooldowns();
    cooldown.set_skill_id(lexicon.id_of(wait.skill));
    cooldown.set_ready_tick(wait.ready_at);
  }
  out.set_run_m_per_s(status.run_m_per_s);
  // A shard whose content is newer may have more.
  for (const std::uint32_t barrier : status.closed_barriers)
    if (barrier < lexicon.world().atlas.maps[status.location.map].barriers.size())
      out.add_closed_barriers(barrier);
  for (const Vec3 corner : status.path) fill(*out.add_path(), corner);
  constexpr Tick farthest = std::numeric_limits<std::int32_t>::max();
  out.set_lead_ticks(static_cast<std::int32_t>(std::clamp(status.lead_ticks, -farthest, farthest)));
}

void write(const Lexicon& lexicon, const Appearance& appearance, v1::Condition& out) {
  out.set_kind_id(lexicon.id_of(appearance.kind));
  out.set_health(appearance.health);
  out.set_state(to_wire(appearance.state));
  out.set_target_id(appearance.target.value);
  out.set_casting_skill_id(lexicon.id_of(appearance.casting));
  out.set_activity_id(lexicon.id_of(appearance.activity));
  out.set_intention_id(lexicon.id_of_intention(appearance.intention));
  out.set_level(appearance.level);
  out.set_full_health(appearance.full_health);
  out.set_shield(appearance.shield);
  out.set_full_shield(appearance.full_shield);
  out.set_patron_id(appearance.patron.value);
  out.set_wanted_until_ms(appearance.wanted_until.ms);
  for (const SeenStatus& seen : appearance.statuses) {
    v1::HeldStatus& held = *out.add_statuses();
    held.set_status_id(lexicon.id_of(seen.status));
    held.set_stacks(seen.stacks);
    held.set_end_tick(seen.ends);
  }
  for (const ItemRef item : appearance.worn) out.add_worn_item_ids(lexicon.id_of(item));
}

void write(const MirroredBody& body, v1::Entity& out) {
  out.set_id(body.appearance.id.value);
  out.set_type(type_of(body.appearance.id));
  out.set_name(body.name);
  out.set_x_cm(body.pose.position_cm.x);
  out.set_y_cm(body.pose.position_cm.y);
  out.set_z_cm(body.pose.position_cm.z);
  out.set_heading(body.pose.heading);
  out.set_pitch(body.pose.pitch);
  out.set_looks(body.looks);
  out.set_title(body.condition->title);
  if (body.sort) out.set_container_sort(to_wire(*body.sort));
}

void write(const Lexicon& lexicon, const Strike& strike, v1::Strike& out) {
  out.set_attacker_id(strike.attacker.value);
  out.set_target_id(strike.target.value);
  out.set_skill_id(lexicon.id_of(strike.skill));
  out.set_damage(strike.damage);
  out.set_absorbed(strike.absorbed);
  out.set_healing(strike.healing);
  out.set_status_id(lexicon.id_of(strike.status));
  out.set_result(result_of(strike.result));
}

}  // namespace yonder::wire
