#include <gmock/gmock.h>
#include <grpcpp/generic/generic_stub.h>

#include <csignal>
#include <fstream>
#include <future>

#include "server/security/trial_keys.h"
#include "tests/server/edge/live_edge.h"
#include "tools/client/account_client.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using grpc::StatusCode;
using security::Purpose;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

const std::string reflection = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
const std::string health = "/grpc.health.v1.Health/Check";

struct TrialKeys {
  TrialKeys() { security::make_trial_keys(keys.path(), {"game.example"}); }

  std::string sign(Purpose purpose, const security::Claims& claims,
                   std::chrono::seconds life = 1h) const {
    return sign_token(read_signing_key(keys.path(), purpose), claims,
                      std::chrono::system_clock::now() + life);
  }
  std::string admin_token(const std::string& role) const {
    return sign(Purpose::admin, {"bo", security::admin_audience, {}, role});
  }

  ScratchDir keys;
};

// The parameter is the value of --tls.
struct Guarded : TrialKeys, LiveEdge, testing::WithParamInterface<std::string> {
  struct Answer {
    StatusCode code;
    std::string text;  // the response's bytes, or the refusal
  };

  Guarded() : LiveEdge({.keys_folder = keys.path(), .tls = security::parse_ports(GetParam())}) {}

  Answer call(const std::string& address, const std::string& method, const Words& tokens,
              const std::string& request = {}) const {
    const grpc::Slice slice(request);
    const grpc::ByteBuffer sent(&slice, 1);
    grpc::ByteBuffer received;
    grpc::ClientContext context;
    for (const std::string& token : tokens) client::present_token(token, context);
    std::promise<grpc::Status> promise;
    grpc::GenericStub stub(client::open_channel(address, tls));
    stub.UnaryCall(&context, method, {}, &sent, &received,
                   [&](const grpc::Status& it) { promise.set_value(it); });
    const grpc::Status status = promise.get_future().get();
    grpc::Slice whole;
    if (!status.ok() || !received.DumpToSingleSlice(&whole).ok())
      return {status.error_code(), status.error_message()};
    return {StatusCode::OK, {whole.begin(), whole.end()}};
  }

  Finished yonder(Words arguments) const {
    if (tls.on) arguments.emplace_back("--tls");
    return run_yonder(arguments);
  }

  client::Tls tls{GetParam() == "all", read_file(keys.path() / "ca.crt")};
};

INSTANTIATE_TEST_SUITE_P(Tls, Guarded, testing::Values("none", "all"),
                         [](const auto& named) { return named.param; });

TEST_P(Guarded, OnlyHealthIsOpenOnTheAdminPortAndAnUnknownRpcNeedsAnOperator) {
  EXPECT_EQ(call(admin(), health, {}).code, StatusCode::OK);
  EXPECT_EQ(call(admin(), reflection, {}).code, StatusCode::UNAUTHENTICATED);
  const std::string future = "/yonder.v1.AdminService/ListPlans";
  EXPECT_EQ(call(admin(), future, {}).code, StatusCode::UNAUTHENTICATED);
  EXPECT_EQ(call(admin(), future, {admin_token("viewer")}).code, StatusCode::PERMISSION_DENIED);
}

TEST_P(Guarded, ATokensSubjectIsTheAccountAndASecondTokenIsRefused) {
  const std::string anns = sign(Purpose::player, {"ann"});
  client::AccountClient(game(), anns, tls).create({"Ada"});
  EXPECT_EQ(postgres.value("SELECT account FROM players"), "ann");
  EXPECT_EQ(call(game(), "/yonder.v1.CharacterService/ListCharacters", {anns, anns}).code,
            StatusCode::UNAUTHENTICATED);
  const std::string operators = admin_token("operator");
  EXPECT_EQ(guard.operator_of(operators), "bo");
  EXPECT_EQ(call(admin(), reflection, {operators, operators}).code, StatusCode::UNAUTHENTICATED);
}

TEST_P(Guarded, CtlPresentsATokenOrSignsItsOwn) {
  const std::string viewers = keys.write("viewer.token", admin_token("viewer") + "\n");
  const auto ctl = [&](Words arguments) {
    arguments.insert(arguments.begin(), {"ctl", "--admin", admin()});
    if (tls.on) arguments.insert(arguments.end(), {"--tls-ca", keys.path() / "ca.crt"});
    return run_yonder(arguments);
  };
  EXPECT_THAT(ctl({"sectors"}).err, HasSubstr("--token-file"));
  EXPECT_THAT(ctl({"sectors", "--token-file", viewers}).out, HasSubstr("wilds"));
  EXPECT_THAT(ctl({"start-event", "fair", "--token-file", viewers}).err, HasSubstr("an operator"));
  EXPECT_THAT(ctl({"start-event", "fair", "--keys", keys.path()}).err, HasSubstr("fair"));
  const Finished broken = ctl({"sectors", "--token-file", keys.write("two", "hunter2\nmore")});
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.err, Not(HasSubstr("hunter2")));
}

TEST_P(Guarded, TheProbeSaysWhyAServerIsNotReady) {
  const std::string http = to_string(edge.addresses().http);
  edge.turn_unready("the moon is down");
  const Finished unready = yonder({"probe", "--http", http});
  EXPECT_EQ(unready.status, 1);
  EXPECT_EQ(unready.out, "not ready: the moon is down\n");
  EXPECT_EQ(yonder({"probe", "--http", http, "--live"}).status, 0);
  edge.turn_ready();
  EXPECT_EQ(yonder({"probe", "--http", http}).status, 0);
  tls.on = !tls.on;
  EXPECT_EQ(yonder({"probe", "--http", http}).status, 1);
}

