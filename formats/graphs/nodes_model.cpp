#include "formats/graphs/nodes_model.h"

#include <pugixml.hpp>
#include <sstream>

#include "sim/graph/language/expression.h"

namespace yonder::formats {
namespace {

using graph::Parameter;
using graph::Type;

void add_port(pugi::xml_node model, const Parameter& parameter,
              const graph::Vocabulary& vocabulary) {
  const graph::ValueType type{parameter.type, parameter.names};
  pugi::xml_node port = model.append_child(parameter.output ? "output_port" : "input_port");
  port.append_attribute("name") = parameter.name.c_str();
  // A name from a world's own sets has no spelling here, and an empty port means the default.
  const bool can_spell = parameter.type != Type::name || vocabulary.sets.find(parameter.names);
  if (parameter.fallback && !parameter.output && can_spell)
    port.append_attribute("default") =
        graph::spell(*parameter.fallback, type, vocabulary.sets).c_str();
  port.text() = (graph::describe(type) + (parameter.fallback ? "; optional" : "")).c_str();
}

}  // namespace

std::string write_nodes_model(const graph::Vocabulary& vocabulary) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("root");
  root.append_attribute("BTCPP_format") = "4";
  pugi::xml_node models = root.append_child("TreeNodesModel");
  const auto add = [&](const char* category, const std::string& name,
                       const std::vector<Parameter>& parameters) {
    pugi::xml_node model = models.append_child(category);
    model.append_attribute("ID") = name.c_str();
    for (const Parameter& parameter : parameters) add_port(model, parameter, vocabulary);
  };
  for (const graph::Leaf& leaf : vocabulary.leaves) add("Action", leaf.name, leaf.parameters);
  add("Action", "keep_running", {});
  add("Action", "raise", {{"signal", Type::name, {}, "signal"}});
  add("Action", "wait", {{"for", Type::duration}, {"up_to", Type::duration, 0}});
  add("Condition", "condition", {{"when", Type::boolean}});
  add("Decorator", "cooldown", {{"for", Type::duration}});
  add("Decorator", "guard", {{"when", Type::boolean}});
  add("Decorator", "intention", {{"shown_as", Type::name, {}, "purpose that clients may see"}});
  add("Decorator", "interruptible", {});
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace yonder::formats
