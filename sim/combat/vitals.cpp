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
  const std::vector<SkillRef>& skills = now.world.kinds[body.kind].prowess.skills;
  LastingVitals lasting;
  for (std::size_t slot = 0; slot < skills.size(); ++slot) {
    if (const Tick left = body.vitals.ready_at.at(slot) - now.tick; left > 0)
      lasting.cooldowns.push_back(
          {now.world.skills[skills[slot]].name, now.time + now.world.calendar.span_of_ticks(left)});
  }
  return lasting;
}

void resume(const Moment& now, Body& body, const LastingVitals& lasting) {
  refresh(now.world, body);
  const std::vector<SkillRef>& skills = now.world.kinds[body.kind].prowess.skills;
  for (const auto& [skill, ends] : lasting.cooldowns) {
    const std::size_t slot =
        std::ranges::find(skills, now.world.skills.find(skill)) - skills.begin();
    if (slot < skills.size() && ends > now.time)
      body.vitals.ready_at.at(slot) =
          now.tick + ticks_in(now.world.calendar.real_seconds_in(ends - now.time));
  }
}

}  // namespace yonder::combat
