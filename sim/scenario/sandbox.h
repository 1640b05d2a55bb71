// A Lua state that can touch nothing, always ends, and gives the same answers in every process.
//
// Work is counted in steps: one for an instruction, and more for whatever does much in one
// instruction. What cannot be counted is kept small instead, such as a string or a list of
// arguments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>

struct lua_State;
struct lua_Debug;  // NOLINT(readability-identifier-naming): the name is Lua's

namespace yonder::scenario {

constexpr std::int64_t max_steps = 100'000;           // in one job
constexpr std::size_t max_memory_bytes = 16UL << 20;  // garbage included
constexpr std::size_t max_string_bytes = 1024;
constexpr int max_call_depth = 100;
constexpr int max_varargs = 64;

class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  static Sandbox& of(lua_State* lua);

  // Runs `job` on an empty stack, under the budgets, and returns the error that stopped it, if any,
  // as short plain text. Every use of Lua's API belongs inside a job, since any may run out of
  // memory.
  std::optional<std::string> run(const std::function<void(lua_State*)>& job);

  // Of the last job.
  std::int64_t steps() const { return steps_; }
  bool ran_out_of_memory() const { return offence_ == Offence::memory; }

  // These two belong inside a job, and stop it when they fail.
  void charge(lua_State* lua, std::int64_t steps);
  // Says whether the coroutine has returned.
  bool resume(lua_State* thread, int arguments);

 private:
  friend class Kept;
  enum class Offence : std::uint8_t { none, steps, memory, long_string, depth, varargs };

  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
  static void watch(lua_State* lua, lua_Debug* event);
  void commit(Offence offence);
  std::string describe_offence() const;

  std::size_t used_bytes_ = 0;
  std::int64_t steps_ = 0;
  Offence offence_ = Offence::none;
  std::string where_;  // the file and line at which the job was stopped
  lua_State* running_ = nullptr;
  lua_State* lua_;
};

// Keeps a Lua value alive between jobs. It must not outlive its sandbox.
class Kept {
 public:
  Kept() = default;
  explicit Kept(lua_State* lua);  // pops the value
  Kept(Kept&& other) noexcept : lua_(std::exchange(other.lua_, nullptr)), slot_(other.slot_) {}
  Kept& operator=(Kept&& other) noexcept;
  ~Kept();

  explicit operator bool() const { return lua_ != nullptr; }
  void push(lua_State* lua) const;

 private:
  lua_State* lua_ = nullptr;
  int slot_ = 0;  // in the registry
};

// These two belong inside a job.
void push_compiled(lua_State* lua, const std::string& file, const std::string& source);
// Runs the compiled script on top of the stack with new globals, and leaves what it returns there.
void run_afresh(lua_State* lua);

}  // namespace yonder::scenario
