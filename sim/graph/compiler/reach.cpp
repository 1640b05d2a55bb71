#include "sim/graph/compiler/reach.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace yonder::graph {
namespace {

constexpr float unbounded = std::numeric_limits<float>::infinity();
// Beyond these the search gives up, and says yes.
constexpr int max_steps = 4096;
constexpr std::size_t max_choices = 128;

class Search {
 public:
  Search(const Program& program, std::span<const Condition> earlier)
      : program_(program), earlier_(earlier) {}

  // Walks one chain to the `end` that is wanted of it, and then those of `earlier_` from `next`.
  bool walk(Condition at, Condition end, std::size_t next) {
    while (at <= always_holds) {
      if (at != end) return false;
      if (next == earlier_.size()) return true;
      at = earlier_[next++];
      end = never_holds;
    }
    if (++steps_ > max_steps || choices_.size() == max_choices) return true;
    const Check& check = program_.checks[at];
    for (const bool inside : {true, false}) {
      choices_.push_back({&check, inside});
      const bool found =
          is_possible(check) && walk(inside ? check.inside : check.outside, end, next);
      choices_.pop_back();
      if (found) return true;
    }
    return false;
  }

 private:
  struct Choice {
    const Check* check;
    bool inside;
  };

  // If any value of this subject suits the choices so far, then so does one at a range's edge.
  bool is_possible(const Check& subject) const {
    std::vector<Choice> about;
    for (const Choice& choice : choices_)
      if (choice.check->is_field == subject.is_field && choice.check->source == subject.source)
        about.push_back(choice);
    const auto suits = [&](float value) {
      return std::ranges::all_of(about, [value](const Choice& choice) {
        return (value >= choice.check->low && value <= choice.check->high) == choice.inside;
      });
    };
    return suits(-unbounded) || std::ranges::any_of(about, [&](const Choice& choice) {
             return suits(choice.check->low) ||
                    suits(std::nextafter(choice.check->high, unbounded));
           });
  }

  const Program& program_;
  std::span<const Condition> earlier_;
  std::vector<Choice> choices_;
  int steps_ = 0;
};

}  // namespace

bool can_hold(const Program& program, Condition wanted, std::span<const Condition> earlier) {
  return Search(program, earlier).walk(wanted, always_holds, 0);
}

}  // namespace yonder::graph
