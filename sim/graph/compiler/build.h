// One graph while it is being compiled. Mistakes are reported and building goes on, so that one
// pass finds them all; a program that had any is thrown away.
#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <optional>

#include "sim/graph/compiler/emit.h"
#include "sim/graph/compiler/library.h"

namespace yonder::graph {

// Transitions may name states that come later, so they are linked once all are built.
struct StateRecord {
  std::string name;
  Where where;
  std::uint32_t machine = 0;  // its node
  std::uint32_t position = 0;
  std::optional<std::size_t> parent;
  bool initial = false;
  bool warns = false;
};

struct TransitionRecord {
  std::uint32_t node = 0;
  std::size_t from = 0;
  Setting to;
  bool any_state = false;
  bool on_condition_alone = false;
  bool uses_event = false;
  bool can_be_taken = true;
};

struct Build {
  Library& library;
  Program program;
  Emitter emit{program, *library.commons};
  std::deque<Node> nodes;  // so that references to them stay good
  std::vector<Problem> warnings;
  bool abandoned = false;  // for an error that was reported elsewhere, or only once

  std::size_t depth = 0;
  std::size_t visits = 0;
  std::vector<StateRecord> states;
  std::vector<TransitionRecord> transitions;
  std::optional<std::size_t> open_state;
  std::vector<const NodeSource*> open_goals;

  // Each returns the first.
  std::uint32_t add_nodes(std::size_t count, std::uint32_t parent);
  std::uint32_t add_words(std::uint32_t count);
  std::uint32_t add_kept() { return program.kept_count++; }
  Expression add_variable(Variable variable);
  // Reports once that the graph is too large, and is true from then on.
  bool is_too_large(const Where& where);

  std::shared_ptr<const Program> finish();
};

// Lets children that never run together share words. Call `next` before building each.
class Alternatives {
 public:
  explicit Alternatives(Build& build) : top_(build.program.word_count), first_(top_), end_(top_) {}
  Alternatives(const Alternatives&) = delete;
  Alternatives& operator=(const Alternatives&) = delete;
  ~Alternatives() { top_ = std::max(top_, end_); }

  void next() {
    end_ = std::max(top_, end_);
    top_ = first_;
  }

 private:
  std::uint32_t& top_;
  std::uint32_t first_;
  std::uint32_t end_;
};

}  // namespace yonder::graph
