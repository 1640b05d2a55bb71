#include "sim/verbs/inquiring.h"

#include "sim/far/hearing.h"
#include "sim/society/knowledge/testimony.h"
#include "sim/verbs/handling.h"
#include "sim/verbs/talking.h"

namespace yonder::verbs {

Answer perform(SectorState& state, Body& body, const command::Inquire& order) {
  const World& world = state.now.world;
  if (world.knowledge.sectors.empty())
    return {Refusal::nothing_to_say, "this world's people take no inquiries"};
  if (order.about > Inquiry::news || order.time < GameTime{} ||
      (order.about != Inquiry::news && order.time > state.now.time))
    return {Refusal::malformed, "an inquiry is about a time that has come"};
  if (const Refusal refusal = check_hands(body); refusal != Refusal::none) return {refusal};
  const Body* other = state.bodies.find(order.target);
  if (!other || other->has(Trait::stealthed)) return {Refusal::unknown_target};
  if (other->id.type() != RecordType::person || !other->alive())
    return {Refusal::invalid_target, "only living people take inquiries"};
  const Refusal refusal =
      check_reach(state, body.location, other->location, talk_reach_m(world, *other));
  if (refusal != Refusal::none) return {refusal};
  if (other->in_combat) return {Refusal::busy, "they are fighting"};
  answer_inquiry(state, body, *other, order.about, order.time);
  return {};
}

Statement answer_inquiry(SectorState& state, Body& listener, const Body& speaker, Inquiry about,
                         GameTime time) {
  Statement statement = society::testify(state.now, state.records,
                                         state.records.get<PersonRecord>(speaker.id), about, time);
  far::hear(state, listener,
            {state.now.world.lines.find(statement.line), society::parameters_of(statement),
             &speaker, /*awaited=*/true});
  return statement;
}

}  // namespace yonder::verbs
