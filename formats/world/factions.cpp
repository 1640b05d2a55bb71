#include "formats/world/parts.h"

namespace yonder::formats {

constexpr const char* default_faction = "neutral";

void load_factions(Loading& loading) {
  Catalog<FactionDef>& factions = loading.world.factions;
  const std::vector<Value> definitions = loading.yaml_definitions("factions.yaml", "faction");
  for (const Value definition : definitions) factions.add({.name = definition.node().key});
  factions.add({.name = default_faction});
  for (const Value definition : definitions) {
    Fields fields(definition);
    factions[factions.find(definition.node().key)].enemies =
        loading.find_all(fields.optional("enemies"), factions, "faction");
  }
}

void read_temper(Loading& loading, Fields& fields, KindDef& kind) {
  World& world = loading.world;
  const Value faction = fields.optional("faction");
  kind.faction = faction ? loading.find(faction, world.factions, "faction")
                         : world.factions.find(default_faction);
  kind.temper.sight_m =
      fields.optional("sight").number(0, max_distance_m).value_or(kind.temper.sight_m);
  kind.temper.leash_m =
      fields.optional("leash").number(1, max_distance_m).value_or(kind.temper.leash_m);
}

// PLACEHOLDER
void load_engagement(Loading&, Value) {}

}  // namespace yonder::formats
