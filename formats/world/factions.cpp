// factions.yaml: who is whose friend or enemy.
#include <algorithm>

#include "formats/world/parts.h"

namespace yonder::formats {
namespace {

constexpr const char* default_faction = "neutral";

void read_standings(Loading& loading, Value definition) {
  Catalog<FactionDef>& factions = loading.world.factions;
  const FactionRef own = factions.find(definition.node().key);
  FactionDef& faction = factions[own];
  Fields fields(definition);
  const Value friends = fields.optional("friends");
  faction.enemies = loading.find_all(fields.optional("enemies"), factions, "faction");
  faction.friends = loading.find_all(friends, factions, "faction");
  const Value innocent = fields.optional("innocent");
  faction.wanted_for = loading.span_of(innocent, GameSpan{innocent ? 1 : 0});
  if (innocent && faction.wanted_for == GameSpan{}) innocent.refuse("above zero, or left out");
  faction.hunts_wanted = fields.optional("hunts_wanted").boolean().value_or(false);
  for (const FactionRef other : faction.friends)
    if (std::ranges::count(faction.enemies, other) > 0)
      friends.error(quote(factions[other].name) + " is listed as both a friend and an enemy");
  // Being an enemy comes first, so one that lists itself as such loses nothing by this.
  if (faction.name != default_faction) faction.friends.push_back(own);
}

}  // namespace

void load_factions(Loading& loading, bool has_witnesses) {
  Catalog<FactionDef>& factions = loading.world.factions;
  const std::vector<Value> definitions = loading.yaml_definitions("factions.yaml", "faction");
  for (const Value definition : definitions) factions.add({.name = definition.node().key});
  factions.add({.name = default_faction});
  for (const Value definition : definitions) read_standings(loading, definition);
  if (has_witnesses ||
      std::ranges::any_of(factions, [](const FactionDef& it) { return it.wanted_for.ms > 0; }))
    return;
  for (const Value definition : definitions)
    if (factions[factions.find(definition.node().key)].hunts_wanted)
      definition.warning("no faction is 'innocent', so nobody will be wanted for this one to hunt");
}

FactionRef read_faction(Loading& loading, Value name) {
  const Catalog<FactionDef>& factions = loading.world.factions;
  return name ? loading.find(name, factions, "faction") : factions.find(default_faction);
}

}  // namespace yonder::formats
