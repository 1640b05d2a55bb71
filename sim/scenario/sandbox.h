// A Lua state that can touch nothing, always ends, and gives the same answers in every process.
// Whatever could break one of those is left out: files, the clock, bytecode, `pcall` (which would
// swallow the end of a budget), metatables, patterns, and anything that shows an address or a hash
// table's order.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

struct lua_State;

namespace yonder::scenario {

constexpr int max_instructions = 100'000;             // in one run
constexpr std::size_t max_memory_bytes = 16UL << 20;  // for all the scripts of one sector

class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  // Runs `job` on an empty stack, under the budgets, and returns the error that stopped it, if any.
  // Every use of Lua's API belongs inside a job, since any of it may run out of memory.
  std::optional<std::string> run(const std::function<void(lua_State*)>& job);

 private:
  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);

  std::size_t used_bytes_ = 0;
  lua_State* lua_;
};

// These two belong inside a job.
void push_compiled(lua_State* lua, const std::string& file, const std::string& source);
// Runs the compiled script on top of the stack with new globals, and leaves what it returns there.
void run_afresh(lua_State* lua);

}  // namespace yonder::scenario
