#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <google/protobuf/util/json_util.h>
#include <nlohmann/json.hpp>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <limits>
#include <memory>
#include <stdexcept>

#include "server/security/tokens.h"
#include "tools/bots/swarm.h"
#include "tools/cli/address_flag.h"
#include "tools/cli/client_flags.h"
#include "tools/cli/commands.h"
#include "tools/cli/open_files.h"

namespace yonder::cli {
namespace {

struct BotsFlags {
  std::string game;
  std::int64_t count = 10;
  std::int64_t seconds = 60;
  std::int64_t seed = 1;
  std::int64_t connections = 0;
  bool every_turn = false;
  bool json = false;
  bool cross = false;
  std::string receipts;
  ClientFlags client;
  std::string audience;
  std::string issuer;
};

// A token is checked as its stream opens, and each stream gets a new one.
constexpr std::chrono::minutes token_lasts{10};

std::atomic<bool>& stop_asked() {
  static std::atomic<bool> asked = false;
  return asked;
}

// A second signal ends the program at once.
void stop_on_signals() {
  for (const int number : {SIGTERM, SIGINT}) {
    std::signal(number, [](int taken) {
      stop_asked() = true;
      std::signal(taken, SIG_DFL);
    });
  }
}

void print_json(const BotsFlags& options, const bots::Tally& tally) {
  const auto& [answers, gates] = tally.timings;
  const nlohmann::ordered_json report{{"connected", tally.connected},
                                      {"failed", options.count - tally.connected},
                                      {"dropped", tally.dropped},
                                      {"resumed", tally.resumed},
                                      {"reloads", tally.reloads},
                                      {"commands_resent", tally.commands_resent},
                                      {"receipts_repeated", tally.receipts_repeated},
                                      {"receipts_missed", tally.receipts_missed},
                                      {"receipts_doubled", tally.receipts_doubled},
                                      {"queued", tally.queued},
                                      {"queued_ms", tally.time_queued.count()},
                                      {"longest_stall_ms", tally.longest_stall.count()},
                                      {"kills", tally.kills},
                                      {"deaths", tally.deaths},
                                      {"handoffs", tally.handoffs},
                                      {"created", tally.created},
                                      {"experience", tally.experience},
                                      {"parties", tally.parties},
                                      {"commands", answers.size()},
                                      {"updates", tally.flow.updates},
                                      {"latency_ms_p50", bots::percentile_ms(answers, 0.5)},
                                      {"latency_ms_p99", bots::percentile_ms(answers, 0.99)},
                                      {"gates_timed", gates.size()},
                                      {"gate_ms_p50", bots::percentile_ms(gates, 0.5)},
                                      {"gate_ms_p99", bots::percentile_ms(gates, 0.99)},
                                      {"accepted", tally.accepted},
                                      {"items_moved", tally.items_moved},
                                      {"heard", tally.heard},
                                      {"refusals", tally.refusals}};
  fmt::print("{}\n", report.dump());
}

void print_counts(std::string_view heading, const bots::Counts& counts) {
  for (const auto& [what, count] : counts) fmt::print("{:<10} {} {}\n", heading, count, what);
}

void print_times(std::string_view heading, const client::Durations& times) {
  fmt::print("{:<10} {:.1f} ms at the median, {:.1f} ms at p99\n", heading,
             bots::percentile_ms(times, 0.5), bots::percentile_ms(times, 0.99));
}

void print_text(const BotsFlags& options, const bots::Tally& tally) {
  fmt::print("connected  {} of {}\ndropped    {}\n", tally.connected, options.count, tally.dropped);
  fmt::print("kills      {}\ndeaths     {}\nhandoffs   {}\n", tally.kills, tally.deaths,
             tally.handoffs);
  fmt::print("created    {}\nexperience {}\nparties    {}\n", tally.created, tally.experience,
             tally.parties);
  fmt::print("updates    {}\ncommands   {}\n", tally.flow.updates, tally.timings.answers.size());
  print_times("latency", tally.timings.answers);
  print_times("gates", tally.timings.gates);
  fmt::print("resumed    {}, with {} commands sent again\n", tally.resumed, tally.commands_resent);
  fmt::print("reloads    {} seen\n", tally.reloads);
  fmt::print("receipts   {} missed, {} doubled, {} repeats dropped\n", tally.receipts_missed,
             tally.receipts_doubled, tally.receipts_repeated);
  fmt::print("queued     {} times, for {} ms in all\n", tally.queued, tally.time_queued.count());
  fmt::print("stalled    {} ms at the longest\n", tally.longest_stall.count());
  print_counts("accepted", tally.accepted);
  print_counts("moved", tally.items_moved);
  print_counts("heard", tally.heard);
  print_counts("refused", tally.refusals);
}

std::string line_of(const v1::Welcome& welcome, const v1::Receipt& receipt) {
  google::protobuf::util::JsonPrintOptions style;
  style.preserve_proto_field_names = true;
  std::string json;
  if (!google::protobuf::util::MessageToJsonString(receipt, &json, style).ok())
    throw std::runtime_error("a receipt cannot be written as JSON");
  return nlohmann::ordered_json{{"character_id", std::to_string(welcome.character_id())},
                                {"character", welcome.character_name()},
                                {"receipt", nlohmann::ordered_json::parse(json)}}
      .dump();
}

bots::SwarmPlan plan_of(const BotsFlags& options) {
  constexpr int most = client::SharedChannels::most_clients;
  if (options.connections > 0 && options.count > options.connections * most)
    throw UsageError(
        fmt::format("a connection carries {} bots, so --connections must be {} or more", most,
                    (options.count + most - 1) / most));
  bots::SwarmPlan plan{.count = options.count,
                       .length = std::chrono::seconds(options.seconds),
                       .seed = static_cast<std::uint64_t>(options.seed),
                       .cross_gates = options.cross,
                       .connections = options.connections,
                       .every_turn = options.every_turn,
                       .tls = tls_of(options.client, security::Port::game),
                       .stop = &stop_asked()};
  plan.gateways = absl::StrSplit(options.game, ',');
  for (std::string& gateway : plan.gateways) {
    gateway = options.game.empty()
                  ? server_address("--game", "", "YONDER_GAME", EdgeAddresses{}.game)
                  : to_string(address_flag("--game", gateway));
  }
  if (const std::string folder = keys_folder_of(options.client); !folder.empty()) {
    security::Claims claims{.audience = given_or_variable(options.audience, "YONDER_AUDIENCE"),
                            .issuer = given_or_variable(options.issuer, "YONDER_ISSUER")};
    if (claims.audience.empty()) claims.audience = security::default_audience;
    plan.token_for = [claims, key = read_signing_key(folder, security::Purpose::player)](
                         const std::string& account) {
      return sign_token(key, {account, claims.audience, claims.issuer},
                        std::chrono::system_clock::now() + token_lasts);
    };
  }
  return plan;
}

int run(const BotsFlags& options) {
  bots::SwarmPlan plan = plan_of(options);
  std::ofstream receipts;
  if (!options.receipts.empty()) {
    receipts.open(options.receipts);
    if (!receipts)
      throw std::runtime_error("cannot write " + options.receipts + ": " + std::strerror(errno));
    plan.on_receipt = [&](const v1::Welcome& welcome, const v1::Receipt& receipt) {
      receipts << line_of(welcome, receipt) << '\n' << std::flush;
    };
  }
  allow_open_files();
  stop_on_signals();
  fmt::print(stderr, "{} bots play on {} for {} s\n", options.count, fmt::join(plan.gateways, ", "),
             options.seconds);
  const bots::Tally tally = bots::run_swarm(plan);
  options.json ? print_json(options, tally) : print_text(options, tally);
  for (const auto& [why, count] : tally.failures)
    fmt::print(stderr, "yonder: {} of the bots failed: {}\n", count, why);
  if (!receipts) throw std::runtime_error("not every receipt was written to " + options.receipts);
  const bool faultless = tally.connected == options.count && tally.dropped == 0 &&
                         tally.receipts_missed == 0 && tally.receipts_doubled == 0;
  return faultless ? exit_ok : exit_failed;
}

}  // namespace

void add_bots(CommandLine program) {
  const auto options = std::make_shared<BotsFlags>();
  CommandLine command = program.subcommand("bots", "Play as many real clients at once");
  add_client_flags(command, options->client);
  command
      .text("--game", options->game,
            "The gateways' game addresses, with commas between [$YONDER_GAME, or 127.0.0.1:7400]")
      .number("--count", options->count, 1, 10'000, "How many bots")
      .number("--seconds", options->seconds, 1, 86'400, "How long they play, once all have joined")
      .number("--seed", options->seed, 0, std::numeric_limits<std::int64_t>::max(),
              "Chooses their names and their whims")
      .text("--audience", options->audience, "Of their tokens [$YONDER_AUDIENCE, or yonder]")
      .text("--issuer", options->issuer, "Of their tokens [$YONDER_ISSUER]")
      .number("--connections", options->connections, 0, 10'000,
              "How many they share to each gateway; with 0, each has its own")
      .flag("--every-turn", options->every_turn, "Give a command ten times a second, new or not")
      .flag("--cross", options->cross, "Cross gates, and do nothing else")
      .text("--receipts", options->receipts, "Write their receipts to this file, as JSON lines")
      .flag("--json", options->json, "Print one JSON object")
      .runs([options] { return run(*options); });
}

}  // namespace yonder::cli
