#include "tools/bots/bot.h"

#include <algorithm>
#include <limits>
#include <ranges>

#include "tools/client/commands.h"

namespace yonder::bots {
namespace {

using namespace std::chrono_literals;
using client::Picture;

constexpr Elapsed shortest_stay = 4s;
constexpr Elapsed longest_stay = 20s;
constexpr Elapsed stay_lost_to_boredom = 8s;  // for each stroll that finds nothing to hunt
constexpr Elapsed longest_fight = 30s;
constexpr Elapsed longest_journey = 90s;
constexpr Elapsed longest_stroll = 15s;
constexpr Elapsed stuck_after = 2s;
constexpr Elapsed between_orders = 400ms;
constexpr Elapsed pause_after_refusal = 300ms;
// The picture is a little old, so the bot goes a little closer than it must.
constexpr float range_used = 0.85F;

Elapsed duration_of(const Picture& picture, std::uint32_t ticks) {
  return Elapsed(1s) * ticks / picture.welcome.ticks_per_second();
}

bool is_prey(const v1::Entity& entity) {
  const v1::BodyState state = entity.condition().state();
  return entity.type() == v1::ENTITY_TYPE_MONSTER && state != v1::BODY_STATE_DEAD &&
         state != v1::BODY_STATE_EVADING;
}

}  // namespace

std::optional<v1::Command> Bot::decide(const Picture& picture, Elapsed now,
                                       v1::RefusalReason last_refusal) {
  if (last_refusal != v1::REFUSAL_REASON_UNSPECIFIED) {
    learn(last_refusal);
    idle_until_ = now + pause_after_refusal;
  }
  if (!picture.in_sector() || now < idle_until_) return std::nullopt;
  if (picture.map.name() != map_) arrive(picture, now);
  if (picture.own.condition().state() == v1::BODY_STATE_DEAD) return rise(picture, now);
  died_at_ms_.reset();
  if (picture.own.condition().state() == v1::BODY_STATE_CASTING) return std::nullopt;

  if (errand_ && (now >= errand_->give_up_at || now >= errand_->stirred_at + stuck_after))
    give_up();
  if (!errand_) errand_ = choose(picture, now);
  if (!within(picture.position(), errand_->last_position, 0.3F)) {
    errand_->last_position = picture.position();
    errand_->stirred_at = now;
  }
  if (errand_->target != 0) return fight(picture, now);
  return errand_->portal != 0 ? travel(picture, now) : explore(picture, now);
}

void Bot::arrive(const Picture& picture, Elapsed now) {
  map_ = picture.map.name();
  leave_at_ = now + Elapsed(random_.between(shortest_stay.count(), longest_stay.count()));
  shunned_targets_.clear();
  shunned_portals_.clear();
  errand_.reset();
}

void Bot::learn(v1::RefusalReason refusal) {
  if (!errand_) return;
  switch (refusal) {
    case v1::REFUSAL_REASON_UNREACHABLE:
    case v1::REFUSAL_REASON_UNKNOWN_TARGET:
    case v1::REFUSAL_REASON_UNKNOWN_PORTAL:
    case v1::REFUSAL_REASON_INVALID_TARGET: give_up(); break;
    case v1::REFUSAL_REASON_OUT_OF_SIGHT: errand_->must_close_in = true; [[fallthrough]];
    default: errand_->ordered.reset();
  }
}

void Bot::give_up() {
  if (errand_->target != 0) shunned_targets_.insert(errand_->target);
  if (errand_->portal != 0) shunned_portals_.insert(errand_->portal);
  errand_.reset();
}

Bot::Decision Bot::rise(const Picture& picture, Elapsed now) {
  errand_.reset();
  if (!died_at_ms_) died_at_ms_ = picture.time_ms;
  if (picture.time_ms < *died_at_ms_ + picture.welcome.respawn_after_ms()) return std::nullopt;
  idle_until_ = now + pause_after_refusal;
  return client::respawn();
}

Bot::Errand Bot::choose(const Picture& picture, Elapsed now) {
  Errand errand{.last_position = picture.position(), .stirred_at = now};
  const v1::Entity* target = choose_target(picture);
  const bool attacked = target && target->condition().target_id() == picture.welcome.character_id();
  const v1::Portal* portal = now >= leave_at_ && !attacked ? choose_portal(picture) : nullptr;
  if (portal) {
    errand.portal = portal->id();
    errand.point = client::to_vec3(portal->entry());
    errand.give_up_at = now + longest_journey;
  } else if (target) {
    errand.target = target->id();
    errand.give_up_at = now + longest_fight;
  } else {
    errand.point = choose_point(picture);
    errand.give_up_at = now + longest_stroll;
  }
  return errand;
}

// An attacker if there is one, and otherwise the nearest and weakest.
const v1::Entity* Bot::choose_target(const Picture& picture) const {
  if (picture.welcome.skill_ids().empty()) return nullptr;
  const v1::Entity* best = nullptr;
  float least_effort = std::numeric_limits<float>::max();
  const auto own_health = static_cast<float>(std::max(1, picture.own.condition().health()));
  for (const auto& [handle, entity] : picture.entities) {
    if (!is_prey(entity) || shunned_targets_.contains(entity.id())) continue;
    float effort =
        glm::distance(picture.position(), client::position_of(entity)) +
        picture.map.view_m() * static_cast<float>(entity.condition().health()) / own_health;
    if (entity.condition().target_id() == picture.welcome.character_id()) effort /= 100;
    if (effort >= least_effort) continue;
    least_effort = effort;
    best = &entity;
  }
  return best;
}

// By chance, with the odds on those that are near.
const v1::Portal* Bot::choose_portal(const Picture& picture) {
  const v1::Portal* best = nullptr;
  float least_effort = std::numeric_limits<float>::max();
  for (const v1::Portal& portal : picture.map.portals()) {
    if (shunned_portals_.contains(portal.id())) continue;
    const float distance_m = glm::distance(picture.position(), client::to_vec3(portal.entry()));
    const float effort = (distance_m + picture.map.view_m()) * random_.unit();
    if (effort >= least_effort) continue;
    least_effort = effort;
    best = &portal;
  }
  return best;
}

Vec3 Bot::choose_point(const Picture& picture) {
  const v1::Box& bounds = picture.map.bounds();
  return {random_.between(bounds.min().x(), bounds.max().x()), picture.position().y,
          random_.between(bounds.min().z(), bounds.max().z())};
}

Bot::Decision Bot::fight(const Picture& picture, Elapsed now) {
  const v1::Entity* target = picture.entity(errand_->target);
  if (!target || !is_prey(*target)) {
    errand_.reset();
    return std::nullopt;
  }
  const Vec3 there = client::position_of(*target);
  const auto reaches = [&](const v1::Skill& skill) {
    const float range_m =
        errand_->must_close_in ? std::min(skill.range_m(), 1.0F) : skill.range_m();
    return within(picture.position(), there, range_m * range_used);
  };
  // The basic attack comes first in the list, and so is tried last.
  const auto& skill_ids = picture.welcome.skill_ids();
  for (const std::uint32_t id : std::views::reverse(skill_ids)) {
    const v1::Skill& skill = *picture.skill(id);
    if (now < skill_ready_at_[id] || !reaches(skill)) continue;
    skill_ready_at_[id] = now + duration_of(picture, skill.cooldown_ticks() + 2);
    errand_->stirred_at = now + duration_of(picture, skill.cast_ticks());
    errand_->ordered.reset();
    return client::use_skill(id, target->id());
  }
  if (!reaches(*picture.skill(skill_ids[0]))) return approach(picture, there, now);
  errand_->stirred_at = now;
  return std::nullopt;
}

Bot::Decision Bot::travel(const Picture& picture, Elapsed now) {
  const auto portal = std::ranges::find(picture.map.portals(), errand_->portal, &v1::Portal::id);
  if (!within(picture.position(), errand_->point, portal->reach_m() * range_used))
    return approach(picture, errand_->point, now);
  // Should it fail, or lead to this same map, another is tried next.
  give_up();
  return client::use_portal(portal->id());
}

Bot::Decision Bot::explore(const Picture& picture, Elapsed now) {
  if (!choose_target(picture)) {
    if (!within(picture.position(), errand_->point, 1))
      return approach(picture, errand_->point, now);
    leave_at_ -= stay_lost_to_boredom;
  }
  errand_.reset();
  return std::nullopt;
}

Bot::Decision Bot::approach(const Picture& picture, Vec3 goal, Elapsed now) {
  const bool on_the_way = errand_->ordered && within(*errand_->ordered, goal, 1) &&
                          picture.own.condition().state() == v1::BODY_STATE_MOVING;
  if (on_the_way || (errand_->ordered && now < errand_->ordered_at + between_orders))
    return std::nullopt;
  errand_->ordered = goal;
  errand_->ordered_at = now;
  return client::move_to(goal);
}

}  // namespace yonder::bots
