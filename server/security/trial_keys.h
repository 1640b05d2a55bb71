// Keys for trying a cluster out. Nothing here overwrites a file, or leaves one half written.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace yonder::security {

// Makes each kind of key that the folder lacks, and returns the new files. The certificate names
// loopback, the default name of links, and `hosts`.
std::vector<std::filesystem::path> make_trial_keys(const std::filesystem::path& folder,
                                                   const std::vector<std::string>& hosts);

// Says whether it made one. Any user who can enter the folder can read it, as PostgreSQL's must.
bool make_database_password(const std::filesystem::path& file);

}  // namespace yonder::security
