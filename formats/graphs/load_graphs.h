// The folder `graphs` of a world becomes its compiled behaviour graphs.
#pragma once

#include <filesystem>

#include "formats/diagnostics.h"
#include "sim/graph/vocabulary.h"
#include "sim/state/world.h"

namespace yonder::formats {

// Fills `world.graphs` from the YAML and XML files there, naming each graph after its file. A graph
// with errors is added too, so that what names it raises no more. Load the skills first: they are
// the set of names "skill".
void load_graphs(const std::filesystem::path& world_folder, const graph::Vocabulary& vocabulary,
                 World& world, Diagnostics& diagnostics);

// The same for one YAML graph that is in memory, and that uses no other.
graph::Graph compile_yaml_graph(const std::string& name, const std::string& text,
                                const graph::Vocabulary& vocabulary, Diagnostics& diagnostics);

}  // namespace yonder::formats
