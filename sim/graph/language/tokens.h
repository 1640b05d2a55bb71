// Cuts an expression's text into words, quantities and signs.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sim/graph/language/expression.h"

namespace yonder::graph {

struct Token {
  enum class Kind : std::uint8_t { word, quoted, quantity, sign, end };
  Kind kind = Kind::end;
  std::string_view text;  // a quoted name's is without the quotes
};

// The last is always Kind::end. Throws a Mistake.
std::vector<Token> tokenize(std::string_view text);
// The constant that a quantity such as "1.5s" stands for. Throws a Mistake.
Expression read_quantity(std::string_view text);
// Whether an expression could use `text` as the name of a variable.
bool is_free_word(std::string_view text);

}  // namespace yonder::graph
