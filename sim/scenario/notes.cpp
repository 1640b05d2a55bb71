#include "sim/scenario/notes.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "sim/scenario/sandbox.h"
#include "sim/scenario/values.h"

namespace yonder::scenario {
namespace {

constexpr std::size_t max_key_bytes = 64;
constexpr std::int64_t steps_per_table = 20;
constexpr std::int64_t steps_per_note = 10;

std::int64_t whole_at(std::string_view text) {
  std::int64_t whole = 0;
  std::from_chars(text.data(), text.data() + text.size(), whole);
  return whole;
}

// Empty for one that cannot be kept.
std::string key_at(lua_State* lua, int index) {
  if (lua_isinteger(lua, index)) return std::to_string(lua_tointeger(lua, index));
  if (lua_islightuserdata(lua, index)) return "@" + std::to_string(entity_at(lua, index).value);
  const bool is_word = lua_type(lua, index) == LUA_TSTRING && is_note_key(lua_tostring(lua, index));
  return is_word ? lua_tostring(lua, index) : "";
}

// A table's own order differs between processes. So this sees all of it, and the notes and the
// complaints are put in order afterwards.
struct Flattener {
  lua_State* lua;
  std::vector<NamedDatum> notes;
  std::set<std::string> complaints;

  // Each of these takes what is on top of the stack, and leaves it there.
  void add_value(std::string path) {
    const int type = lua_type(lua, -1);
    if (type == LUA_TBOOLEAN)
      notes.push_back({std::move(path), lua_toboolean(lua, -1) != 0});
    else if (type == LUA_TSTRING && is_datum_text(lua_tostring(lua, -1)))
      notes.push_back({std::move(path), lua_tostring(lua, -1)});
    else if (type == LUA_TLIGHTUSERDATA)
      notes.push_back({path + "@", static_cast<std::int64_t>(entity_at(lua, -1).value)});
    else if (lua_isinteger(lua, -1))
      notes.push_back({std::move(path), std::int64_t{lua_tointeger(lua, -1)}});
    else if (type == LUA_TNUMBER && std::isfinite(lua_tonumber(lua, -1)))
      notes.push_back({std::move(path), lua_tonumber(lua, -1)});
    else
      complaints.insert(
          fmt::format("'{}' cannot be kept: it is no boolean, entity, finite number, or plain text "
                      "of up to {} bytes",
                      path, max_datum_bytes));
  }

  void add_table(const std::string& prefix, int depth) {
    luaL_checkstack(lua, 3, nullptr);
    Sandbox::of(lua).charge(lua, steps_per_table);
    bool is_empty = true;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
      is_empty = false;
      Sandbox::of(lua).charge(lua, steps_per_note);
      const std::string key = key_at(lua, -2);
      if (key.empty())
        complaints.insert(
            fmt::format("a key of '{}' cannot be kept: it is no whole number, entity or Lua name",
                        prefix.empty() ? "the table" : prefix.substr(0, prefix.size() - 1)));
      else if (!lua_istable(lua, -1))
        add_value(prefix + key);
      else if (depth < max_note_depth)
        add_table(prefix + key + ".", depth + 1);
      else
        complaints.insert(
            fmt::format("'{}{}' is more than {} tables deep", prefix, key, max_note_depth));
    }
    if (is_empty && depth > 1) notes.push_back({prefix, true});
  }
};

void push_key(lua_State* lua, std::string_view key) {
  if (key.starts_with('@'))
    push_entity(lua, {static_cast<std::uint64_t>(whole_at(key.substr(1)))});
  else if (is_note_key(key))
    lua_pushlstring(lua, key.data(), key.size());
  else
    lua_pushinteger(lua, whole_at(key));
}

// None unless the note's value is an entity.
RecordId entity_of(const NamedDatum& note) {
  const auto* id = std::get_if<std::int64_t>(&note.value);
  return {id && note.name.ends_with('@') ? static_cast<std::uint64_t>(*id) : 0};
}

// Pushes the table that the one on top of the stack has under that key, which it makes if need be.
void descend(lua_State* lua, std::string_view key) {
  luaL_checkstack(lua, 3, nullptr);
  push_key(lua, key);
  if (lua_rawget(lua, -2) == LUA_TTABLE) return;
  lua_pop(lua, 1);
  lua_newtable(lua);
  push_key(lua, key);
  lua_pushvalue(lua, -2);
  lua_rawset(lua, -4);
}

}  // namespace

std::vector<NamedDatum> flatten(lua_State* lua, int table) {
  Flattener flattener{lua};
  lua_pushvalue(lua, table);
  flattener.add_table("", 1);
  lua_pop(lua, 1);
  if (!flattener.complaints.empty()) throw std::invalid_argument(*flattener.complaints.begin());
  if (flattener.notes.size() > max_notes)
    throw std::invalid_argument(fmt::format("{} values can be kept at most", max_notes));
  std::ranges::sort(flattener.notes, {}, &NamedDatum::name);
  return std::move(flattener.notes);
}

void unflatten(lua_State* lua, std::span<const NamedDatum> notes) {
  const int top = lua_gettop(lua);
  for (const NamedDatum& note : notes) {
    std::string_view path = note.name;
    for (std::size_t dot = 0; (dot = path.find('.')) != std::string_view::npos;) {
      descend(lua, path.substr(0, dot));
      path.remove_prefix(dot + 1);
    }
    if (const RecordId entity = entity_of(note)) {
      push_key(lua, path.substr(0, path.size() - 1));
      push_entity(lua, entity);
      lua_rawset(lua, -3);
    } else if (!path.empty()) {
      push_key(lua, path);
      push(lua, note.value);
      lua_rawset(lua, -3);
    }
    lua_settop(lua, top);
  }
}

std::string_view head_of(std::string_view path) {
  return path.substr(0, path.find_first_of(".@"));
}

bool names_a_player(std::span<const NamedDatum> notes) {
  return std::ranges::any_of(notes, [](const NamedDatum& note) {
    const std::string_view path = note.name;
    for (std::size_t at = path.find('@'); at != std::string_view::npos;
         at = path.find('@', at + 1)) {
      const RecordId key{static_cast<std::uint64_t>(whole_at(path.substr(at + 1)))};
      if (key.type() == RecordType::player) return true;
    }
    return entity_of(note).type() == RecordType::player;
  });
}

bool is_note_key(std::string_view text) {
  const auto is_letter = [](char it) {
    return it == '_' || (it >= 'a' && it <= 'z') || (it >= 'A' && it <= 'Z');
  };
  return !text.empty() && text.size() <= max_key_bytes && is_letter(text.front()) &&
         std::ranges::all_of(text,
                             [&](char it) { return is_letter(it) || (it >= '0' && it <= '9'); });
}

}  // namespace yonder::scenario
