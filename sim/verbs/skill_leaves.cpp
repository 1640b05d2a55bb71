#include "sim/verbs/skill_leaves.h"

#include <optional>

#include "sim/combat/choosing.h"
#include "sim/combat/selecting.h"
#include "sim/combat/statuses.h"
#include "sim/tactics/turns.h"
#include "sim/verbs/leaf_tools.h"

namespace yonder::verbs {
namespace {

using graph::Call;
using graph::Status;
using graph::Type;

// In place of a selector: the skill's own.
constexpr float unstated = -1;

// Never zero. It goes by the name, since a leaf's scratch outlasts a reload of the content.
std::uint32_t mark_of(const World& world, SkillRef skill) {
  return static_cast<std::uint32_t>(hash_of(world.skills[skill].name)) | 1U;
}

// Runs a leaf that casts once. Its scratch is the mark of the skill that it began.
Status cast_once(const Call& call, auto&& choose) {
  const World& world = mind_of(call.agent).now.world;
  Body& self = mind_of(call.agent).self;
  if (self.state == BodyState::casting) return Status::running;
  if (call.scratch != 0) {
    if (self.intent && std::holds_alternative<intent::Cast>(*self.intent)) return Status::running;
    const bool landed = self.refusal == Refusal::none && self.vitals.last_skill &&
                        mark_of(world, self.vitals.last_skill) == call.scratch;
    return landed ? Status::success : Status::failure;
  }
  const std::optional<combat::Choice> choice = choose();
  if (!choice) return Status::failure;
  self.intent = intent::Cast{choice->skill, choice->aim};
  call.scratch = mark_of(world, choice->skill);
  return Status::running;
}

Status use_skill(const Call& call) {
  return cast_once(call, [&]() -> std::optional<combat::Choice> {
    const Mind& mind = mind_of(call.agent);
    const auto skill = named<SkillRef>(call.arguments[0]);
    if (!mind.now.world.skills.has(skill)) return std::nullopt;
    const Selector selector = call.arguments[1] == unstated ? mind.now.world.skills[skill].selector
                                                            : chosen<Selector>(call.arguments[1]);
    return combat::choose_named(mind, skill, selector);
  });
}

Status use_best_skill(const Call& call) {
  Mind& mind = mind_of(call.agent);
  return cast_once(call, [&] { return combat::choose_skill(mind, mind.self.target); });
}

// A pick by lot is kept, as one more than its slot, or the body would dither between enemies.
const Percept* foe_of(const Call& call) {
  const Mind& mind = mind_of(call.agent);
  const auto selector = chosen<Selector>(call.arguments[0]);
  if (selector == Selector::top) return mind.target();
  if (combat::draws_lots(mind.now.world, selector)) {
    for (const Threat& threat : mind.self.threat) {
      const Percept* kept =
          threat.who.slot + 1 == call.scratch ? mind.self.recall(threat.who) : nullptr;
      if (kept && kept->in_sight && threat.reach != Reach::none) return kept;
    }
  }
  const BodyHandle pick = combat::select(mind, selector, mind.random, combat::Purpose::chase);
  call.scratch = pick ? pick.slot + 1 : 0;
  return mind.self.recall(pick);
}

Status attack(const Call& call) {
  Mind& mind = mind_of(call.agent);
  Body& self = mind.self;
  const Percept* foe = foe_of(call);
  if (!foe || mind.kind().prowess.skills.empty()) return Status::failure;
  if (self.state == BodyState::casting) return Status::running;
  if (!tactics::may_attack(mind.now.world, mind.vicinity.teamwork(), self, foe->who)) {
    stop_moving<intent::Approach>(mind);
    return Status::running;
  }

  const std::optional<combat::Choice> choice = combat::choose_attack(mind, foe->who);
  const float range_m = mind.now.world.skills[mind.kind().prowess.skills.front()].reach_m();
  if (choice) {
    self.intent = intent::Cast{choice->skill, choice->aim};
  } else if (combat::in_reach(mind, foe->who, range_m)) {
    stop_moving<intent::Approach>(mind);
  } else {
    chase(mind, *foe, range_m, call.starting);
  }
  return Status::running;
}

Status gain_status(const Call& call) {
  const Mind& mind = mind_of(call.agent);
  const auto status = named<StatusRef>(call.arguments[0]);
  if (!mind.now.world.statuses.has(status) || combat::resists(mind.now.world, mind.self, status))
    return Status::failure;
  combat::give_status(mind.now, mind.self, status, {mind.self, mind.self.handle, {}});
  return Status::success;
}

Status lose_status(const Call& call) {
  const Mind& mind = mind_of(call.agent);
  combat::remove_status(mind.now.world, mind.self, named<StatusRef>(call.arguments[0]));
  return Status::success;
}

}  // namespace

void add_skill_leaves(graph::Vocabulary& vocabulary) {
  const graph::Parameter skill{.name = "skill", .type = Type::name, .names = "skill"};
  const graph::Parameter status{.name = "status", .type = Type::name, .names = "status"};
  const auto target = [](float fallback) {
    return graph::Parameter{
        .name = "target", .type = Type::name, .fallback = fallback, .names = "selector"};
  };
  vocabulary.leaves.add({.name = "attack",
                         .parameters = {target(static_cast<float>(Selector::top))},
                         .tick = attack,
                         .halt = stop_moving<intent::Approach>});
  vocabulary.leaves.add(
      {.name = "use_skill", .parameters = {skill, target(unstated)}, .tick = use_skill});
  vocabulary.leaves.add({.name = "use_best_skill", .tick = use_best_skill});
  vocabulary.leaves.add({.name = "gain_status", .parameters = {status}, .tick = gain_status});
  vocabulary.leaves.add({.name = "lose_status", .parameters = {status}, .tick = lose_status});
}

}  // namespace yonder::verbs
