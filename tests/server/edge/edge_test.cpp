#include <gmock/gmock.h>
#include <grpcpp/generic/generic_stub.h>

#include <future>
#include <list>

#include "tests/server/edge/live_edge.h"
#include "tests/support/socket.h"
#include "tools/client/channel.h"
#include "tools/client/game_client.h"
#include "yonder/v1/game_service.grpc.pb.h"

namespace yonder::test {
namespace {

using client::GameClient;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

TEST(Addresses, AnAddressReadsBackAsItWasWritten) {
  for (const char* text : {"127.0.0.1:7400", "[::1]:0", "game.example:65535"})
    EXPECT_EQ(to_string(parse_address(text)), text);
  EXPECT_EQ(parse_address("[::1]:9"), (Address{"::1", 9}));
}

TEST(Addresses, AWrongAddressIsExplained) {
  const std::map<std::string, std::string> causes{
      {"7400", "no port"},       {"[::1]", "no port"},      {":7400", "no host"},
      {"::1:7400", "brackets"},  {"a b:1", "its host"},     {"host:", "0 to 65535"},
      {"host:-1", "0 to 65535"}, {"host:1x", "0 to 65535"}, {"host:65536", "0 to 65535"}};
  for (const auto& entry : causes) {
    EXPECT_THAT([&] { parse_address(entry.first); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(entry.second)));
  }
}

TEST(Addresses, OnlyThisMachineIsLoopback) {
  for (const char* host : {"127.0.0.1", "127.9.9.9", "::1", "localhost"})
    EXPECT_TRUE(is_loopback({host})) << host;
  for (const char* host : {"0.0.0.0", "::", "192.0.2.1", "127.0.0.1.example", "localhost.example"})
    EXPECT_FALSE(is_loopback({host})) << host;
}

struct Listeners : LiveEdge {
  std::string http(const std::string& request) const {
    return Socket(edge.addresses().http.port).ask(request + "\r\n\r\n");
  }