TEST_P(Guarded, AClientMustAgreeOnTlsAndItsCertificateWhichRotates) {
  const auto both_answer = [&] {
    return std::ranges::count_if(Words{game(), admin()}, [&](const std::string& address) {
      return call(address, health, {}).code == StatusCode::OK;
    });
  };
  EXPECT_EQ(both_answer(), 2);
  tls.on = !tls.on;
  EXPECT_EQ(both_answer(), 0);
  tls.on = !tls.on;
  if (!tls.on) return;

  tls.name = "other.example";
  EXPECT_EQ(both_answer(), 0);
  tls.name = "game.example";
  EXPECT_EQ(both_answer(), 2);
  const TrialKeys next;
  for (const char* file : {"tls.crt", "tls.key"})
    keys.write(file, read_file(next.keys.path() / file));
  guard.reread();
  EXPECT_EQ(both_answer(), 0);
  tls.authority_pem = read_file(next.keys.path() / "ca.crt");
  EXPECT_EQ(both_answer(), 2);
  EXPECT_EQ(yonder({"probe", "--live", "--http", to_string(edge.addresses().http)}).status, 0);
}

// A shard and a gateway as a container would start them: by the environment, with no --dev.
struct GuardedCluster : TrialKeys, testing::Test {
  GuardedCluster() {
    security::make_database_password(password_file);
    postgres.run("CREATE ROLE game SUPERUSER LOGIN PASSWORD '" + password() + "'");
    // Only PostgreSQL's own processes can follow the path that it gives.
    postgres.run("COPY (VALUES ('local all game scram-sha-256'), ('local all yonder trust')) TO '" +
                 postgres.value("SHOW hba_file") + "'");
    postgres.stop();
    postgres.start();
  }

  std::string password() const { return security::read_secret_file(password_file); }

  Words command(const Words& arguments) const {
    Words words{"env",
                "YONDER_KEYS=" + keys.path().string(),
                "YONDER_TLS=all",
                "YONDER_WORLD=" + (source_dir() / "worlds/vale").string(),
                "YONDER_DB=" + postgres.url() + "&user=game",
                "YONDER_DB_PASSWORD_FILE=" + password_file.string(),
                "YONDER_GAME=127.0.0.1:0",
                "YONDER_ADMIN=127.0.0.1:0",
                "YONDER_HTTP=127.0.0.1:0",
                "YONDER_LOG_LEVEL=debug"};
    for (const std::string& word : yonder_command(arguments)) words.push_back(word);
    return words;
  }

  static std::string address_in(const Process& server, const std::string& listener) {
    const std::string log = server.err();
    const std::size_t start = log.find(listener + " 127.0.0.1:") + listener.size() + 1;
    return log.substr(start, log.find_first_of(",\n", start) - start);
  }

  TestDatabase postgres;
  std::filesystem::path password_file = keys.path() / "password";
};

TEST_F(GuardedCluster, BotsPlayOverTlsAndNoSecretIsLogged) {
  Process shard(command({"serve", "--role", "shard", "--name", "north", "--drain-wait", "0"}));
  Process gateway(command({"serve", "--role", "gateway", "--threads", "1"}));
  for (Process* server : {&shard, &gateway}) {
    eventually(
        [&] { return !server->running() || server->err().find("serving '") != std::string::npos; });
    ASSERT_EQ(Process(command({"probe", "--http", address_in(*server, "http")})).wait(), 0)
        << server->err();
  }
  EXPECT_THAT(shard.err(), Not(HasSubstr("game 127")));
  Process bots(
      command({"bots", "--game", address_in(gateway, "game"), "--count", "2", "--seconds", "2"}));
  EXPECT_EQ(bots.wait(), 0) << bots.err() << gateway.err();
  Process ctl(command({"ctl", "--admin", address_in(shard, "admin"), "sectors"}));
  EXPECT_EQ(ctl.wait(), 0) << ctl.err();
  EXPECT_THAT(ctl.out(), HasSubstr("north"));

  for (Process* server : {&gateway, &shard}) {
    server->signal(SIGTERM);
    EXPECT_EQ(server->wait(), 0) << server->err();
    EXPECT_THAT(server->err(), Not(HasSubstr("eyJ")));  // how every token begins
    for (const char* file :
         {"password", "link.secret", "admin.trial.secret", "player.trial.secret"})
      EXPECT_THAT(server->err(), Not(HasSubstr(security::read_secret_file(keys.path() / file))));
  }
}

TEST_F(GuardedCluster, AServerDoesNotStartWithAWrongPasswordOrWithoutItsKeys) {
  keys.write("password", "hunter2");
  Process locked_out(command({"serve"}));
  EXPECT_EQ(locked_out.wait(), 1);
  EXPECT_THAT(locked_out.err(),
              AllOf(HasSubstr("authentication failed"), Not(HasSubstr("hunter2"))));
  std::filesystem::remove(keys.path() / "link.secret");
  Process keyless(command({"serve"}));
  EXPECT_EQ(keyless.wait(), 1);
  EXPECT_THAT(keyless.err(), AllOf(HasSubstr("link.secret"), HasSubstr("yonder token init")));
}

}  // namespace
}  // namespace yonder::test
