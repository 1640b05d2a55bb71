#include "server/admin/inspect/wire.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/text.h"
#include "sim/far/incidents.h"
#include "sim/inspect/cells.h"
#include "sim/inspect/choices.h"
#include "sim/society/secrets.h"

namespace yonder::admin::inspection {
namespace {

constexpr std::size_t max_sent_bytes = 1024;
constexpr std::size_t max_character_bytes = 4;

// Of the character that `text` begins with. Zero when that is not plain text.
std::size_t plain_bytes_at(std::string_view text) {
  for (std::size_t size = 1; size <= max_character_bytes; ++size)
    if (is_plain_text(text.substr(0, size))) return size;
  return 0;
}

}  // namespace

RecordId entity_in(const SectorState& state, std::uint64_t id) {
  if (inspect::is_entity(state, {id})) return {id};
  throw not_found(fmt::format("no entity has the id {}", id));
}

GameTime time_of(Visit& visit) {
  const SectorState& state = visit.sector().state();
  return visit.debugging().hold() ? state.now.time
                                  : inspect::viewing_time(state, visit.calendar_time());
}

std::string fit_to_send(std::string_view text) {
  if (text.size() <= max_sent_bytes && is_plain_text(text)) return std::string(text);
  std::string fit;
  while (!text.empty() && fit.size() + max_character_bytes <= max_sent_bytes) {
    const std::size_t size = plain_bytes_at(text);
    fit += size == 0 ? " " : text.substr(0, size);
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return fit;
}

void fill(ShownValues& out, const std::vector<graph::Argument>& values) {
  for (const auto& [name, value] : values) {
    v1::ShownValue& shown = *out.Add();
    shown.set_name(fit_to_send(name));
    shown.set_value(fit_to_send(value));
  }
}

void fill(v1::EntityLabel& out, const SectorState& state, RecordId id) {
  out.set_id(id.value);
  out.set_name(std::string(far::name_if_here(state, id)));
}

void fill(v1::EntityLabel& out, const SectorState& state, BodyHandle who) {
  if (const Body* body = state.bodies.find(who)) out.set_id(body->id.value);
  out.set_name(inspect::name_of(state, who));
}

void fill(v1::ThreatView& out, const SectorState& state, const Threat& threat) {
  fill(*out.mutable_who(), state, threat.who);
  out.set_amount(threat.amount);
  out.set_claim(std::string(inspect::to_string(threat.claim)));
  out.set_reach(std::string(inspect::to_string(threat.reach)));
}

void fill(v1::LeashView& out, const inspect::Leash& leash) {
  fill(*out.mutable_home(), leash.home);
  fill(*out.mutable_centre(), leash.centre);
  out.set_radius_m(leash.radius_m);
  for (const Vec3 corner : leash.outline) fill(*out.add_outline(), corner);
  out.set_margin_m(leash.margin_m);
  out.set_hard_beyond_m(leash.hard_beyond_m);
  out.set_past_m(leash.past_m);
  out.set_place(leash.place);
}

void fill(v1::EntitySummary& out, const SectorState& state, const inspect::Summary& summary) {
  static_assert(static_cast<int>(inspect::Form::offline) + 1 == v1::ENTITY_FORM_OFFLINE);
  const World& world = state.now.world;
  const Atlas& atlas = world.atlas;
  out.set_id(summary.id.value);
  out.set_type(type_of(summary.id));
  out.set_name(summary.name);
  if (state.now.sector) out.set_sector(atlas.sectors[state.now.sector].name);
  out.set_map(atlas.maps[summary.location.map].name);
  fill(*out.mutable_position(), summary.location.position);
  if (summary.place) out.set_place(atlas.places[summary.place].name);
  out.set_form(static_cast<v1::EntityForm>(static_cast<int>(summary.form) + 1));
  if (const auto* container = state.records.find<ContainerRecord>(summary.id)) {
    out.set_container_sort(to_wire(container->sort));
    return;
  }
  out.set_kind(world.kinds[summary.kind].name);
  out.set_state(to_wire(summary.state));
  out.set_in_combat(summary.in_combat);
  out.set_health(summary.health);
  out.set_full_health(summary.stats[stat::health]);
  out.set_level(summary.level);
  if (summary.activity) out.set_activity(world.activities[summary.activity].name);
  if (const auto* person = state.records.find<PersonRecord>(summary.id)) {
    for (const Appointment& appointment : person->appointments)
      out.add_roles(world.roles[appointment.role].name);
    out.set_title(society::title_of(world, *person));
  }
}

}  // namespace yonder::admin::inspection
