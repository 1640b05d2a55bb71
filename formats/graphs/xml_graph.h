// Reads BehaviorTree.CPP's version 4 XML, as Groot2 saves it. The file's main tree is the graph,
// and its other trees and those of the files that it includes are its subgraphs.
#pragma once

#include <filesystem>
#include <string>

#include "formats/diagnostics.h"
#include "sim/graph/source.h"

namespace yonder::formats {

constexpr std::size_t max_tree_file_bytes = 4 << 20;
constexpr std::size_t max_included_files = 64;
constexpr std::size_t max_trees = 1000;  // with those of the files that are included

// Reads `folder / file`, and includes nothing from outside `folder`. The graph has no name yet.
graph::GraphSource read_xml_graph(const std::filesystem::path& folder, const std::string& file,
                                  Diagnostics& diagnostics);

}  // namespace yonder::formats
