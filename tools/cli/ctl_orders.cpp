// The commands of `yonder ctl` that act on one creature.
#include <fmt/core.h>

#include "tools/cli/ctl.h"
#include "tools/cli/ctl_families.h"
#include "yonder/v1/admin_service.grpc.pb.h"

namespace yonder::cli::ctl {
namespace {

using Stub = v1::AdminService::Stub;

struct OrderFlags {
  Subject subject;
  std::string cause;
  std::string graph;
  std::vector<std::string> arguments;
  std::string signal;
};

Report kill_victim(const Options& options, const OrderFlags& flags) {
  v1::KillRequest request;
  request.set_victim_id(id_of(options, flags.subject));
  request.set_cause(plain("--cause", flags.cause));
  const v1::KillResponse response = call(options, &Stub::Kill, request);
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
    const std::size_t equals = plain("--with", pair).find('=');
    if (equals == std::string::npos)
      throw UsageError("--with takes NAME=VALUE, not '" + pair + "'");
    v1::Argument& argument = *request.add_arguments();
    argument.set_name(pair.substr(0, equals));
    argument.set_value(pair.substr(equals + 1));
  }
  return done_at(call(options, &Stub::Interrupt, request).time_ms());
}

Report send_signal(const Options& options, const OrderFlags& flags) {
  v1::SignalRequest request;
  request.set_subject_id(flags.subject.id);
  request.set_signal(plain("the signal", flags.signal));
  return done_at(call(options, &Stub::Signal, request).time_ms());
}

}  // namespace

void add_order_commands(Commands& commands) {
  Family<OrderFlags> family(commands);
  OrderFlags& flags = family.flags();
  add_subject_flags(
      family.add("kill", "Kill someone, and return once the death is committed", kill_victim),
      flags.subject, "A player, person or monster")
      .text("--cause", flags.cause, "What the ledger will say", Need::required);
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
