#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/wire.h"
#include "sim/combat/casting.h"
#include "sim/far/presence.h"
#include "sim/far/wanted.h"
#include "sim/inspect/brains.h"
#include "sim/society/roles.h"
#include "sim/state/standing.h"
#include "sim/verbs/carrying.h"

namespace yonder::admin::inspection {
namespace {

using EntityResponse = v1::InspectEntityResponse;

constexpr std::size_t max_corners = 256;

void add_belongings(EntityResponse& out, const Belongings& belongings) {
  for (const Stack& stack : belongings.items) {
    v1::BelongingView& held = *out.add_belongings();
    held.set_item(stack.item);
    held.set_count(stack.count);
    held.set_worn(std::ranges::count(belongings.worn, stack.item) > 0);
  }
}

void add_prowess(EntityResponse& out, const Moment& now, const inspect::Summary& summary,
                 const Body* body) {
  const World& world = now.world;
  for (const StatRef stat : world.stats.refs())
    fill(*out.mutable_stats(),
         {{world.stats[stat].name, fmt::format("{:g}", summary.stats[stat])}});
  for (const SkillRef ref : world.kinds[summary.kind].prowess.skills) {
    const SkillDef& skill = world.skills[ref];
    v1::SkillView& view = *out.add_skills();
    view.set_name(skill.name);
    if (const SkillUse* use = body ? combat::last_use(*body, ref) : nullptr)
      view.set_ticks_left(std::max<Tick>(use->ready_at - now.tick, 0));
    view.set_cooldown_ticks(skill.cooldown_ticks);
    view.set_cost(skill.cost);
    view.set_range_m(skill.reach_m());
  }
}

void add_scenarios(EntityResponse& out, const SectorState& state, RecordId id) {
  const auto spelt = [](const auto& value) { return fmt::to_string(value); };
  for (const ScenarioRef ref : inspect::scenarios_carried(state, id)) {
    v1::ScenarioView& view = *out.add_scenarios();
    view.set_name(state.now.world.scenarios[ref].name);
    const CarriedScenario* kept = verbs::find_carried(state, id, view.name());
    if (!kept) continue;
    view.set_attached(kept->attachment == Attachment::attached);
    for (const NamedDatum& field : kept->durable)
      fill(*view.mutable_durable(), {{field.name, std::visit(spelt, field.value)}});
  }
}

void add_person(EntityResponse& out, const SectorState& state, const PersonRecord& person,
                GameTime time) {
  const World& world = state.now.world;
  for (const Appointment& appointment : person.appointments) {
    v1::RoleView& role = *out.add_roles();
    role.set_name(world.roles[appointment.role].name);
    role.set_post_id(appointment.post.value);
    role.set_arrived(appointment.arrived);
    role.set_on_shift(society::on_shift(world, appointment, day_of(time)));
  }
  if (person.home) out.set_home(world.atlas.places[person.home].name);
  if (const Itinerary* itinerary = state.itineraries.find(person.id); itinerary && itinerary->place)
    out.set_errand_place(world.atlas.places[itinerary->place].name);
}

void add_monster(EntityResponse& out, const World& world, const MonsterRecord& monster) {
  if (monster.spawn) out.set_spawn(world.spawns[monster.spawn].name);
  if (monster.respawn_at != never) out.set_respawn_at_ms(monster.respawn_at.ms);
}

void add_statuses(v1::BodyView& out, const SectorState& state, const Body& body) {
  for (const HeldStatus& held : body.vitals.statuses) {
    const StatusDef& status = state.now.world.statuses[held.status];
    v1::StatusView& view = *out.add_statuses();
    view.set_name(status.name);
    view.set_stacks(held.stacks);
    if (held.ends != 0) view.set_ticks_left(std::max<Tick>(held.ends - state.now.tick, 1));
    if (state.bodies.find(held.source)) fill(*view.mutable_source(), state, held.source);
    view.set_harmful(status.harmful);
  }
}

void add_memory(v1::BodyView& out, const SectorState& state, const Body& body) {
  for (const Percept& percept : body.memory) {
    v1::PerceptView& view = *out.add_memory();
    fill(*view.mutable_who(), state, percept.who);
    fill(*view.mutable_position(), percept.position);
    view.set_health(percept.health);
    view.set_tick(percept.at);
    view.set_in_sight(percept.in_sight);
    view.set_enemy(percept.fair_game || threat_from(body, percept.who));
    view.set_ally(percept.ally);
  }
}

void add_body(v1::BodyView& out, const SectorState& state, const Body& body) {
  const World& world = state.now.world;
  fill(*out.mutable_facing(), body.facing);
  out.set_energy(body.vitals.energy);
  out.set_shield(body.vitals.shield);
  add_statuses(out, state, body);
  if (body.target) fill(*out.mutable_target(), state, body.target);
  std::vector<Threat> table = body.threat;
  std::ranges::stable_sort(table, std::greater(), &Threat::amount);
  for (const Threat& threat : table) fill(*out.add_threat(), state, threat);
  if (!body.is_player()) fill(*out.mutable_leash(), inspect::leash_of(world, body));
  add_memory(out, state, body);
  if (body.cast.skill) out.set_casting(world.skills[body.cast.skill].name);
  out.set_intention(inspect::intention_of(world, body));
  if (body.refusal != Refusal::none) out.set_refusal(std::string(explain(body.refusal)));
}

}  // namespace

EntityResponse inspect_entity(Visit& visit, const v1::InspectEntityRequest& request) {
  const SectorState& state = visit.sector().state();
  const World& world = state.now.world;
  const RecordId id = entity_in(state, request.entity_id());
  const GameTime time = time_of(visit);
  const inspect::Summary summary = inspect::summarise(state, id, time);
  EntityResponse out;
  fill(*out.mutable_entity(), state, summary);
  out.set_tick(state.now.tick);
  out.set_time_ms(time.ms);
  if (const auto* container = state.records.find<ContainerRecord>(id)) {
    add_belongings(out, container->belongings);
    return out;
  }
  const KindDef& kind = world.kinds[summary.kind];
  const Body* body = state.bodies.find(id);
  out.set_faction(world.factions[body ? faction_of(world, *body) : kind.faction].name);
  if (kind.graph && id.type() != RecordType::player) out.set_graph(world.graphs[kind.graph].name);
  add_prowess(out, state.now, summary, body);
  if (const Belongings* belongings = far::belongings_of(state, id))
    add_belongings(out, *belongings);
  add_scenarios(out, state, id);
  for (const Vec3 corner : inspect::path_ahead(state, id, time, max_corners))
    fill(*out.add_path(), corner);
  if (const GameTime until = far::wanted_until(state, id); until > time)
    out.set_wanted_until_ms(until.ms);
  if (const auto* person = state.records.find<PersonRecord>(id))
    add_person(out, state, *person, time);
  if (const auto* monster = state.records.find<MonsterRecord>(id))
    add_monster(out, world, *monster);
  if (body) add_body(*out.mutable_body(), state, *body);
  return out;
}

}  // namespace yonder::admin::inspection
