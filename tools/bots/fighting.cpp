#include <algorithm>
#include <limits>
#include <map>
#include <ranges>

#include "tools/bots/activities.h"

namespace yonder::bots {
namespace {

using namespace std::chrono_literals;

constexpr Elapsed longest_fight = 30s;
constexpr Elapsed between_blessings = 20s;  // a buff or a summons lasts a while
constexpr Elapsed rest_after_refusal = 3s;
constexpr float heals_below = 0.6F;

bool is_prey(const v1::Entity& entity) {
  const v1::BodyState state = entity.condition().state();
  return (entity.type() == v1::ENTITY_TYPE_MONSTER || entity.type() == v1::ENTITY_TYPE_MINION) &&
         state != v1::BODY_STATE_DEAD && state != v1::BODY_STATE_EVADING;
}

bool is_attacker(const Turn& turn, const v1::Entity& entity) {
  return entity.condition().target_id() == turn.picture.welcome.character_id();
}

// The first that harms, which is the basic attack if there is one.
const v1::Skill* main_attack(const client::Picture& picture) {
  for (const std::uint32_t id : picture.welcome.skill_ids())
    if (const v1::Skill* skill = picture.skill(id); skill->hostile() && !skill->triggered())
      return skill;
  return nullptr;
}

class Fighting : public Errand {
 public:
  explicit Fighting(bool only_attackers) : only_attackers_(only_attackers) {}

  std::optional<Elapsed> begin(const Turn& turn) override {
    const v1::Entity* prey = choose_prey(turn);
    if (!prey || (only_attackers_ && !is_attacker(turn, *prey))) return std::nullopt;
    target_ = prey->id();
    must_close_in_ = false;
    return longest_fight;
  }

  bool over(const Turn& turn) override {
    const v1::Entity* target = turn.picture.entity(target_);
    return !target || !is_prey(*target) || !main_attack(turn.picture);
  }

  Decision carry_on(const Turn& turn, Legs& legs) override {
    const v1::Entity& target = *turn.picture.entity(target_);
    const float distance_m = turn.distance_to(target);
    last_skill_ = 0;
    // The basic attack comes first in the list, and so is tried last.
    for (const std::uint32_t id : std::views::reverse(turn.picture.welcome.skill_ids())) {
      const v1::Skill& skill = *turn.picture.skill(id);
      if (!is_ready(turn, skill) || !suits(turn, skill, distance_m)) continue;
      if (!skill.hostile() && skill.kind() != v1::SKILL_KIND_HEAL)
        resting_until_[id] = turn.now + between_blessings;
      last_skill_ = id;
      legs.rest(turn);
      return client::use_skill(id, skill.hostile() ? target_ : 0);
    }
    if (!reaches(*main_attack(turn.picture), distance_m))
      return legs.approach(turn, client::position_of(target));
    legs.rest(turn);
    return std::nullopt;
  }

  bool bear(const Turn& turn, v1::RefusalReason refusal) override {
    if (refusal == v1::REFUSAL_REASON_OUT_OF_SIGHT) must_close_in_ = true;
    const v1::Skill* attack = main_attack(turn.picture);
    if (last_skill_ != 0 && attack && last_skill_ != attack->id()) {
      resting_until_[last_skill_] = turn.now + rest_after_refusal;
      return true;
    }
    return refusal != v1::REFUSAL_REASON_UNREACHABLE &&
           refusal != v1::REFUSAL_REASON_UNKNOWN_TARGET &&
           refusal != v1::REFUSAL_REASON_INVALID_TARGET;
  }

  void give_up(const Turn& turn) override { turn.mind.shunned.insert(target_); }

 private:
  bool is_ready(const Turn& turn, const v1::Skill& skill) {
    const v1::Own& own = turn.picture.own;
    return !skill.triggered() && turn.now >= resting_until_[skill.id()] &&
           static_cast<float>(own.energy()) >= skill.cost() &&
           std::ranges::count(own.cooldowns(), skill.id(), &v1::Cooldown::skill_id) == 0;
  }

  bool reaches(const v1::Skill& skill, float distance_m) const {
    const float range_m = skill.self_only() ? skill.shape().circle_radius_m() : skill.range_m();
    return distance_m <= (must_close_in_ ? std::min(range_m, 1.0F) : range_m) * range_used;
  }

  bool suits(const Turn& turn, const v1::Skill& skill, float distance_m) const {
    if (skill.hostile()) return reaches(skill, distance_m);
    if (skill.kind() == v1::SKILL_KIND_HEAL) return turn.health_share() < heals_below;
    return turn.picture.own.in_combat();
  }

  bool only_attackers_;
  std::uint64_t target_ = 0;
  bool must_close_in_ = false;  // something was in the way
  std::uint32_t last_skill_ = 0;
  std::map<std::uint32_t, Elapsed> resting_until_;
};

}  // namespace

// An attacker if there is one, and otherwise the nearest and weakest.
const v1::Entity* choose_prey(const Turn& turn) {
  const client::Picture& picture = turn.picture;
  if (!main_attack(picture)) return nullptr;
  const v1::Entity* best = nullptr;
  float least_effort = std::numeric_limits<float>::max();
  const auto own_health = static_cast<float>(std::max(1, picture.own.condition().health()));
  for (const auto& [handle, entity] : picture.entities) {
    if (!is_prey(entity) || turn.mind.shunned.contains(entity.id())) continue;
    const bool attacker = is_attacker(turn, entity);
    // A minion may be a friend's.
    if (entity.type() == v1::ENTITY_TYPE_MINION && !attacker) continue;
    float effort = turn.distance_to(entity) + picture.map.view_m() *
                                                  static_cast<float>(entity.condition().health()) /
                                                  own_health;
    if (attacker) effort /= 100;
    if (effort >= least_effort) continue;
    least_effort = effort;
    best = &entity;
  }
  return best;
}

std::unique_ptr<Errand> defending() {
  return std::make_unique<Fighting>(/*only_attackers=*/true);
}

std::unique_ptr<Errand> hunting() {
  return std::make_unique<Fighting>(/*only_attackers=*/false);
}

}  // namespace yonder::bots
