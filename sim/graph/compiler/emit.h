// Writes checked expressions into a Program's arrays.
#pragma once

#include <map>
#include <string>

#include "sim/graph/runtime/program.h"

namespace yonder::graph {

class Emitter {
 public:
  Emitter(Program& program, const Commons& commons) : program_(program), commons_(commons) {}

  // Returns its first term. Equal expressions share one formula.
  std::uint32_t formula(const Expression& expression);
  // The chain goes on to `if_true` or `if_false`, which lets conditions be joined.
  Condition condition(const Expression& expression, Condition if_true = always_holds,
                      Condition if_false = never_holds);
  // Gives a node its settings or arguments.
  void values(Node& node, const std::vector<Expression>& values);
  // The bit by which this program knows one of Commons::events.
  std::uint32_t event_bit(std::uint32_t event);

 private:
  void digest(const Expression& expression);
  void add_terms(const Expression& expression, std::vector<Term>& terms);
  Condition add_check(Check check, const Expression& subject);

  Program& program_;
  const Commons& commons_;
  std::map<std::string, std::uint32_t> formulas_;
};

}  // namespace yonder::graph
