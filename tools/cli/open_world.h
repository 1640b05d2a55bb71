// Loading a world for a command, and telling the user what is wrong with it.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "formats/diagnostics.h"
#include "sim/state/world.h"

namespace yonder::cli {

enum class Complaints : std::uint8_t { printed, logged };

// For commands that need a sound world. Prints its errors, and the count of its warnings, on
// standard error, and throws when there is an error.
std::shared_ptr<const World> open_world(const std::string& folder,
                                        Complaints complaints = Complaints::printed);

// A line each, with paths that lead from the working directory, so that an editor can follow them.
void print_diagnostics(std::FILE* stream, const std::filesystem::path& folder,
                       const std::vector<formats::Diagnostic>& diagnostics,
                       std::string_view severity);

// "1 map", "2 maps".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace yonder::cli
