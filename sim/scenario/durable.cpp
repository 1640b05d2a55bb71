#include "sim/scenario/durable.h"

#include <lua.hpp>

#include <algorithm>
#include <iterator>

#include "sim/scenario/notes.h"
#include "sim/verbs/carrying.h"

namespace yonder::scenario {
namespace {

// In order of path.
std::vector<NamedDatum> present_fields(const SectorState& state, RecordId carrier,
                                       const ScenarioDef& scenario) {
  const CarriedScenario* kept = verbs::find_carried(state, carrier, scenario.name);
  std::vector<NamedDatum> fields;
  for (const auto& declared : scenario.durable) {
    const std::size_t before = fields.size();
    const auto is_of_it = [&](const NamedDatum& it) {
      return head_of(it.name) == head_of(declared.first);
    };
    if (kept) std::ranges::copy_if(kept->durable, std::back_inserter(fields), is_of_it);
    if (fields.size() == before) fields.push_back({declared.first, declared.second});
  }
  std::ranges::sort(fields, {}, &NamedDatum::name);
  return fields;
}

}  // namespace

void push_durable(lua_State* lua, const SectorState& state, RecordId carrier,
                  const ScenarioDef& scenario) {
  lua_newtable(lua);
  unflatten(lua, present_fields(state, carrier, scenario));
}

std::vector<NamedDatum> read_durable(lua_State* lua, const ScenarioDef& scenario) {
  lua_newtable(lua);
  for (const auto& [path, first_value] : scenario.durable) {
    const std::string key(head_of(path));
    lua_getfield(lua, -2, key.c_str());
    lua_setfield(lua, -2, key.c_str());
  }
  std::vector<NamedDatum> fields = flatten(lua, -1);
  lua_pop(lua, 2);
  return fields;
}

void store_durable(SectorState& state, RecordId carrier, const ScenarioDef& scenario,
                   std::vector<NamedDatum> fields) {
  if (fields == present_fields(state, carrier, scenario)) return;
  CarriedScenario* kept = verbs::change_carried(state, carrier, scenario.name);
  if (!kept) return;
  // What content no longer declares is kept for when it does again.
  for (NamedDatum& old : kept->durable) {
    const auto declares_it = [&](const auto& it) { return head_of(it.first) == head_of(old.name); };
    if (std::ranges::none_of(scenario.durable, declares_it)) fields.push_back(std::move(old));
  }
  kept->durable = std::move(fields);
}

}  // namespace yonder::scenario
