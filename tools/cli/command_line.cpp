#include "tools/cli/command_line.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <charconv>
#include <cstdlib>

#include "sim/core/text.h"

namespace yonder::cli {
namespace {

// Carries a command's result out of CLI11's callback.
struct Finished {
  int status;
};

// CLI11 would say only that a command is missing.
void refuse_unknown_command(const CLI::App& program) {
  const CLI::App* deepest = &program;
  while (!deepest->get_subcommands().empty()) deepest = deepest->get_subcommands().front();
  std::vector<std::string> known;
  for (const CLI::App* command : deepest->get_subcommands({})) known.push_back(command->get_name());
  const std::vector<std::string> unused = program.remaining(/*recurse=*/true);
  if (known.empty() || unused.empty() || unused.front().starts_with('-')) return;
  throw UsageError(
      fmt::format("unknown command '{}'{}", unused.front(), suggestion(unused.front(), known)));
}

}  // namespace

CommandLine CommandLine::subcommand(const std::string& name, const std::string& about) {
  app_->require_subcommand(1);
  return CommandLine(*app_->add_subcommand(name, about)->require_subcommand(0, 0)->fallthrough());
}

CommandLine& CommandLine::flag(const std::string& name, bool& value, const std::string& about) {
  app_->add_flag(name, value, about);
  return *this;
}

CommandLine& CommandLine::text(const std::string& name, std::string& value,
                               const std::string& about, Need need) {
  // An unset shell variable must not pass for a flag that was left out.
  const auto not_empty = [](const std::string& given) {
    return given.empty() ? "it is empty" : "";
  };
  app_->add_option(name, value, about)
      ->required(need == Need::required)
      ->capture_default_str()
      ->check(not_empty);
  return *this;
}

CommandLine& CommandLine::texts(const std::string& name, std::vector<std::string>& values,
                                const std::string& about) {
  app_->add_option(name, values, about)->allow_extra_args(false);
  return *this;
}

CommandLine& CommandLine::number(const std::string& name, std::int64_t& value, std::int64_t least,
                                 std::int64_t most, const std::string& about, Need need) {
  // CLI11's own conversion reads 010 as octal.
  const auto read = [name, &value, least, most](const std::string& text) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || stop != end || value < least || value > most) {
      throw CLI::ValidationError(
          name, fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
    }
  };
  CLI::Option* option = app_->add_option_function<std::string>(name, read, about);
  option->type_name("N")->required(need == Need::required);
  if (need == Need::optional && value >= least) option->default_str(std::to_string(value));
  return *this;
}

std::vector<std::string> CommandLine::names() const {
  std::vector<std::string> all;
  for (const CLI::Option* option : app_->get_options())
    if (option != app_->get_help_ptr()) all.push_back(option->get_name());
  return all;
}

bool CommandLine::has(const std::string& name) const {
  return app_->count(name) > 0;
}

namespace {

std::string truth_of(const std::string& value) {
  const std::string word = absl::AsciiStrToLower(value);
  if (word == "true" || word == "yes" || word == "on" || word == "1") return "true";
  if (word == "false" || word == "no" || word == "off" || word == "0") return "false";
  throw std::invalid_argument("it must be true or false");
}

}  // namespace

void CommandLine::give(const std::string& name, const std::string& value) {
  CLI::Option* option = app_->get_option(name);
  try {
    option->add_result(option->get_expected_min() == 0 ? truth_of(value) : value)->run_callback();
  } catch (const CLI::Error& error) {
    const std::string text = error.what();
    throw std::invalid_argument(text.starts_with(name + ": ") ? text.substr(name.size() + 2)
                                                              : text);
  }
}

void CommandLine::runs(std::function<int()> body) {
  app_->callback([body = std::move(body)] { throw Finished{body()}; });
}

std::string given_or_variable(const std::string& given, const std::string& variable) {
  const char* value = std::getenv(variable.c_str());
  if (!given.empty() || !value) return given;
  if (*value == '\0') throw UsageError(variable + ": it is empty");
  return value;
}

std::string program_version() {
  return YONDER_VERSION;
}

int run_command_line(int argc, char** argv, const std::function<void(CommandLine)>& declare) {
  try {
    CLI::App app("Yonder, an authoritative MMO world server", "yonder");
    app.set_version_flag("--version", "yonder " YONDER_VERSION);
    declare(CommandLine(app));
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() != 0) refuse_unknown_command(app);
      return app.exit(error) == 0 ? exit_ok : exit_usage;
    }
    return exit_usage;
  } catch (const Finished& finished) {
    return finished.status;
  } catch (const UsageError& error) {
    fmt::print(stderr, "yonder: {}\n", error.what());
    return exit_usage;
  } catch (const std::exception& error) {
    fmt::print(stderr, "yonder: {}\n", error.what());
    return exit_failed;
  }
}

}  // namespace yonder::cli
