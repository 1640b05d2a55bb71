#include <fmt/core.h>

#include "formats/world/parts.h"

namespace yonder::formats {

// PLACEHOLDER
void load_stats(Loading& loading) {
  for (const char* name : {"health", "damage", "energy", "shield", "speed", "haste"})
    loading.world.stats.add({name});
}

std::vector<Modifier> read_modifiers(Loading&, Value) {
  return {};
}

void read_prowess(Loading& loading, Fields& fields, KindDef& kind) {
  World& world = loading.world;
  kind.prowess.stats[stat::health] =
      fields.optional("health").number(1, max_amount).value_or(kind.prowess.stats[stat::health]);
  kind.prowess.stats[stat::damage] =
      fields.optional("damage").number(0, max_amount).value_or(kind.prowess.stats[stat::damage]);
  kind.prowess.healing_per_s =
      fields.optional("healing").fraction().value_or(kind.prowess.healing_per_s);
  const Value skills = fields.optional("skills");
  kind.prowess.skills = loading.find_all(skills, world.skills, "skill");
  if (kind.prowess.skills.size() > max_skills_per_kind)
    skills.error(fmt::format("a kind may have {} skills at most", max_skills_per_kind));
}

}  // namespace yonder::formats
