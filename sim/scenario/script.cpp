#include "sim/scenario/script.h"

#include "sim/scenario/entity.h"
#include "sim/scenario/library.h"
#include "sim/scenario/values.h"

namespace yonder::scenario {
namespace {

// Of the table on top of the stack.
std::vector<Kept> handlers_in(lua_State* lua, const Catalog<TopicDef>& topics) {
  if (!lua_istable(lua, -1)) luaL_error(lua, "the script must return a table of handlers");
  std::vector<Kept> handlers(topics.size());
  push_sorted_keys(lua, -1);
  for (lua_Integer nth = 1; lua_rawgeti(lua, -1, nth) != LUA_TNIL; ++nth) {
    const std::string name = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "?";
    const TopicRef topic = topics.find(name);
    if (lua_rawget(lua, -3) != LUA_TFUNCTION || !topic) {
      luaL_error(lua, "'%s' is not a function named after an event%s", name.c_str(),
                 suggestion(name, topics.names()).c_str());
    }
    handlers[topic.index] = Kept(lua);
  }
  return handlers;
}

}  // namespace

std::optional<std::string> load(Sandbox& sandbox, const World& world, const ScenarioDef& scenario,
                                Script& script) {
  return sandbox.run([&](lua_State* lua) {
    define_entities(lua);
    push_compiled(lua, scenario.file, scenario.source);
    run_afresh(lua);
    std::vector<Kept> handlers = handlers_in(lua, world.topics);
    lua_newtable(lua);
    for (const auto& [name, value] : scenario.parameters) set(lua, name.c_str(), value);
    script.parameters = Kept(lua);
    script.handlers = std::move(handlers);
  });
}

}  // namespace yonder::scenario
