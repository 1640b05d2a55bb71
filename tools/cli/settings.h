// A flag that the command line leaves out comes from the environment, or else from a YAML file:
// --drain-wait is YONDER_DRAIN_WAIT, and the key drain-wait.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/cli/command_line.h"

namespace yonder::cli {

class Settings {
 public:
  // Fills in the flags of a running command. `file` is the variable of its flag --settings.
  Settings(CommandLine command, const std::string& file);

  // Throws a UsageError that says where the flag's value came from.
  [[noreturn]] void refuse(const std::string& flag, std::string_view cause) const;
  // The flag itself, its variable, or its file and line.
  std::string source_of(const std::string& flag) const;
  // A sentence for each YONDER_ variable that means nothing.
  std::vector<std::string> strays() const;

 private:
  void offer(const std::string& flag, const std::string& value, std::string source);
  void read_file(const std::string& file);

  CommandLine command_;
  std::map<std::string, std::string> sources_;
};

}  // namespace yonder::cli
