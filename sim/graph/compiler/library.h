// A world's graphs, taken together: each with what it inherits, and all with what they share.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>

#include "sim/graph/compile.h"
#include "sim/graph/compiler/scope.h"

namespace yonder::graph {

struct Library {
  Library(std::span<const GraphSource> sources, Vocabulary host_vocabulary);

  void error(const Where& where, std::string message) {
    errors.push_back({where, std::move(message)});
  }
  // These report a mistake, and then give nothing.
  std::optional<Expression> parse(const Setting& setting, const Scope& scope,
                                  const std::optional<ValueType>& wanted);
  std::optional<Variable> read_declaration(const Declaration& declaration);
  bool check_word(const std::string& name, const Where& where);

  Vocabulary vocabulary;  // with content's sets
  std::map<std::string, GraphSource, std::less<>> graphs;
  std::shared_ptr<Commons> commons = std::make_shared<Commons>();
  Scope globals;  // `sector.NAME`, `flag.NAME` and `event.NAME`
  std::vector<Problem> errors;
  std::vector<Problem> warnings;
};

// inherit.cpp: fills `library.graphs`, with `extends` and `overrides` worked in.
void resolve_inheritance(std::span<const GraphSource> sources, Library& library);

// As a declaration writes it.
std::string type_name(const ValueType& type);

// The type of a parameter that stands for a node.
constexpr std::string_view node_type = "node";

}  // namespace yonder::graph
