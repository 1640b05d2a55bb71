#include "tools/cli/ctl.h"

#include "tools/cli/commands.h"
#include "tools/cli/ctl_families.h"

namespace yonder::cli {
namespace ctl {

Format Options::format() const {
  if (json) return Format::json;
  return csv ? Format::csv : Format::text;
}

Commands::Commands(CommandLine program)
    : options_(std::make_shared<Options>()),
      ctl_(program.subcommand("ctl", "Inspect or change a running world")) {
  Access& access = options_->access;
  ctl_.text("--admin", access.admin,
            "The server's admin address [$YONDER_ADMIN, or 127.0.0.1:7401]")
      .text("--token-file", access.token_file,
            "A file with an admin token [$YONDER_TOKEN, the token itself]");
  add_client_flags(ctl_, access.client);
  ctl_.number("--timeout", options_->timeout_s, 1, 86'400,
              "Seconds to wait for the answer [120], or to follow a stream [no end]")
      .flag("--json", options_->json, "Print one JSON object, or one for each line of a stream")
      .flag("--csv", options_->csv, "Print tables as CSV, and all else on stderr");
}

CommandLine Commands::add(const std::string& name, const std::string& about,
                          std::function<Report(const Options&)> command) {
  CommandLine line = ctl_.subcommand(name, about);
  line.runs([options = options_, command = std::move(command)] {
    try {
      if (options->json && options->csv) throw UsageError("give --json or --csv, not both");
      const Report report = command(*options);
      print(report, options->format());
      return report.status;
    } catch (const std::exception& error) {
      print({.json = {{"error", error.what()}}}, options->format());
      throw;
    }
  });
  return line;
}

}  // namespace ctl

void add_ctl(CommandLine program) {
  ctl::Commands commands(program);
  ctl::add_cluster_commands(commands);
  ctl::add_content_commands(commands);
  ctl::add_debug_commands(commands);

  ctl::add_inspect_commands(commands);
  ctl::add_entity_commands(commands);
  ctl::add_brain_commands(commands);
  ctl::add_tactics_commands(commands);
  ctl::add_watch_commands(commands);
  ctl::add_history_commands(commands);

  ctl::add_role_commands(commands);
  ctl::add_day_commands(commands);
  ctl::add_society_commands(commands);
  ctl::add_editor_commands(commands);
  ctl::add_quest_commands(commands);
  ctl::add_order_commands(commands);
  ctl::add_scenario_commands(commands);
  ctl::add_item_commands(commands);
  ctl::add_world_commands(commands);
  ctl::add_player_commands(commands);
  ctl::add_login_commands(commands);
  ctl::add_audit_log_commands(commands);
}

}  // namespace yonder::cli
