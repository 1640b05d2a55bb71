#include "tools/cli/ctl.h"

#include <fmt/format.h>

#include <functional>
#include <limits>
#include <memory>

#include "sim/core/time.h"
#include "tools/cli/commands.h"
#include "tools/cli/ctl_cluster.h"

namespace yonder::cli {
namespace ctl {
namespace {

Report roles(const Options& options) {
  v1::ListRolesRequest request;
  request.set_role(plain("--role", options.role));
  const v1::ListRolesResponse response = call(options, &Stub::ListRoles, request);
  Json list = Json::array();
  Table table{{"ROLE", "HOLDER", "NAME"}};
  for (const v1::Role& role : response.roles()) {
    Json ids = Json::array();
    Json names = Json::array();
    for (const v1::Holder& holder : role.holders()) {
      ids.push_back(id_json(holder.id()));
      names.push_back(holder.name());
      table.push_back({role.name(), std::to_string(holder.id()), holder.name()});
    }
    Json vacant = Json::array();
    for (const v1::Vacancy& vacancy : role.vacancies()) {
      const std::string& successor = vacancy.successor().name();
      vacant.push_back({{"post", id_json(vacancy.post_id())},
                        {"since_ms", vacancy.since_ms()},
                        {"predecessor_name", vacancy.predecessor_name()},
                        {"successor", id_json(vacancy.successor().id())}});
      table.push_back({role.name(), "-",
                       fmt::format("(vacant since {}{})", to_string(GameTime{vacancy.since_ms()}),
                                   successor.empty() ? "" : "; " + successor + " is on the way")});
    }
    if (ids.empty() && vacant.empty()) table.push_back({role.name(), "-", "(nobody)"});
    list.push_back({{"role", role.name()},
                    {"holders", ids},
                    {"holder_names", names},
                    {"vacancies", role.vacancies_size()},
                    {"vacant", vacant}});
  }
  return {{{"roles", list}}, format_table(table)};
}

Report kill_victim(const Options& options) {
  v1::KillRequest request;
  request.set_victim_id(options.id);
  request.set_cause(plain("--cause", options.cause));
  const v1::KillResponse response = call(options, &Stub::Kill, request);
  return {{{"victim", id_json(request.victim_id())},
           {"death", id_json(response.death_id())},
           {"time_ms", response.time_ms()}},
          fmt::format("{} died on {}; the ledger's row is {}\n", request.victim_id(),
                      calendar_text(response.time_ms()), response.death_id())};
}

Report taken_at(std::int64_t time_ms) {
  return {{{"time_ms", time_ms}}, fmt::format("done on {}\n", calendar_text(time_ms))};
}

Report interrupt(const Options& options) {
  v1::InterruptRequest request;
  request.set_subject_id(options.id);
  request.set_graph(plain("the graph", options.graph));
  for (const std::string& pair : options.arguments) {
    const std::size_t equals = plain("--with", pair).find('=');
    if (equals == std::string::npos)
      throw UsageError("--with takes NAME=VALUE, not '" + pair + "'");
    v1::Argument& argument = *request.add_arguments();
    argument.set_name(pair.substr(0, equals));
    argument.set_value(pair.substr(equals + 1));
  }
  return taken_at(call(options, &Stub::Interrupt, request).time_ms());
}

Report send_signal(const Options& options) {
  v1::SignalRequest request;
  request.set_subject_id(options.id);
  request.set_signal(plain("the signal", options.signal));
  return taken_at(call(options, &Stub::Signal, request).time_ms());
}

Report audit(const Options& options) {
  const v1::AuditResponse response = call(options, &Stub::Audit);
  const std::vector violations(response.violations().begin(), response.violations().end());
  const Json json{{"violations", violations}};
  if (violations.empty()) return {json, "no violations\n"};
  return {json, fmt::format("{}\n", fmt::join(violations, "\n")), exit_failed};
}

int run(const Options& options, const std::function<Report(const Options&)>& command) {
  const auto line_of = [](const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
  };
  try {
    const Report report = command(options);
    fmt::print("{}", options.json ? line_of(report.json) : report.text);
    return report.status;
  } catch (const std::exception& error) {
    if (options.json) fmt::print("{}", line_of({{"error", error.what()}}));
    throw;
  }
}

void add_cluster_commands(CommandLine command_line, const std::shared_ptr<Options>& options) {
  const auto flags = std::make_shared<ClusterFlags>();
  const auto add = [&](const std::string& name, const std::string& about, auto* command) {
    CommandLine line = command_line.subcommand(name, about);
    line.runs([options, flags, command] {
      return run(*options, [&](const Options& given) { return command(given, *flags); });
    });
    return line;
  };
  const auto sector = [&](CommandLine line) {
    return line.text("sector", flags->sector, "A name from `ctl sectors`", Need::required);
  };
  const auto shard = [&](CommandLine line) {
    return line.text("shard", flags->shard, "A name from `ctl shards`", Need::required);
  };
  const auto waiting = [&](CommandLine line) {
    line.number("--wait", flags->wait_s, 0, 3600, "Seconds to wait for players' fights to end");
  };
  add("shards", "List the shards, and what each carries", shards);
  add("sectors", "List the sectors, and who holds each", sectors);
  waiting(shard(sector(add("move", "Move a sector, and return once it runs there", move_sector))));
  shard(sector(add("pin", "Move a sector to a shard, and keep it there", pin)));
  sector(add("unpin", "Let a sector be moved for balance again", unpin));
  waiting(shard(add("drain", "Empty a shard, and return once its sectors run elsewhere", drain)));
  shard(add("undrain", "Let a shard take sectors again", undrain));
  sector(add("lift-quarantine", "Let shards take a quarantined sector again", lift_quarantine));
}

}  // namespace
}  // namespace ctl

void add_ctl(CommandLine program) {
  using namespace ctl;
  constexpr std::int64_t largest_id = std::numeric_limits<std::int64_t>::max();
  const auto options = std::make_shared<Options>();
  CommandLine command_line = program.subcommand("ctl", "Inspect or change a running world");
  add_access_flags(command_line, options->access);
  command_line.number("--timeout", options->timeout_s, 1, 86'400, "Seconds to wait for the answer")
      .flag("--json", options->json, "Print one JSON object");
  const auto add = [&](const std::string& name, const std::string& about, auto* command) {
    CommandLine line = command_line.subcommand(name, about);
    line.runs([options, command] { return run(*options, command); });
    return line;
  };
  add_cluster_commands(command_line, options);
  const auto paged = [&](CommandLine line) {
    return line.number("--limit", options->limit, 1, 1000, "Rows on a page")
        .text("--page", options->page, "The token that the page before ended with");
  };
  DeathFlags& only = options->deaths;
  paged(add("deaths", "List the ledger of deaths, newest first", deaths))
      .number("--victim", options->id, 1, largest_id, "Only the deaths of this id")
      .number("--killer", only.killer, 1, largest_id, "Only those killed by this id")
      .text("--name", only.name, "Only victims of this name")
      .text("--killer-name", only.killer_name, "Only killers of this name; a monster's is its kind")
      .text("--sort", only.sort, "Only a player, a person or a monster")
      .text("--kind", only.kind, "Only victims of this kind")
      .text("--role", options->role, "Only holders of this role")
      .text("--map", only.map, "Only on this map")
      .text("--place", only.place, "Only in this place")
      .text("--cause", options->cause, "Only with this cause")
      .flag("--near", only.near, "Only in near cells")
      .flag("--far", only.far, "Only in far cells")
      .text("--since", only.since, "From this time on: a day, as 12, or '12 08:30'")
      .text("--before", only.before, "Before this time");
  paged(add("successions", "List the takeovers of posts, newest first", successions))
      .text("--role", options->role, "Only of this role")
      .text("--step", options->step, "Only by this step of a chain")
      .number("--person", options->id, 1, largest_id, "Only from or to this id");
  add("events", "List the world's events, and when each comes next", events);
  add("start-event", "Begin an event, and return once that is committed", start_event)
      .text("event", options->event, "One of the world's events", Need::required);
  add("roles", "List the roles and their holders", roles)
      .text("--role", options->role, "Only this role");
  add("kill", "Kill someone, and return once the death is committed", kill_victim)
      .number("id", options->id, 1, largest_id, "A player, person or monster", Need::required)
      .text("--cause", options->cause, "What the ledger will say", Need::required);
  add("interrupt", "Run a graph in someone's brain, until it ends", interrupt)
      .number("id", options->id, 1, largest_id, "A person or monster that is near", Need::required)
      .text("graph", options->graph, "One of the world's graphs", Need::required)
      .texts("--with", options->arguments, "NAME=VALUE for one of its parameters; may be repeated");
  add("signal", "Send a signal to someone's brain", send_signal)
      .number("id", options->id, 1, largest_id, "A person or monster that is near", Need::required)
      .text("signal", options->signal, "One that their graph listens for", Need::required);
  add("scenarios", "List what each scenario has done, and what held it back", scenarios)
      .text("--scenario", options->scenario, "Only this scenario");
  const auto of_carrier = [&](CommandLine line) {
    line.number("id", options->id, 1, largest_id, "A person or monster", Need::required)
        .text("scenario", options->scenario, "One of the world's scenarios", Need::required);
  };
  of_carrier(add("attach", "Give someone a scenario", attach));
  of_carrier(add("detach", "Take a scenario from someone", detach));
  const auto of_holder = [&](CommandLine line) {
    return line.number("id", options->id, 1, largest_id, "A player, person or container")
        .text("--player", options->player, "A character's name, in place of the id");
  };
  of_holder(add("items", "List what someone or something holds", belongings));
  paged(of_holder(add("transfers", "List a holder's item history, newest first", transfers)))
      .text("--item", options->item, "Only this item");
  add("totals", "Sum each item by its sources and sinks", totals)
      .text("--item", options->item, "Only this item");
  add("audit", "Check the stored world's invariants", audit);
}

}  // namespace yonder::cli
