#include "sim/combat/vitals.h"

#include <algorithm>

namespace yonder::combat {

void refresh(const World& world, Body& body) {
  body.vitals.stats = stats_of(world, body.kind, body.vitals.level, body.vitals.gear);
  body.health.points = std::min(body.health.points, body.full_health());
}

void restore(const Moment& now, Body& body) {
  body.vitals.statuses.clear();
  body.contributions.clear();
  refresh(now.world, body);
  body.health = {body.full_health(), now.time};
}

LastingVitals lasting_vitals(const Moment& now, const Body& body) {
  LastingVitals lasting;
  for (const SkillUse& use : body.vitals.uses) {
    if (const Tick left = use.ready_at - now.tick; left > 0)
      lasting.cooldowns.push_back(
          {now.world.skills[use.skill].name, now.time + now.world.calendar.span_of_ticks(left)});
  }
  return lasting;
}

void resume(const Moment& now, Body& body, const LastingVitals& lasting) {
  refresh(now.world, body);
  for (const auto& [name, ends] : lasting.cooldowns) {
    if (const SkillRef skill = now.world.skills.find(name); skill && ends > now.time)
      body.vitals.uses.push_back(
          {skill, now.tick + ticks_in(now.world.calendar.real_seconds_in(ends - now.time))});
  }
}

}  // namespace yonder::combat
