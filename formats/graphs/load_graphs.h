// The folder `graphs` of a world becomes its compiled behaviour graphs.
#pragma once

#include <filesystem>
#include <optional>

#include "formats/diagnostics.h"
#include "formats/value.h"
#include "sim/graph/language/expression.h"
#include "sim/state/world.h"

namespace yonder::formats {

// Adds the sets of names that come from the world's content, such as "skill" and "selector".
graph::Vocabulary with_names(const graph::Vocabulary& vocabulary, const World& world);

// One that stands outside any graph, and so can name nothing but facts.
std::optional<graph::Expression> read_expression(Value written, const graph::Vocabulary& vocabulary,
                                                 const std::optional<graph::ValueType>& wanted);

// Fills `world.graphs` from the YAML and XML files there, naming each graph after its file. A graph
// with errors is added too, so that what names it raises no more. Load the skills first.
void load_graphs(const std::filesystem::path& world_folder, const graph::Vocabulary& vocabulary,
                 World& world, Diagnostics& diagnostics);

// The same for one YAML graph that is in memory, and that uses no other.
graph::Graph compile_yaml_graph(const std::string& name, const std::string& text,
                                const graph::Vocabulary& vocabulary, Diagnostics& diagnostics);

}  // namespace yonder::formats
