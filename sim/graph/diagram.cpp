#include "sim/graph/diagram.h"

#include <algorithm>

#include "sim/graph/runtime/program.h"

namespace yonder::graph {
namespace {

void draw_node(const Program& program, std::uint32_t id, std::vector<DrawnNode>& drawn) {
  const NodeInfo& info = program.infos[id];
  const Caption& caption = program.captions[id];
  DrawnNode node{.id = id,
                 .info = info,
                 .label = caption.name.empty() ? info.kind : caption.name,
                 .part = caption.part,
                 .settings = caption.settings,
                 .subgraphs = caption.subgraphs,
                 .leads_to = caption.leads_to,
                 .initial = caption.initial,
                 .any_state = caption.any_state};
  const Node& compiled = program.nodes[id];
  for (std::uint32_t position = 0; position < compiled.child_count; ++position) {
    const std::uint32_t child = id + compiled.first_child + position;
    if (program.infos[child].kind.empty()) continue;
    node.children.push_back(child);
    // A node that was written as a bare word, as in `enter: shout`, was text until it was built.
    if (const std::string& part = program.captions[child].part;
        !part.empty() && program.infos[child].kind != "condition")
      std::erase_if(node.settings, [&](const Argument& setting) { return setting.name == part; });
  }
  drawn.push_back(node);
  for (const std::uint32_t child : node.children) draw_node(program, child, drawn);
}

}  // namespace

std::vector<DrawnNode> draw(const Graph& graph) {
  std::vector<DrawnNode> drawn;
  if (graph.program()) draw_node(*graph.program(), 0, drawn);
  return drawn;
}

}  // namespace yonder::graph
