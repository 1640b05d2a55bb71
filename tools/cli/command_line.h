// CLI11 takes many seconds to compile, so commands declare their flags through this thin cover.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace yonder::cli {

constexpr int exit_ok = 0;
constexpr int exit_failed = 1;  // the thing checked failed
constexpr int exit_usage = 2;

// Thrown by a command whose flags make no sense together. Any other exception exits as a failure.
class UsageError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Need : std::uint8_t { optional, required };

// A name with no dashes is positional. A variable's value beforehand is its default, and it must
// live until the command has run.
class CommandLine {
 public:
  explicit CommandLine(CLI::App& app) : app_(&app) {}

  // The flags of a command may also follow its subcommand.
  CommandLine subcommand(const std::string& name, const std::string& about);
  CommandLine& flag(const std::string& name, bool& value, const std::string& about);
  CommandLine& text(const std::string& name, std::string& value, const std::string& about,
                    Need need = Need::optional);
  CommandLine& texts(const std::string& name, std::vector<std::string>& values,
                     const std::string& about);
  CommandLine& number(const std::string& name, std::int64_t& value, std::int64_t least,
                      std::int64_t most, const std::string& about, Need need = Need::optional);
  // `body` returns the exit status.
  void runs(std::function<int()> body);

 private:
  CLI::App* app_;
};

// Parses the arguments, and runs the one command that they choose among those that `declare` adds.
int run_command_line(int argc, char** argv, const std::function<void(CommandLine)>& declare);

}  // namespace yonder::cli
