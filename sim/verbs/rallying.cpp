#include "sim/verbs/rallying.h"

#include <algorithm>
#include <span>
#include <vector>

#include "sim/combat/relations.h"
#include "sim/combat/threat.h"
#include "sim/core/lookahead.h"
#include "sim/far/thinking.h"
#include "sim/senses/senses.h"
#include "sim/state/leash.h"
#include "sim/state/spawn_mates.h"
#include "sim/state/standing.h"
#include "sim/verbs/engaging.h"
#include "sim/verbs/leaf_tools.h"

namespace yonder::verbs {
namespace {

using graph::Call;
using graph::Status;
using graph::Type;

bool is_able(const Body& body) {
  return body.alive() && body.state != BodyState::evading;
}

void recruit(const World& world, Body& helper, const Percept& enemy) {
  if (!is_able(helper) || enemy.who == helper.handle) return;
  if (helper.threat.empty()) {
    helper.engagement.fight.recruited = true;
    far::notify(world, helper, MindEvent::rallied);
  }
  combat::add_threat(helper, enemy.who, 0);
  senses::tell(helper, enemy);
}

Percept sighting_of(const Moment& now, const Body& enemy) {
  return {enemy.handle, enemy.location.position, enemy.health_fraction(), now.tick};
}

// Those in sight of the spot who are friends of the caller, and may fight the enemy.
void for_each_friend(SectorState& state, const Body& caller, const Body& enemy, Vec3 spot,
                     float radius_m, auto&& visit) {
  const World& world = state.now.world;
  const MapRef map = caller.location.map;
  state.neighbours.for_each_within(
      world.atlas, state.bodies, {map, spot}, radius_m, [&](Body& other) {
        // NOLINTNEXTLINE(readability-suspicious-call-argument): the helper's view counts
        if (!other.is_player() && standing_of(world, other, caller) == Standing::friendly &&
            combat::may_harm(world, state.spaces, other, enemy) &&
            state.spaces[map].in_sight(spot, other.location.position))
          visit(other);
      });
}

void answer_call(SectorState& state, Body& caller) {
  const World& world = state.now.world;
  Fight& fight = caller.engagement.fight;
  if (fight.call_heard_at == 0 || state.now.tick < fight.call_heard_at) return;
  fight.call_heard_at = 0;
  const BodyHandle top = combat::select(state.now, caller, Selector::top, state.random);
  const Body* enemy = state.bodies.find(top);
  const Percept* known = caller.recall(top);
  if (!enemy || !known) return;
  for_each_friend(state, caller, *enemy, fight.called_from, world.kinds[caller.kind].temper.help_m,
                  [&](Body& helper) {
                    if (would_help(world, helper)) recruit(world, helper, *known);
                  });
}

void serve(SectorState& state, Body& minion, const Body& summoner) {
  const World& world = state.now.world;
  minion.engagement.side = faction_of(world, summoner);
  minion.engagement.serves_player = sides_with_players(summoner);
  if (!summoner.in_combat || summoner.location.map != minion.location.map) return;
  for (const Threat& threat : summoner.threat)
    if (const Percept* known = summoner.recall(threat.who)) recruit(world, minion, *known);
  // A player has no table to copy, so its minion looks about for whoever fights it.
  if (!summoner.is_player() || !(minion.threat.empty() || senses::has_turn(minion, state.now)))
    return;
  state.neighbours.for_each_within(
      world.atlas, state.bodies, minion.location, world.kinds[minion.kind].temper.ally_sight_m,
      [&](const Body& other) {
        if (other.alive() && !other.vitals.traits.unseen() && are_fighting(summoner, other) &&
            combat::may_harm(world, state.spaces, minion, other))
          recruit(world, minion, sighting_of(state.now, other));
      });
}

// As much of it as can be told.
Percept word_of(const Percept& known) {
  return {.who = known.who,
          .position = known.position,
          .health = known.health,
          .at = known.at,
          .facing = known.facing,
          .target = known.target,
          .kind = known.kind};
}

// `freshest` is only for its memory.
void share_enemies(const World& world, std::span<Body* const> pack,
                   std::vector<Percept>& freshest) {
  freshest.clear();
  // In loops of their own, so that the waits for memory overlap.
  for (const Body* member : pack)
    prefetch_heads(member->memory, member->engagement.fight.last_blow);
  for (const Body* member : pack) {
    prefetch_all(member->threat);
    prefetch_all(member->memory);
  }
  Tick provoked_at = 0;
  Tick last_blow = 0;
  for (const Body* member : pack) {
    provoked_at = std::max(provoked_at, member->engagement.fight.provoked_at);
    last_blow = std::max(last_blow, member->engagement.fight.last_blow);
    for (const Threat& threat : member->threat) {
      const Percept* known = member->recall(threat);
      if (!known) continue;
      const auto kept = std::ranges::lower_bound(freshest, threat.who, {}, &Percept::who);
      if (kept == freshest.end() || kept->who != threat.who)
        freshest.insert(kept, word_of(*known));
      else if (known->at > kept->at)
        *kept = word_of(*known);
    }
  }
  for (Body* member : pack) {
    for (const Percept& known : freshest) recruit(world, *member, known);
    if (member->threat.empty()) continue;
    member->engagement.fight.provoked_at = provoked_at;
    member->engagement.fight.last_blow = last_blow;
  }
}

void call(const Mind& mind, Tick delay_ticks) {
  Fight& fight = mind.self.engagement.fight;
  fight.called = true;
  fight.call_heard_at = mind.now.tick + delay_ticks;
  fight.called_from = mind.self.location.position;
}

Status call_for_help(const Call& leaf) {
  const Mind& mind = mind_of(leaf.agent);
  const Fight& fight = mind.self.engagement.fight;
  if (mind.self.threat.empty() || fight.called || fight.recruited) return Status::failure;
  call(mind, mind.kind().temper.help_ticks);
  return Status::success;
}

const Percept* friend_to_fetch(const Mind& mind) {
  const Fight& fight = mind.self.engagement.fight;
  if (mind.self.threat.empty() || fight.fetched || fight.recruited) return nullptr;
  const Percept* nearest = nullptr;
  for (const Percept& percept : mind.self.memory) {
    if (!percept.would_help || metres_past_leash(mind.now.world, mind.self, percept.position) > 0)
      continue;
    if (!nearest || mind.distance_to(percept.position) < mind.distance_to(nearest->position))
      nearest = &percept;
  }
  return nearest;
}

Status fetch_help(const Call& leaf) {
  constexpr float earshot_m = 3;
  constexpr float stale_goal_m = 1;
  Mind& mind = mind_of(leaf.agent);
  Body& self = mind.self;
  const Percept* helper = friend_to_fetch(mind);
  if (!helper) return Status::failure;
  const float distance_m = mind.distance_to(helper->position);
  const float scale = mind.now.world.atlas.maps[self.location.map].scale;
  const bool there =
      distance_m <= Space::tolerance_m ||
      (helper->in_sight && distance_m <= std::min(earshot_m * scale, mind.kind().temper.help_m));
  const bool no_way = !leaf.starting && !self.intent && self.refusal == Refusal::unreachable;
  if (there || no_way) {
    self.engagement.fight.fetched = true;
    if (there) call(mind, 0);
    stop_moving<intent::GoTo>(mind);
    return there ? Status::success : Status::failure;
  }
  if (leaf.starting || self.state != BodyState::moving ||
      !within(self.motion.goal, helper->position, stale_goal_m * scale))
    self.intent = intent::GoTo{helper->position};
  return Status::running;
}

bool can_fetch_help(const Mind& mind) {
  return friend_to_fetch(mind) != nullptr;
}

bool came_to_help(const Mind& mind) {
  return mind.self.engagement.fight.recruited;
}

}  // namespace

void add_rallying(graph::Vocabulary& vocabulary) {
  vocabulary.facts.add(
      {.name = "self.can_fetch_help", .type = Type::boolean, .read = fact<can_fetch_help>});
  vocabulary.facts.add(
      {.name = "self.came_to_help", .type = Type::boolean, .read = fact<came_to_help>});
  vocabulary.leaves.add({.name = "call_for_help", .tick = call_for_help});
  vocabulary.leaves.add(
      {.name = "fetch_help", .tick = fetch_help, .halt = stop_moving<intent::GoTo>});
}

void rally(SectorState& state, const Body& caller, const Body& enemy, float radius_m) {
  const World& world = state.now.world;
  for_each_friend(state, caller, enemy, caller.location.position, radius_m, [&](Body& helper) {
    if (world.kinds[helper.kind].prowess.skills.empty()) return;
    recruit(world, helper, sighting_of(state.now, enemy));
    far::notify(world, helper, MindEvent::rallied);
  });
}

void bring_in_allies(SectorState& state) {
  for (Body& body : state.bodies) {
    answer_call(state, body);
    if (const Body* summoner = state.bodies.find(body.vitals.summoner))
      serve(state, body, *summoner);
  }
}

void hold_packs_together(SectorState& state) {
  const auto just_evaded = [&](const Body* body) {
    return body->engagement.evaded_at == state.now.tick;
  };
  const auto is_stirred = [&](const Body* body) {
    return !body->threat.empty() || just_evaded(body);
  };
  std::vector<Percept> freshest;
  for_each_spawn_in(state.now.world, state.bodies, &SpawnDef::linked,
                    [&](std::span<Body* const> pack) {
                      if (std::ranges::none_of(pack, is_stirred)) return;
                      if (std::ranges::none_of(pack, just_evaded)) {
                        share_enemies(state.now.world, pack, freshest);
                        return;
                      }
                      for (Body* member : pack)
                        if (is_able(*member)) give_up(state, *member);
                    });
}

}  // namespace yonder::verbs
