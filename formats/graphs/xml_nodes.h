// Turns the elements of one XML tree into the graph's own kinds of node.
#pragma once

#include <pugixml.hpp>
#include <string>
#include <vector>

#include "formats/diagnostics.h"
#include "sim/graph/source.h"

namespace yonder::formats {

struct XmlFile {
  std::string name;
  std::vector<std::ptrdiff_t> line_starts;
  Diagnostics& diagnostics;

  int line_at(std::ptrdiff_t offset) const;
  graph::Where where(pugi::xml_node element) const {
    return {name, line_at(element.offset_debug())};
  }
  void error(pugi::xml_node element, std::string message) const {
    diagnostics.error({name, where(element).line}, std::move(message));
  }
};

std::vector<pugi::xml_node> elements_in(pugi::xml_node parent);
graph::NodeSource read_xml_node(pugi::xml_node element, const XmlFile& file);

}  // namespace yonder::formats
