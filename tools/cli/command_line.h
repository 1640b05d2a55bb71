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

  // For a command that is running: its flags and positionals, and whether one has a value yet.
  std::vector<std::string> names() const;
  bool has(const std::string& name) const;
  // As if from the command line. Throws std::invalid_argument with the cause.
  void give(const std::string& name, const std::string& value);

  // `body` returns the exit status.
  void runs(std::function<int()> body);

 private:
  CLI::App* app_;
};

// `given`, or else the environment's variable, or else nothing. An empty variable is a UsageError.
std::string given_or_variable(const std::string& given, const std::string& variable);

std::string program_version();

// Parses the arguments, and runs the one command that they choose among those that `declare` adds.
int run_command_line(int argc, char** argv, const std::function<void(CommandLine)>& declare);

}  // namespace yonder::cli
