#include "formats/world/parts.h"

namespace yonder::formats {

void load_skills(Loading& loading) {
  for (const Value definition : loading.yaml_definitions("skills.yaml", "skill")) {
    SkillDef skill{.name = definition.node().key};
    Fields fields(definition);
    skill.range_m = fields.optional("range").number(0.5, max_distance_m).value_or(skill.range_m);
    skill.cast_ticks = loading.ticks_of(fields.optional("cast_time"));
    skill.cooldown_ticks = loading.ticks_of(fields.optional("cooldown"), ticks_per_second);
    skill.amount.power = fields.optional("power").number(0, 10'000).value_or(1);
    skill.spread = fields.optional("spread").fraction().value_or(skill.spread);
    if (skill.cast_ticks == 0 && skill.cooldown_ticks == 0)
      definition.error("a skill needs a cast time or a cooldown, or it would land on every tick");
    loading.world.skills.add(std::move(skill));
  }
}

// PLACEHOLDER
void link_skills(Loading&, const graph::Vocabulary&) {}

}  // namespace yonder::formats
