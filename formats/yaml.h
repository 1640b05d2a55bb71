// YAML becomes a tree of Nodes, to be read through Value and Fields. Aliases and `<<` merges are
// resolved here, and a duplicate key is reported and dropped, so readers meet none of them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "formats/diagnostics.h"
#include "formats/node.h"
#include "formats/value.h"

namespace yonder::formats {

constexpr std::size_t max_yaml_bytes = 8 << 20;
// These two hold after aliases are expanded.
constexpr std::size_t max_yaml_nodes = 500'000;
constexpr std::size_t max_yaml_depth = 128;

// Reads `folder / file`. Gives nothing, having said why, when there is no tree to read. An empty
// file is a node of Shape::nothing.
std::optional<Node> load_yaml(const std::filesystem::path& folder, const std::string& file,
                              Diagnostics& diagnostics);
std::optional<Node> parse_yaml(const std::string& text, const std::string& file,
                               Diagnostics& diagnostics);

// `text` as a scalar that reads back unchanged wherever it stands.
std::string to_yaml_scalar(const std::string& text);

}  // namespace yonder::formats
