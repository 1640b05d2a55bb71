// A graph's nodes nest without end, and its compiler reads them and not Fields. So their schema is
// made from the kinds, the leaves, and the settings that real graphs give them.
#pragma once

#include <nlohmann/json.hpp>

#include "sim/graph/source.h"

namespace yonder::formats {

class GraphSchema {
 public:
  explicit GraphSchema(const graph::Vocabulary& vocabulary);

  void learn_from(const graph::GraphSource& source);
  // Adds the nodes to what was sketched of a graph's file.
  void complete(nlohmann::json& schema) const;

 private:
  void learn_from(const graph::NodeSource& node, bool is_part);

  nlohmann::json definitions_;
};

}  // namespace yonder::formats
