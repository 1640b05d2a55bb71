#include "tools/cli/settings.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <unistd.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "server/security/keys.h"
#include "sim/core/text.h"

namespace yonder::cli {
namespace {

std::string key_of(const std::string& flag) {
  return absl::AsciiStrToLower(flag.substr(flag.find_first_not_of('-')));
}

std::string variable_of(const std::string& flag) {
  std::string variable = "YONDER_" + absl::AsciiStrToUpper(key_of(flag));
  std::ranges::replace(variable, '-', '_');
  return variable;
}

// Kubernetes sets these for every Service whose name begins with "yonder".
bool is_service_link(std::string_view variable) {
  return variable.find("_PORT") != std::string_view::npos || variable.ends_with("_SERVICE_HOST");
}

// Read as a secret is, since it may hold the database's password.
YAML::Node load(const std::string& file) {
  try {
    return YAML::Load(security::read_secret_file(file));
  } catch (const YAML::Exception& error) {
    throw UsageError(fmt::format("{}:{}: {}", file, error.mark.line + 1, error.msg));
  } catch (const std::runtime_error& error) {
    throw UsageError(error.what());
  }
}

}  // namespace

Settings::Settings(CommandLine command, const std::string& file) : command_(command) {
  for (const std::string& flag : command_.names()) {
    const std::string variable = variable_of(flag);
    if (const char* value = std::getenv(variable.c_str())) offer(flag, value, variable);
  }
  if (!file.empty()) read_file(file);
}

void Settings::refuse(const std::string& flag, std::string_view cause) const {
  throw UsageError(fmt::format("{}: {}", source_of(flag), cause));
}

std::string Settings::source_of(const std::string& flag) const {
  const auto source = sources_.find(flag);
  return source == sources_.end() ? flag : source->second;
}

std::vector<std::string> Settings::strays() const {
  std::vector<std::string> known{"YONDER_POSTGRES_BIN", "YONDER_JOBS",     "YONDER_TOKEN",
                                 "YONDER_TLS_CA",       "YONDER_TLS_NAME", "YONDER_NAVMESH_CACHE"};
  for (const std::string& flag : command_.names()) known.push_back(variable_of(flag));
  std::vector<std::string> sentences;
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view text = *entry;
    const std::string_view variable = text.substr(0, text.find('='));
    if (!variable.starts_with("YONDER_") || is_service_link(variable) ||
        std::ranges::count(known, variable) > 0)
      continue;
    sentences.push_back(
        fmt::format("the variable {} is no setting{}", variable, suggestion(variable, known)));
  }
  return sentences;
}

void Settings::offer(const std::string& flag, const std::string& value, std::string source) {
  if (command_.has(flag)) return;
  sources_[flag] = std::move(source);
  if (value.empty()) refuse(flag, "it is empty");
  try {
    command_.give(flag, value);
  } catch (const std::invalid_argument& error) {
    refuse(flag, error.what());
  }
}

void Settings::read_file(const std::string& file) {
  const YAML::Node root = load(file);
  if (!root.IsMap() && !root.IsNull())
    throw UsageError(file + ": settings are lines such as 'role: shard'");
  std::vector<std::string> flags = command_.names();
  std::erase(flags, "--settings");
  std::vector<std::string> keys(flags.size());
  std::ranges::transform(flags, keys.begin(), key_of);
  std::set<std::string> seen;
  for (const auto& entry : root) {
    const std::string& key = entry.first.Scalar();
    const std::string source = fmt::format("{}:{}: {}", file, entry.first.Mark().line + 1, key);
    const auto known = std::ranges::find(keys, key);
    if (known == keys.end())
      throw UsageError(source + ": there is no such setting" + suggestion(key, keys));
    if (!seen.insert(key).second) throw UsageError(source + ": it is set twice");
    if (!entry.second.IsScalar())
      throw UsageError(source + ": it needs one value; put quotes round one that has brackets");
    offer(flags[known - keys.begin()], entry.second.Scalar(), source);
  }
}

}  // namespace yonder::cli
