#include "sim/graph/commons.h"

#include "sim/graph/language/expression.h"

namespace yonder::graph {

std::vector<float> Commons::make_sector_board() const {
  std::vector<float> board;
  board.reserve(sector.size());
  for (const Variable& variable : sector) board.push_back(variable.initial);
  return board;
}

std::string Commons::spell(const Variable& variable, float value) const {
  return graph::spell(value, variable.type, sets);
}

std::optional<float> Commons::parse(const Variable& variable, std::string_view text) const {
  Vocabulary no_facts;
  if (const Ref<NameSet> set = sets.find(variable.type.names)) no_facts.sets.add(sets[set]);
  try {
    return parse_expression(text, no_facts, {}, variable.type).constant;
  } catch (const Mistake&) {
    return std::nullopt;
  }
}

}  // namespace yonder::graph