  // One message each way, as bytes.
  static std::string call(const std::string& address, const std::string& method,
                          const std::string& request) {
    const grpc::Slice slice(request);
    const grpc::ByteBuffer sent(&slice, 1);
    grpc::ByteBuffer received;
    grpc::ClientContext context;
    std::promise<grpc::Status> status;
    grpc::GenericStub stub(client::open_channel(address));
    stub.UnaryCall(&context, method, {}, &sent, &received,
                   [&](const grpc::Status& it) { status.set_value(it); });
    EXPECT_EQ(status.get_future().get().error_message(), "");
    grpc::Slice whole;
    EXPECT_TRUE(received.DumpToSingleSlice(&whole).ok());
    return {whole.begin(), whole.end()};
  }
};

TEST_F(Listeners, ReadinessDrivesTheProbeAndBothHealthServices) {
  const std::string serving = "\x08\x01";
  const std::string not_serving = "\x08\x02";
  for (const bool ready : {false, true, false}) {
    EXPECT_THAT(http("GET /healthz HTTP/1.1"), StartsWith("HTTP/1.1 200"));
    ready ? edge.turn_ready() : edge.turn_unready("the moon is down");
    EXPECT_THAT(http("GET /readyz?x HTTP/1.1"),
                StartsWith(ready ? "HTTP/1.1 200" : "HTTP/1.1 503"));
    for (const std::string& address : {game(), admin()})
      EXPECT_EQ(call(address, "/grpc.health.v1.Health/Check", ""), ready ? serving : not_serving);
  }
}

TEST_F(Listeners, EachPortListsItsOwnServiceByReflection) {
  const std::string method = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
  const std::string list_services = "\x3a\x01*";
  EXPECT_THAT(call(game(), method, list_services),
              AllOf(HasSubstr("yonder.v1.GameService"), HasSubstr("yonder.v1.CharacterService"),
                    Not(HasSubstr("Admin"))));
  EXPECT_THAT(call(admin(), method, list_services),
              AllOf(HasSubstr("yonder.v1.AdminService"), Not(HasSubstr("Game"))));
}

TEST_F(Listeners, WrongHttpRequestsAreToldWhy) {
  EXPECT_THAT(http("GET /nothing HTTP/1.1\r\nHost: localhost"), StartsWith("HTTP/1.1 404"));
  EXPECT_THAT(http("POST /readyz HTTP/1.1"), StartsWith("HTTP/1.1 405"));
  EXPECT_THAT(http("good morning"), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(http("GET / HTTP/1.1\r\nX: " + std::string(20'000, 'x')), StartsWith("HTTP/1.1 431"));
  EXPECT_THAT(http("HEAD /healthz HTTP/1.1"), testing::EndsWith("\r\n\r\n"));
}

TEST_F(Listeners, IdleConnectionsAreClosedAndShutOutNoProbe) {
  std::list<Socket> idle;
  for (int count = 0; count < 200; ++count) idle.emplace_back(edge.addresses().http.port);
  EXPECT_THAT(http("GET /healthz HTTP/1.1"), StartsWith("HTTP/1.1 200"));
  EXPECT_EQ(idle.back().ask(""), "");
}

TEST_F(Listeners, ATakenPortIsNamed) {
  for (const auto which : {&EdgeAddresses::game, &EdgeAddresses::admin, &EdgeAddresses::http}) {
    EdgeAddresses addresses = free_ports();
    addresses.*which = edge.addresses().*which;
    EXPECT_THAT([&] { another_edge(addresses); },
                ThrowsMessage<std::runtime_error>(
                    HasSubstr(to_string(addresses.*which) + ": the port is already in use")));
  }
}

struct Game : LiveEdge {
  // Plays the sector's part, for the login that was mailed last.
  void accept_login(RecordId player, std::int64_t login, std::int64_t logins_so_far) {
    ASSERT_TRUE(eventually([&] {
      return postgres.value("SELECT count(*) FROM mail WHERE kind = 'login'") ==
             std::to_string(logins_so_far);
    }));
    const std::string ticket =
        postgres.value("SELECT body ->> 'ticket' FROM mail ORDER BY id DESC");
    PlayerRecord record{.id = player, .kind = world->players.kind, .login = login};
    record.ticket = std::stoull(ticket);
    gateway.confirm({.logins = {{player, record.ticket, login}}, .characters = {record}});
    sector.place(player, {street, {}}).login = login;
    gateway.publish(sector.step());
  }

  std::unique_ptr<GameClient> join(std::int64_t login = 1) {
    auto client = std::make_unique<GameClient>(game(), "Ada");
    accept_login(ada, login, login);
    EXPECT_TRUE(client->wait_until(&client::Picture::in_sector));
    return client;
  }

  static v1::Command padded(std::size_t bytes) {
    v1::Command command = client::stop();
    v1::Command::GetReflection()->MutableUnknownFields(&command)->AddLengthDelimited(
        999, std::string(bytes, 'x'));
    return command;
  }

  RecordId ada = character("Ada");
  StageSector sector{*world, town};
};

TEST_F(Game, APlayerJoinsSeesActsAndLeaves) {
  const auto client = join();
  EXPECT_EQ(postgres.value("SELECT name || ' ' || sector FROM players"), "Ada town");
  const std::uint64_t sequence = client->send(client::move_to({3, 0, 4}));
  client->leave();
  ASSERT_TRUE(shards.eventually_gets<command::MoveTo>());
  sector.place(ada, {street, {3, 0, 4}}).last_sequence = sequence;
  sector.place(monster(1), {street, {}});
  gateway.publish(sector.step());
  EXPECT_EQ(client->wait_for_end().value().code, grpc::StatusCode::OK);
  EXPECT_EQ(client->picture().position(), Vec3(3, 0, 4));
  EXPECT_EQ(client->picture().entities.size(), 1);
  EXPECT_EQ(client->take_latencies().size(), 1);
  EXPECT_TRUE(shards.eventually_gets<command::Logout>());
}

TEST_F(Game, AStreamThatBreaksLogsNobodyOut) {
  join().reset();
  ASSERT_TRUE(eventually([&] { return shards.followed == 0 && gateway.open_streams() == 0; }));
  // Commands keep their order, so a logout would come before this one.
  const auto again = join(2);
  again->send(client::move_to({3, 0, 4}));
  ASSERT_TRUE(shards.eventually_gets<command::MoveTo>());
  EXPECT_FALSE(shards.got<command::Logout>());
}

TEST_F(Game, AnOversizedCommandIsRefusedAndAHugeOneEndsTheStream) {
  const auto client = join();
  EXPECT_EQ(client->ask(padded(100'000)), v1::REFUSAL_REASON_OVERSIZED);
  EXPECT_EQ(client->ask({}), v1::REFUSAL_REASON_MALFORMED);
  client->send(padded(1'000'000));
  EXPECT_EQ(client->wait_for_end().value().code, grpc::StatusCode::RESOURCE_EXHAUSTED);
}

TEST_F(Game, EachEndingHasItsStatus) {
  EXPECT_EQ(GameClient(game(), " Ada").wait_for_end().value().code,
            grpc::StatusCode::INVALID_ARGUMENT);
  const auto earlier = join(1);
  const auto later = join(2);
  EXPECT_EQ(earlier->wait_for_end().value().code, grpc::StatusCode::ABORTED);
  EXPECT_EQ(postgres.value("SELECT count(*) FROM players"), "1");

  postgres.stop();
  EXPECT_THAT(GameClient(game(), "Bo").wait_for_end().value().explanation,
              HasSubstr("the database is away"));
  stop_serving();
  EXPECT_EQ(later->wait_for_end().value().code, grpc::StatusCode::UNAVAILABLE);
  EXPECT_EQ(later->wait_for_end().value().explanation, "the server is stopping");
}

TEST_F(Game, AClientThatNeverReadsHoldsUpNeitherOthersNorTheStop) {
  const auto reader = join();
  const auto stub = v1::GameService::NewStub(client::open_channel(game()));
  grpc::ClientContext context;
  const auto deaf = stub->Play(&context);
  v1::PlayRequest request;
  request.mutable_join()->set_name("Bo");
  deaf->Write(request);
  accept_login(character("Bo"), 1, /*logins_so_far=*/2);

  // Far more than the flow-control window takes.
  constexpr int frames = 100;
  for (int frame = 1; frame <= frames; ++frame) {
    sector.next.lines.push_back(
        {.player = character("Bo"), .line = {0}, .text = std::string(200'000, 'x')});
    sector.bodies[ada].appearance.health = frame;
    gateway.publish(sector.step());
    ASSERT_TRUE(reader->wait_until(
        [&](const client::Picture& picture) { return picture.own.condition().health() == frame; }));
  }
  stop_serving();
  int lines = 0;
  for (v1::PlayResponse response; deaf->Read(&response);) lines += response.update().lines_size();
  EXPECT_LT(lines, frames);
  EXPECT_FALSE(deaf->Finish().ok());
}

TEST_F(Game, TheEdgeStopsEvenWhenTheRuntimeHasStoppedFirst) {
  const auto client = join();
  runtime.stop();
  stop_serving();
  EXPECT_NE(client->wait_for_end().value().code, grpc::StatusCode::OK);
}

TEST_F(Game, BotsFailWhenTheyCannotJoin) {
  const Finished bots = run_yonder({"bots", "--game", admin(), "--count", "2", "--json"});
  EXPECT_EQ(bots.status, 1);
  EXPECT_THAT(bots.out, StartsWith(R"({"connected":0,"failed":2,"dropped":0,)"));
  EXPECT_EQ(run_yonder({"bots", "--game", "nowhere"}).status, 2);
}

TEST_F(Game, BotsFailWhenOneIsDroppedAndCannotResume) {
  Process bots(
      yonder_command({"bots", "--game", game(), "--count", "1", "--seconds", "5", "--json"}));
  const RecordId bot = character("bot-1-1");
  accept_login(bot, 1, 1);
  gateway.confirm(
      {.receipts = {{bot, {1, {}, 0, receipt::Killed{}}}, {bot, {2, {}, 0, receipt::Crossed{}}}}});
  ASSERT_TRUE(shards.eventually_gets<command::Acknowledge>());
  stop_serving();
  EXPECT_EQ(bots.wait(), 1);
  EXPECT_THAT(bots.out(), AllOf(HasSubstr(R"("dropped":1,"resumed":0,)"),
                                HasSubstr(R"("kills":1,"deaths":0,"handoffs":1,)")));
  EXPECT_THAT(bots.err(), HasSubstr("1 of the bots failed"));
}

}  // namespace
}  // namespace yonder::test
