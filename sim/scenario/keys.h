#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "sim/scenario/library.h"
#include "sim/scenario/values.h"

namespace yonder::scenario {

// A table with a fixed set of keys. Each getter leaves the key's value on the stack.
class Keys {
 public:
  Keys(lua_State* lua, int index) : lua_(lua), index_(index) {
    luaL_checktype(lua, index, LUA_TTABLE);
  }

  bool has(const char* key, int type) {
    known_.emplace_back(key);
    luaL_checkstack(lua_, 3, nullptr);
    const int found = lua_getfield(lua_, index_, key);
    const std::string wanted =
        type == LUA_TLIGHTUSERDATA ? "an entity" : std::string("a ") + lua_typename(lua_, type);
    if (found != LUA_TNIL && found != type)
      throw std::invalid_argument(fmt::format("'{}' must be {}", key, wanted));
    return found == type;
  }

  std::string text(const char* key) {
    if (!has(key, LUA_TSTRING)) return {};
    std::string written = name_argument(lua_, -1);
    if (written.empty()) throw std::invalid_argument(fmt::format("'{}' is empty", key));
    return written;
  }

  std::string one_of(const char* key, const std::vector<std::string>& names) {
    std::string name = text(key);
    if (name.empty() || std::ranges::count(names, name) > 0) return name;
    throw std::invalid_argument(
        fmt::format("there is no {} '{}'{}", key, name, suggestion(name, names)));
  }

  RecordId id(const char* key) {
    return has(key, LUA_TLIGHTUSERDATA) ? entity_at(lua_, -1) : RecordId{};
  }

  double number(const char* key, double most) {
    if (!has(key, LUA_TNUMBER)) return 0;
    const double value = lua_tonumber(lua_, -1);
    if (value > 0 && value <= most) return value;
    throw std::invalid_argument(fmt::format("'{}' must be above 0, and {} at most", key, most));
  }

  void refuse_others() {
    push_sorted_keys(lua_, index_);
    for (lua_Integer nth = 1; lua_rawgeti(lua_, -1, nth) != LUA_TNIL; lua_pop(lua_, 1), ++nth) {
      const std::string key = lua_type(lua_, -1) == LUA_TSTRING ? name_argument(lua_, -1) : "?";
      if (std::ranges::count(known_, key) == 0)
        throw std::invalid_argument(
            fmt::format("unknown key '{}'{}", key, suggestion(key, known_)));
    }
  }

 private:
  lua_State* lua_;
  int index_;
  std::vector<std::string> known_;
};

}  // namespace yonder::scenario
