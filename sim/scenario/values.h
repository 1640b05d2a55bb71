// What scenarios and commands share: values on their way between Lua and the sector. Whatever reads
// an argument throws std::invalid_argument when it is unfit.
#pragma once

#include <lua.hpp>

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/text.h"
#include "sim/state/sector_state.h"
#include "sim/verbs/speaking.h"

namespace yonder::scenario {

constexpr auto max_whole = static_cast<std::int64_t>(max_datum_number);
constexpr std::size_t max_effects = 32;
constexpr std::size_t max_parameters = 32;
constexpr float max_radius_m = 100'000;

// What a command's handler has asked for. It is done once the handler has returned.
class Effects {
 public:
  void add(std::function<void()> effect);
  void apply() const;

 private:
  std::vector<std::function<void()>> effects_;
};

template <class Run>
Run*& current_run(lua_State* lua) {
  return *static_cast<Run**>(lua_getextraspace(lua));
}

// Makes a Lua method of a verb, whose complaints then carry the script's file and line.
template <class Run, int (*Verb)(lua_State*, Run&)>
int method(lua_State* lua) {
  try {
    luaL_argexpected(lua, lua_istable(lua, 1), 1, "self (call it with a colon)");
    return Verb(lua, *current_run<Run>(lua));
  } catch (const std::invalid_argument& error) {
    return luaL_error(lua, "%s", error.what());
  }
}

// An entity is its id in a pointer's place, so it costs no memory, and can be a table's key.
void push_entity(lua_State* lua, RecordId id);  // nil for none
RecordId entity_at(lua_State* lua, int index);

// Whether a record could keep it: it is plain, and short enough.
bool is_datum_text(std::string_view text);

std::int64_t whole_argument(lua_State* lua, int index, std::int64_t least);
float radius_argument(lua_State* lua, int index);
std::string name_argument(lua_State* lua, int index);
verbs::LineParameters parameters_argument(lua_State* lua, int index);

// The definition that the argument names.
template <class Definition>
Ref<Definition> ref_argument(lua_State* lua, int index, const Catalog<Definition>& catalog,
                             const std::string& sort) {
  const std::string name = name_argument(lua, index);
  if (const Ref<Definition> ref = catalog.find(name)) return ref;
  throw std::invalid_argument("there is no " + sort + " '" + name + "'" +
                              suggestion(name, catalog.names()));
}

// The effect of `say(line, radius, values)`.
std::function<void()> saying(lua_State* lua, SectorState& state, const Body& speaker);

void push(lua_State* lua, const Datum& value);
// In the table on top of the stack.
void set(lua_State* lua, const char* key, const Datum& value);
void push_body(lua_State* lua, const SectorState& state, const Body& body);

}  // namespace yonder::scenario
