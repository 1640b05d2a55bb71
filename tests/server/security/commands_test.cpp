#include <gmock/gmock.h>

#include <list>

#include "server/security/guard.h"
#include "tests/support/process.h"

namespace yonder::security {
namespace {

using namespace test;
using testing::HasSubstr;
using Words = std::vector<std::string>;
namespace fs = std::filesystem;

Finished run_with(Words variables, const Words& arguments) {
  variables.insert(variables.begin(), "env");
  for (const std::string& word : yonder_command(arguments)) variables.push_back(word);
  Process process(variables);
  return {process.wait(), process.out(), process.err()};
}

struct TokenCommand : testing::Test {
  std::string sign(const Words& arguments) const {
    const Finished signing = run_with({"YONDER_KEYS=" + keys.string()}, arguments);
    EXPECT_EQ(signing.status, 0) << signing.err;
    return signing.out.substr(0, signing.out.find('\n'));
  }

  ScratchDir scratch;
  fs::path keys = scratch.path() / "keys";
  fs::path password = scratch.path() / "db" / "password";
  Words init{"token", "init", keys, "--host", "gateway", "--db-password-file", password};
  Settings settings{.keys_folder = keys, .tls = parse_ports("all")};
};

TEST_F(TokenCommand, InitMakesKeysOnceHoweverManyRunAtATime) {
  std::list<Process> racing;
  for (int count = 0; count < 4; ++count) racing.emplace_back(yonder_command(init));
  std::string said;
  for (Process& process : racing) {
    EXPECT_EQ(process.wait(), 0) << process.err();
    said += process.out();
  }
  const Keys first = read_keys(settings);
  const std::string first_password = read_secret_file(password);
  EXPECT_THAT(said, AllOf(Not(HasSubstr(first.link_secrets[0])), Not(HasSubstr(first_password))));
  EXPECT_EQ(std::distance(fs::directory_iterator(keys), {}), 6);
  for (const char* secret : {"player.trial.secret", "admin.trial.secret", "link.secret", "tls.key"})
    EXPECT_EQ(fs::status(keys / secret).permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(fs::status(password).permissions() & fs::perms::others_all, fs::perms::others_read);

  EXPECT_THAT(run_yonder(init).out, HasSubstr("left as they are"));
  EXPECT_TRUE(read_keys(settings) == first);
  EXPECT_EQ(read_secret_file(password), first_password);
}

TEST_F(TokenCommand, InitAddsNoTrialKeyBesideAStudiosOwn) {
  scratch.write("keys/player.ours.secret", std::string(32, 'x'));
  ASSERT_EQ(run_yonder(init).status, 0);
  EXPECT_THAT(read_keys(settings).players, testing::ElementsAre(testing::Field(&Key::id, "ours")));
}

TEST_F(TokenCommand, ItSignsWhatTheServerAccepts) {
  ASSERT_EQ(run_yonder(init).status, 0);
  settings.audience = "realm";
  settings.issuer = "us";
  const Guard guard(settings);
  EXPECT_EQ(
      guard.account_of(sign({"token", "player", "ann", "--audience", "realm", "--issuer", "us"})),
      "ann");
  EXPECT_THROW(guard.account_of(sign({"token", "player", "ann"})), BadToken);
  EXPECT_EQ(guard.rank_of(sign({"token", "viewer", "bo"})), Rank::viewing);
  const std::string brief = sign({"token", "operator", "bo", "--kid", "trial", "--minutes", "1"});
  EXPECT_EQ(guard.rank_of(brief), Rank::operating);
  EXPECT_THROW(verify_token(brief, guard.keys()->admins, admin_audience, {},
                            std::chrono::system_clock::now() + std::chrono::minutes(2)),
               BadToken);

  EXPECT_EQ(run_yonder({"token", "player", "ann"}).status, 2);
  EXPECT_EQ(run_yonder({"token", "player", "a b", "--keys", keys}).status, 2);
  EXPECT_EQ(run_yonder({"token", "init", keys, "--host", "a,DNS:b"}).status, 2);
  EXPECT_THAT(run_yonder({"token", "viewer", "bo", "--keys", keys, "--kid", "x"}).err,
              HasSubstr("no admin.x.secret"));
}

// With the world missing, `serve` fails with 1 once it has accepted its settings.
struct ServeSettings : testing::Test {
  struct Case {
    Words variables;
    Words flags;
    std::string file;
    std::string complaint;
  };

  Finished serve(Case given) const {
    given.flags.insert(given.flags.begin(), {"serve", "no-such-world"});
    if (!given.file.empty())
      given.variables.push_back("YONDER_SETTINGS=" + scratch.write("s.yaml", given.file).string());
    return run_with(given.variables, given.flags);
  }

  ScratchDir scratch;
};

TEST_F(ServeSettings, AWrongOneIsNamedWhereItStands) {
  const std::vector<Case> cases{
      {{}, {}, "", "yonder token init DIR"},
      {{}, {"--dev", "--keys", "k"}, "", "--keys: --dev checks no tokens"},
      {{}, {"--dev", "--tls", "all"}, "", "--tls: it needs --keys"},
      {{}, {"--keys", "k", "--tls", "game,mail"}, "", "--tls: 'mail' is no listener"},
      {{}, {"--dev", "--role", "gateway"}, "", "needs --db"},
      {{}, {"--dev", "--role", "gateway", "--db", "d", "--record", "r"}, "", "--record"},
      {{}, {"--dev", "--name", "a b"}, "", "--name: it must be"},
      {{}, {"--dev", "--advertise", "shard-1"}, "", "--advertise: --dev"},
      {{}, {"--keys", "k", "--link", "[::]:1"}, "", "--link: a wildcard needs --advertise"},
      {{}, {"--keys", "k", "--advertise", "0.0.0.0"}, "", "cannot dial a wildcard"},
      {{}, {"--keys", "k", "--advertise", "shard:7403"}, "", "with no port"},
      {{}, {"--keys", "k", "--db", "postgresql://u:hunter2@h/d"}, "", "--db-password-file"},
      {{}, {"--keys", "k", "--db", "host=h password=hunter2"}, "", "--db-password-file"},
      {{"YONDER_DB=postgresql://u:hunter2@h/d"}, {"--dev", "--db-password-file", "f"}, "", "own"},
      {{"YONDER_DB=d"}, {"--dev", "--data", "a"}, "", "give --data or YONDER_DB, not both"},
      {{"YONDER_DB="}, {"--dev"}, "", "YONDER_DB: it is empty"},
      {{"YONDER_DEV=maybe"}, {}, "", "YONDER_DEV: it must be true or false"},
      {{"YONDER_DEV=false"}, {}, "", "needs --dev"},
      {{"YONDER_DEV=Off"}, {}, "", "needs --dev"},
      {{"YONDER_DEV=TRUE"}, {"--keys", "k"}, "", "--dev checks no tokens"},
      {{}, {"--keys", "k"}, "dev: yes", "--dev checks no tokens"},
      {{}, {"--dev", "--web", "0.0.0.0:7404"}, "", "--web: --dev binds only to loopback"},
      {{}, {"--dev", "--allow-origins", "*"}, "", "--allow-origins: --dev checks no tokens"},
      {{}, {"--dev", "--allow-hosts", "a,*"}, "", "--allow-hosts: --dev checks no tokens"},
      {{}, {"--dev", "--allow-hosts", "ops:7402"}, "", "--allow-hosts: 'ops:7402' is no host"},
      {{}, {"--dev", "--allow-origins", "play.example"}, "", "'play.example' is no origin"},
      {{}, {"--dev", "--allow-origins", "https://play.example/"}, "", "with no path"},
      {{"YONDER_ROLE=cook"}, {"--dev"}, "", "YONDER_ROLE: it must be all, shard or gateway"},
      {{"YONDER_DRAIN_WAIT=soon"}, {}, "", "YONDER_DRAIN_WAIT: 'soon' is not a whole number"},
      {{}, {}, "dev: true\nthreads: 0", "s.yaml:2: threads: '0' is not a whole number from 1"},
      {{}, {}, "dev: true\ngame: 7400", "s.yaml:2: game: '7400' is no address"},
      {{}, {}, "drain_wait: 1", "no such setting; did you mean 'drain-wait'?"},
      {{}, {}, "name: a\nname: b", "s.yaml:2: name: it is set twice"},
      {{}, {}, "tls: [game]", "s.yaml:1: tls: it needs one value"},
      {{}, {}, "db: \"hunter2\"\n  x: y", "s.yaml:2"},
      {{}, {}, "- dev", "settings are lines"},
      {{}, {"--settings", "absent.yaml"}, "", "absent.yaml: No such file"}};
  for (const Case& each : cases) {
    const Finished finished = serve(each);
    EXPECT_EQ(finished.status, 2) << each.complaint;
    EXPECT_THAT(finished.err, AllOf(HasSubstr(each.complaint), Not(HasSubstr("hunter2"))));
  }
}

TEST_F(ServeSettings, AFlagComesBeforeTheEnvironmentAndThatBeforeTheFile) {
  const std::string file = "dev: true\nrole: cook";
  EXPECT_EQ(serve({{}, {}, file}).status, 2);
  EXPECT_EQ(serve({{"YONDER_ROLE=all"}, {}, file}).status, 1);
  EXPECT_EQ(serve({{"YONDER_ROLE=cook"}, {"--role", "all"}, file}).status, 1);
  EXPECT_THAT(run_with({"YONDER_WORLD=elsewhere"}, {"serve", "--dev"}).err, HasSubstr("elsewhere"));
}

TEST_F(ServeSettings, AShardAdvertisesAnIpv6NumberAndAGatewayNothing) {
  const Words cluster{"YONDER_KEYS=k", "YONDER_DB=postgresql://u:p@h/d", "YONDER_LINK=[::]:1"};
  EXPECT_EQ(serve({cluster, {"--role", "shard", "--advertise", "fd00::7"}}).status, 1);
  EXPECT_EQ(serve({cluster, {"--role", "gateway"}}).status, 1);
}

TEST_F(ServeSettings, AStrayVariableIsPointedOutButNotAServiceLink) {
  const Finished finished = serve({{"YONDER_THREAD=2", "YONDER_GAME_SERVICE_HOST=x"}, {"--dev"}});
  EXPECT_THAT(finished.err, AllOf(HasSubstr("YONDER_THREAD is no setting; did you mean"),
                                  Not(HasSubstr("SERVICE_HOST"))));
}

}  // namespace
}  // namespace yonder::security
