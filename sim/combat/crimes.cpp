#include "sim/combat/crimes.h"

#include <algorithm>

#include "sim/state/standing.h"

namespace yonder::combat {
namespace {

Body* answerable_for(Bodies& bodies, BodyHandle handle) {
  Body* body = bodies.find(handle);
  Body* summoner = body ? bodies.find(body->vitals.summoner) : nullptr;
  return summoner ? summoner : body;
}

const Feud* feud_of(const Body& body, RecordId with) {
  const auto found = std::ranges::find(body.engagement.feuds, with, &Feud::with);
  return found == body.engagement.feuds.end() ? nullptr : &*found;
}

// A full list gives up the stalest.
void keep(Body& body, const Feud& feud) {
  std::vector<Feud>& feuds = body.engagement.feuds;
  if (const auto known = std::ranges::find(feuds, feud.with, &Feud::with); known != feuds.end())
    *known = feud;
  else if (feuds.size() < max_threats)
    feuds.push_back(feud);
  else
    *std::ranges::min_element(feuds, {}, &Feud::ends) = feud;
}

}  // namespace

void judge_blow(const Arena& arena, const Blow& blow, BodyHandle target) {
  const World& world = arena.now.world;
  Body* striker = answerable_for(arena.bodies, blow.source);
  Body* struck = answerable_for(arena.bodies, target);
  if (!striker || !struck || striker == struck || !striker->alive()) return;
  const GameSpan sentence = world.factions[faction_of(world, *struck)].wanted_for;
  if (sentence == GameSpan{} &&
      world.factions[faction_of(world, *striker)].wanted_for == GameSpan{})
    return;

  // One that only one side still has was ended by the other's death or departure.
  const Feud* ours = feud_of(*striker, struck->id);
  const Feud* theirs = feud_of(*struck, striker->id);
  const bool goes_on = ours && theirs;
  // A poison that outlasts a lawful fight must not begin a criminal one.
  if (!goes_on && blow.strike.status) return;
  const bool innocent = sentence > GameSpan{} && !is_wanted(*struck);
  const bool criminal = goes_on ? ours->criminal : innocent;
  const bool wronged = goes_on && theirs->criminal;
  const GameTime ends = arena.now.time + world.calendar.span_of_ticks(world.engagement.feud_ticks);
  keep(*striker, {struck->id, ends, criminal});
  keep(*struck, {striker->id, ends, wronged});

  GameTime& until = striker->engagement.wanted_until;
  if (criminal && innocent) until = std::max(until, arena.now.time + sentence);
}

void let_crimes_lapse(const Moment& now, Body& body) {
  Engagement& engagement = body.engagement;
  if (engagement.wanted_until <= now.time) engagement.wanted_until = {};
  std::erase_if(engagement.feuds, [&](const Feud& feud) { return feud.ends <= now.time; });
}

void forget_crimes(Body& body) {
  body.engagement.wanted_until = {};
  body.engagement.feuds.clear();
}

}  // namespace yonder::combat
