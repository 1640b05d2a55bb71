// JSON Schemas, which give editors completion for content. They offer keys and describe values, and
// refuse nothing: what is valid often depends on other files, which `yonder check` reads.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "sim/graph/vocabulary.h"

namespace yonder::formats {

// By the name of a world's file or folder, such as "kinds" or "scenes". A part of a file is known
// only if one of these worlds has it. Throws std::runtime_error when one does not load.
std::map<std::string, std::string> draw_schemas(std::span<const std::filesystem::path> worlds,
                                                const graph::Vocabulary& vocabulary);

}  // namespace yonder::formats
