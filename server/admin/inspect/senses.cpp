#include <algorithm>

#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/wire.h"
#include "sim/far/mortality.h"
#include "sim/inspect/body_words.h"
#include "sim/inspect/perception.h"
#include "sim/state/standing.h"
#include "sim/tactics/anchors.h"

namespace yonder::admin::inspection {
namespace {

static_assert(static_cast<int>(senses::Sighting::behind_wall) + 1 == v1::SIGHT_VERDICT_BEHIND_WALL);
static_assert(static_cast<int>(inspect::Hearing::not_running) + 1 ==
              v1::HEARING_VERDICT_NOT_RUNNING);

// It needs no graph, and no trace.
const Body& perceiver(const SectorState& state, std::uint64_t entity_id) {
  const RecordId id = entity_in(state, entity_id);
  if (id.type() == RecordType::container) throw cannot("A container has no senses.");
  if (id.type() == RecordType::player) throw cannot("A player's senses are not simulated.");
  const Body* body = state.bodies.find(id);
  if (body ? !body->alive() : !far::is_alive(state, id)) throw cannot("It is dead.");
  if (!body) throw cannot("It is far from any player, so it perceives nothing.");
  return *body;
}

void add_gaze(v1::GazeView& out, const Moment& now, const Body& body) {
  const Temper& temper = now.world.kinds[body.kind].temper;
  const senses::Gaze gaze = senses::gaze_of(now, body);
  out.set_summary(inspect::gaze_in_words(now, body));
  out.set_enemies_m(gaze.enemies_m);
  out.set_allies_m(gaze.allies_m);
  out.set_degrees(gaze.all_round ? 360 : temper.view_degrees);
  out.set_feel_m(temper.feel_m);
  out.set_hearing(temper.hearing);
}

void add_sensed(v1::SensedBody& out, const SectorState& state, const inspect::Sensed& sensed) {
  fill(*out.mutable_who(), state, sensed.who);
  out.set_distance_m(sensed.distance_m);
  out.set_degrees_off(sensed.degrees_off);
  out.set_sight(static_cast<v1::SightVerdict>(static_cast<int>(sensed.sight) + 1));
  out.set_sight_reason(sensed.sight_reason);
  out.set_hearing(static_cast<v1::HearingVerdict>(static_cast<int>(sensed.hearing) + 1));
  out.set_hearing_reason(sensed.hearing_reason);
  out.set_earshot_m(sensed.earshot_m);
}

void add_remembered(v1::RememberedBody& out, const SectorState& state, const Body& body,
                    const Percept& percept) {
  const Tick age = state.now.tick - percept.at;
  fill(*out.mutable_who(), state, percept.who);
  fill(*out.mutable_position(), percept.position);
  // As selectors take it: a fresher report of somebody in sight changes nothing.
  const Sense sense = percept.in_sight ? Sense::sight : percept.sense;
  out.set_sense(sense_names().at(static_cast<std::size_t>(sense)));
  out.set_age_ticks(age);
  out.set_ticks_left(std::max<Tick>(state.now.world.kinds[body.kind].temper.memory_ticks - age, 0));
  out.set_in_sight(percept.in_sight);
  out.set_enemy(percept.enemy);
  out.set_searched(percept.searched);
}

void add_machine(v1::BodyMachine& out, const SectorState& state, const Body& body) {
  out.set_summary(inspect::body_in_words(state, body));
  out.set_state(to_wire(body.state));
  out.set_ticks_left(std::max<Tick>(body.state_ends - state.now.tick, 0));
  if (body.intent) {
    out.set_intent(inspect::intent_in_words(state, *body.intent));
    out.set_deferred(defers(body.state, *body.intent));
  }
  if (body.refusal != Refusal::none) out.set_refusal(std::string(explain(body.refusal)));
}

}  // namespace

v1::ExplainSensesResponse explain_senses(Visit& visit, const v1::ExplainSensesRequest& request) {
  const SectorState& state = visit.sector().state();
  const World& world = state.now.world;
  const Body& body = perceiver(state, request.entity_id());
  v1::ExplainSensesResponse out;
  fill(*out.mutable_entity(), state, body.id);
  out.set_tick(state.now.tick);
  add_gaze(*out.mutable_gaze(), state.now, body);

  const inspect::SensesReport report = inspect::report_senses(state, body);
  for (const inspect::Sensed& sensed : report.around) add_sensed(*out.add_around(), state, sensed);
  out.set_around_total(static_cast<std::int32_t>(report.total));

  std::vector<Percept> memory = body.memory;
  std::ranges::stable_sort(memory, std::greater(), &Percept::at);
  for (const Percept& percept : memory) add_remembered(*out.add_memory(), state, body, percept);
  if (const Percept* lead = tactics::lead_of(body))
    add_remembered(*out.mutable_lead(), state, body, *lead);

  out.set_side(world.factions[faction_of(world, body)].name);
  const InfluenceMap* map = state.teamwork.influence_for(world, body);
  const Influence here = map ? map->at(body.location.position) : Influence{};
  out.mutable_influence()->set_danger(here.danger);
  out.mutable_influence()->set_friends(here.friends);
  out.mutable_influence()->set_enemies(here.enemies);
  add_machine(*out.mutable_body(), state, body);
  return out;
}

}  // namespace yonder::admin::inspection
