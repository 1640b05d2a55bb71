// The commands of `yonder ctl` that act on creatures.
#include <fmt/core.h>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "tools/cli/ctl_site.h"
#include "yonder/v1/admin_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using AdminStub = v1::AdminService::Stub;

struct OrderFlags {
  Subject subject;
  std::string cause;
  std::string graph;
  std::vector<std::string> arguments;
  std::string signal;
  std::string kind;
  std::int64_t count = 1;
  SiteFlags site;
};

Report kill_victim(const Options& options, const OrderFlags& flags) {
  v1::KillRequest request;
  request.set_victim_id(id_of(options, flags.subject));
  request.set_cause(plain("--cause", flags.cause));
  const v1::KillResponse response = call(options, &AdminStub::Kill, request);
  return {{{"victim", id_json(request.victim_id())},
           {"death", id_json(response.death_id())},
           {"time_ms", response.time_ms()}},
          {fmt::format("{} died on {}; the ledger's row is {}", request.victim_id(),
                       calendar_text(response.time_ms()), response.death_id())}};
}

Report interrupt(const Options& options, const OrderFlags& flags) {
  v1::InterruptRequest request;
  request.set_subject_id(flags.subject.id);
  request.set_graph(plain("the graph", flags.graph));
  for (const std::string& pair : flags.arguments) {
    const auto [name, value] = read_pair("--with", "NAME=VALUE", pair);
    v1::Argument& argument = *request.add_arguments();
    argument.set_name(name);
    argument.set_value(value);
  }
  return done_at(call(options, &AdminStub::Interrupt, request).time_ms());
}

Report send_signal(const Options& options, const OrderFlags& flags) {
  v1::SignalRequest request;
  request.set_subject_id(flags.subject.id);
  request.set_signal(plain("the signal", flags.signal));
  return done_at(call(options, &AdminStub::Signal, request).time_ms());
}

Report spawn(const Options& options, const OrderFlags& flags) {
  v1::SpawnRequest request;
  request.set_kind(plain("the kind", flags.kind));
  request.set_count(static_cast<std::int32_t>(flags.count));
  flags.site.fill(request);
  const v1::SpawnResponse response = call(options, &AdminStub::Spawn, request);
  Table table{{"MONSTER", "KIND"}};
  for (const std::uint64_t id : response.monster_ids()) table.push_back({id_text(id), flags.kind});
  return {json_of(response), {table}};
}

Report revive(const Options& options, const OrderFlags& flags) {
  v1::ReviveRequest request;
  request.set_subject_id(id_of(options, flags.subject));
  return done_at(call(options, &AdminStub::Revive, request).time_ms());
}

Report teleport(const Options& options, const OrderFlags& flags) {
  v1::TeleportRequest request;
  flags.site.fill(request);
  request.set_subject_id(id_of(options, flags.subject));
  return done_at(call(options, &AdminStub::Teleport, request).time_ms());
}

}  // namespace

void add_order_commands(Commands& commands) {
  Family<OrderFlags> family(commands);
  OrderFlags& flags = family.flags();
  add_subject_flags(
      family.add("kill", "Kill someone, and return once the death is committed", kill_victim),
      flags.subject, "A player, person or monster")
      .text("--cause", flags.cause, "What the ledger will say", Need::required);
  add_site_flags(family.add("spawn", "Make monsters that have one life each", spawn), flags.site,
                 "Metres about --at to scatter them over")
      .text("kind", flags.kind, "One of the world's kinds", Need::required)
      .number("--count", flags.count, 1, 100, "How many");
  add_subject_flags(family.add("revive", "Bring a dead player or monster back now", revive),
                    flags.subject, "A player, or the monster of a spawn");
  add_subject_flags(
      add_site_flags(family.add("teleport", "Move someone anywhere in the world", teleport),
                     flags.site),
      flags.subject, "A player or person");
  const auto of_brain = [&](CommandLine line) {
    return line.number("id", flags.subject.id, 1, largest_id, "A person or monster that is near",
                       Need::required);
  };
  of_brain(family.add("interrupt", "Run a graph in someone's brain, until it ends", interrupt))
      .text("graph", flags.graph, "One of the world's graphs", Need::required)
      .texts("--with", flags.arguments, "NAME=VALUE for one of its parameters; may be repeated");
  of_brain(family.add("signal", "Send a signal to someone's brain", send_signal))
      .text("signal", flags.signal, "One that their graph listens for", Need::required);
}

}  // namespace yonder::cli::ctl
