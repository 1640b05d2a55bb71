// Every content file comes in through here, so that no parser meets an encoding or a line end.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "formats/diagnostics.h"

namespace yonder::formats {

// The text of `folder / file` as UTF-8 with "\n" line ends and no byte-order mark. The file may be
// UTF-8, or UTF-16 with a mark. Anything else is reported against `file`, and gives nothing.
std::optional<std::string> read_text_file(const std::filesystem::path& folder,
                                          const std::string& file, std::size_t max_bytes,
                                          Diagnostics& diagnostics);
std::optional<std::string> read_bytes(const std::filesystem::path& folder, const std::string& file,
                                      std::size_t max_bytes, Diagnostics& diagnostics);

// The same for bytes that are in memory already. `remedy` ends the report of another encoding.
std::optional<std::string> decode_text(std::string bytes, const std::string& file,
                                       Diagnostics& diagnostics, std::string_view remedy = {});

// Gives nothing when an encoding is unknown, or the bytes are not in the first.
std::optional<std::string> recode(std::string bytes, const std::string& from,
                                  const std::string& to);

}  // namespace yonder::formats
