// Measures what clients that flood, or never read, cost the others on a server of its own. It is no
// test, since its figures depend on the machine; docs/protocol.md has the method.
#include <fmt/core.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <list>
#include <stop_token>
#include <thread>

#include "tests/live/background_bots.h"
#include "tests/live/served.h"
#include "yonder/v1/game_service.grpc.pb.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;

constexpr int bot_count = 50;
constexpr int of_each_habit = 10;
constexpr double most_slowing = 1.25;
constexpr double most_growth = 1.05;

enum class Habit : std::uint8_t { commands, large_messages, joins, never_reads };
constexpr std::array habits{Habit::commands, Habit::large_messages, Habit::joins,
                            Habit::never_reads};

struct Efforts {
  std::atomic<std::int64_t> streams = 0;
  std::atomic<std::int64_t> messages = 0;
};

// A client on a connection and an account of its own. It joins again whenever its stream ends.
class Nuisance {
 public:
  Nuisance(const std::string& address, std::string name, Habit habit, Efforts& efforts)
      : stub_(v1::GameService::NewStub(channel_to(address, habit))),
        name_(std::move(name)),
        habit_(habit),
        efforts_(efforts),
        thread_([this](const std::stop_token& stop) {
          while (!stop.stop_requested()) play(stop);
        }) {}

 private:
  using Stream = grpc::ClientReaderWriter<v1::PlayRequest, v1::PlayResponse>;

  static std::shared_ptr<grpc::ChannelInterface> channel_to(const std::string& address,
                                                            Habit habit) {
    if (habit != Habit::never_reads) return client::open_channel(address);
    // So small a window that the server feels it at once.
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
    arguments.SetInt(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 1024);
    return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
  }

  void play(const std::stop_token& stop) {
    grpc::ClientContext context;
    client::present_token(name_, context);
    const std::stop_callback cancel(stop, [&] { context.TryCancel(); });
    const std::unique_ptr<Stream> stream = stub_->Play(&context);
    ++efforts_.streams;
    v1::PlayRequest request;
    request.mutable_join()->set_name(name_);
    v1::PlayResponse response;
    if (stream->Write(request) && stream->Read(&response) && habit_ != Habit::joins) flood(*stream);
    context.TryCancel();
    static_cast<void>(stream->Finish());
  }

  void flood(Stream& stream) {
    const std::jthread reader([&] {
      for (v1::PlayResponse response; habit_ != Habit::never_reads && stream.Read(&response);) {
      }
    });
    v1::PlayRequest request;
    v1::Command& command = *request.mutable_command();
    command = habit_ == Habit::large_messages
                  ? client::chat(v1::CHANNEL_SAY, std::string(200'000, 'a'))
                  : client::steer({1, 0, 1});
    for (command.set_sequence(1); stream.Write(request);
         command.set_sequence(command.sequence() + 1))
      ++efforts_.messages;
  }

  std::unique_ptr<v1::GameService::Stub> stub_;
  std::string name_;
  Habit habit_;
  Efforts& efforts_;
  std::jthread thread_;
};

double resident_mib(const Served& server) {
  std::ifstream status(fmt::format("/proc/{}/status", server.process.pid()));
  for (std::string line; std::getline(status, line);)
    if (line.starts_with("VmRSS:")) return std::stod(line.substr(line.find(':') + 1)) / 1024;
  throw std::runtime_error("the server has gone");
}

// Of all its threads so far.
double computed_seconds(const Served& server) {
  clockid_t clock = 0;
  timespec time{};
  insist(clock_getcpuclockid(server.process.pid(), &clock) == 0 && clock_gettime(clock, &time) == 0,
         "the server has gone");
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

struct Round {
  double p99_ms = 0;
  double halfway_mib = 0;
  double last_mib = 0;
  bool all_played = false;
};

Round play(const Served& server, std::string_view company, std::chrono::seconds length) {
  BackgroundBots swarm({.gateways = {server.game}, .count = bot_count});
  Round round;
  const double computed_before = computed_seconds(server);
  for (double* resident : {&round.halfway_mib, &round.last_mib}) {
    std::this_thread::sleep_for(length / 2);
    *resident = resident_mib(server);
  }
  const double cores =
      (computed_seconds(server) - computed_before) / static_cast<double>(length.count());
  const bots::Tally tally = swarm.leave();
  const client::Durations& answers = tally.timings.answers;
  round.p99_ms = bots::percentile_ms(answers, 0.99);
  round.all_played = tally.connected == bot_count && tally.dropped == 0 && tally.resumed == 0;
  fmt::print(
      "{} bots {}: {} answers, median {:.1f} ms, p99 {:.1f} ms; the server uses {:.2f} cores, and "
      "has {:.1f} MiB halfway and {:.1f} MiB at the end\n",
      tally.connected, company, answers.size(), bots::percentile_ms(answers, 0.5), round.p99_ms,
      cores, round.halfway_mib, round.last_mib);
  return round;
}

int run(std::chrono::seconds length) {
  const ScratchDir data;
  Served server({"--data", (data.path() / "data").string()});
  const Round alone = play(server.when_ready(), "alone", length);

  Efforts efforts;
  std::list<Nuisance> nuisances;
  for (const Habit habit : habits)
    for (int count = 0; count < of_each_habit; ++count)
      nuisances.emplace_back(server.game, fmt::format("pest-{}", nuisances.size()), habit, efforts);
  const Round beset = play(server, fmt::format("and {} nuisances", nuisances.size()), length);
  nuisances.clear();
  fmt::print("the nuisances opened {} streams and wrote {} commands\n", efforts.streams.load(),
             efforts.messages.load());

  const auto report = [](std::string_view what, double ratio, double most) {
    fmt::print("{}: {:.2f} times; target {:.2f}: {}\n", what, ratio, most,
               ratio <= most ? "met" : "MISSED");
    return ratio <= most;
  };
  insist(alone.all_played && beset.all_played, "a bot did not join, or lost its stream");
  const bool quick = report("p99 with them", beset.p99_ms / alone.p99_ms, most_slowing);
  const bool flat = report("memory over the second half with them",
                           beset.last_mib / beset.halfway_mib, most_growth);
  return quick && flat ? 0 : 1;
}

}  // namespace
}  // namespace yonder::test

int main(int argc, char** argv) {
  try {
    return yonder::test::run(std::chrono::seconds(argc > 1 ? std::stoi(argv[1]) : 90));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "time_floods [SECONDS]: %s\n", error.what());
    return 1;
  }
}
