#include "sim/brain/brain.h"

#include "sim/brain/squads.h"
#include "sim/brain/watching.h"
#include "sim/core/lookahead.h"
#include "sim/far/thinking.h"
#include "sim/senses/senses.h"
#include "sim/verbs/director/bulletins.h"
#include "sim/verbs/director/orders.h"
#include "sim/verbs/intents.h"
#include "sim/verbs/routine.h"

namespace yonder::brain {
namespace {

constexpr std::int32_t search_steps_per_tick = 50'000;

// From a different body each tick, so that a spent budget does not starve the same ones.
void for_each_in_turn(SectorState& state, auto&& visit) {
  const std::size_t count = state.bodies.size();
  const std::size_t first = count == 0 ? 0 : (scramble(state.now.tick) >> 1) % count;
  for (std::size_t at = first; at < count; ++at) visit(state.bodies[at]);
  for (std::size_t at = 0; at < first; ++at) visit(state.bodies[at]);
}

void think(SectorState& state, far::Thinking& thinking, Body& body) {
  const GraphDef* definition = thinking.graph_of(body);
  if (!definition || body.state == BodyState::evading) return;
  Mind mind = thinking.mind_of(body);
  mind.reasons = reasons_if_traced(state, body);
  report_error(
      state, *definition,
      definition->graph.tick(mind, body.brain, thinking.surroundings, trace_of(state, body)));
}

void take_turn(SectorState& state, far::Thinking& thinking, Body& body) {
  verbs::pass_on_news(state, body);
  const bool is_person = body.id.type() == RecordType::person;
  if (is_person && !state.teamwork.companion_of(body))
    verbs::take_persons_turn(state, thinking, body, [&] { think(state, thinking, body); });
  else if (!is_person || !verbs::follow_orders(state, body))
    think(state, thinking, body);
}

void try_intent(SectorState& state, Body& body) {
  if (!body.intent || defers(body.state, *body.intent) ||
      (verbs::needs_search(*body.intent) && !state.spaces.may_search()))
    return;
  const Intent intent = *std::exchange(body.intent, std::nullopt);
  require(!std::holds_alternative<intent::Pass>(intent), "brains pass portals by travelling");
  body.refusal = verbs::attempt(state, body, intent);
}

}  // namespace

void decide(SectorState& state) {
  far::Thinking thinking(state);
  lead_squads(state, thinking);
  std::vector<Body*> thinkers;
  for_each_in_turn(state, [&](Body& body) {
    if (senses::has_turn(body, state.now)) thinkers.push_back(&body);
  });
  visit_with_lookahead(
      thinkers,
      [&](Body* body) {
        if (body->alive()) take_turn(state, thinking, *body);
      },
      [&](const Body* body) {
        prefetch_heads(*body, body->threat, body->told_news_at, body->brain, body->memory);
      },
      [](const Body* body) {
        prefetch_all(body->brain.words);
        prefetch_all(body->threat);
        prefetch_all(body->memory);
        if (!body->in_combat) return;
        prefetch(body->engagement);
        prefetch_heads(body->vitals, body->vitals.stats, body->vitals.uses, body->motion);
      });
  state.spaces.allow_searches(search_steps_per_tick);
  for_each_in_turn(state, [&](Body& body) { try_intent(state, body); });
}

}  // namespace yonder::brain
